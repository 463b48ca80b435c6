#include "spec/format/request_line.hpp"

#include <limits>

#include "spec/rules/requests.hpp"

namespace floorproof {
namespace {

/// The design's five calls, without their `Server_`.
enum class Call : std::uint8_t { recipes, kinds, logistics, splitter_priority, flip };
constexpr auto words_for(Call) {
  return word_list("SetMachineRecipes", "SetMachineKinds", "SetMachineLogistics",
                   "SetSplitterPriority", "FlipRun");
}

/// Any number that the call's field could carry, whether or not it means anything.
template <Id I>
I raw_number(const Node& node) {
  using Limits = std::numeric_limits<std::underlying_type_t<I>>;
  return static_cast<I>(node.whole(Limits::min(), Limits::max()));
}

template <Id I>
std::vector<I> read_raw_ids(const Node& list, const NameTable<I>& names) {
  std::vector<I> ids;
  for (const Node& item : list.items())
    ids.push_back(item.json().is(Json::Type::number) ? raw_number<I>(item) : names.get(item));
  return ids;
}

template <Id I, class Entry>
Json raw_ids_json(const std::vector<I>& ids, const Column<I, Entry>& entries) {
  return array_of(ids, [&](I id) {
    return number(id) < entries.size() ? Json(entries[id].name) : Json(number(id));
  });
}

SettingsChange read_arguments(const Node& node, Call call, const CatalogueNames& names) {
  const auto only = [&](std::string_view key) {
    return node.with_keys({"do", "call", "name", "refused", key}).required(key);
  };
  if (call == Call::recipes) return {.recipes = read_raw_ids(only("recipes"), names.recipes)};
  SettingsChange change;
  if (call == Call::kinds) {
    change.kinds.emplace();
    if (const Node kinds = only("kinds"); !kinds.is_null())
      *change.kinds = read_raw_ids(kinds, names.kinds);
  } else if (call == Call::splitter_priority) {
    change.priority_side.emplace();
    if (const Node side = only("priority_side"); !side.is_null())
      *change.priority_side =
          side.json().is(Json::Type::number) ? raw_number<Side>(side) : side.keyword<Side>();
  } else {
    node.with_keys({"do", "call", "name", "refused", "priority", "bots", "sweep"});
    change.priority = raw_number<Priority>(node.required("priority"));
    change.bots = node.required("bots").boolean();
    change.sweep = node.required("sweep").boolean();
  }
  return change;
}

Json call_json(Call call) { return Json::object({{"do", "request"}, {"call", word(call)}}); }

std::optional<Json> set_json(const SetMachine& set, const Catalogue& catalogue) {
  const SettingsChange& change = set.settings;
  const auto with = [&](Call call, std::string_view key, const Json& value) {
    Json json = call_json(call);
    json.add("name", set.name);
    json.add(key, value);
    return json;
  };
  if (change.recipes && change == SettingsChange{.recipes = change.recipes})
    return with(Call::recipes, "recipes", raw_ids_json(*change.recipes, catalogue.recipes));
  if (change.kinds && change == SettingsChange{.kinds = change.kinds})
    return with(Call::kinds, "kinds",
                *change.kinds ? raw_ids_json(**change.kinds, catalogue.kinds) : Json{});
  if (change.priority_side && change == SettingsChange{.priority_side = change.priority_side}) {
    Json side;
    if (const std::optional<Side> given = *change.priority_side)
      side = number(*given) < all_sides.size() ? Json(word(*given)) : Json(number(*given));
    return with(Call::splitter_priority, "priority_side", side);
  }
  if (!change.priority || !change.bots || !change.sweep || change.recipes || change.kinds ||
      change.priority_side)
    return std::nullopt;
  Json json = with(Call::logistics, "priority", static_cast<std::int64_t>(*change.priority));
  json.add("bots", *change.bots);
  json.add("sweep", *change.sweep);
  return json;
}

}  // namespace

Line request_line(SetMachine asked, const Catalogue& catalogue) {
  if (check_request(asked.settings, catalogue)) return {InvalidRequest{std::move(asked)}};
  return {.action = Command{std::move(asked)}, .is_request = true};
}

Line read_request(const Node& node, const CatalogueNames& names, const Catalogue& catalogue) {
  const Call call = node.required("call").keyword<Call>();
  if (call != Call::flip)
    return request_line({node.required("name").name(), read_arguments(node, call, names)},
                        catalogue);
  Place at{node.with_keys({"do", "call", "at", "level", "refused"}).required("at").cell()};
  if (const auto level = node.optional("level")) at.level = static_cast<Level>(level->whole(-1, 0));
  return {.action = Command{Flip{at}}, .is_request = true};
}

std::optional<Json> request_json(const Line& line, const Catalogue& catalogue) {
  if (const auto* const invalid = std::get_if<InvalidRequest>(&line.action))
    return set_json(invalid->asked, catalogue);
  const auto* const command = line.is_request ? std::get_if<Command>(&line.action) : nullptr;
  if (const auto* const set = std::get_if<SetMachine>(command)) return set_json(*set, catalogue);
  const auto* const flip = std::get_if<Flip>(command);
  if (flip == nullptr) return std::nullopt;
  Json json = call_json(Call::flip);
  json.add("at", to_json(flip->at.cell));
  if (flip->at.level != Level::ground) json.add("level", static_cast<std::int64_t>(flip->at.level));
  return json;
}

}  // namespace floorproof
