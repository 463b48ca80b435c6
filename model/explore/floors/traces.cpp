#include "model/explore/floors/traces.hpp"

#include <fmt/format.h>
#include "spec/format/state_json.hpp"

namespace floorproof::explore {
namespace {

/// Frames in one order run together into one step, unless they are the script's own.
void add_move(std::vector<Line>& script, std::size_t own_lines, const Command& command) {
  const auto* const next = std::get_if<Step>(&command);
  auto* const last = script.size() > own_lines
                         ? std::get_if<Step>(std::get_if<Command>(&script.back().action))
                         : nullptr;
  if (next != nullptr && last != nullptr && last->order == next->order)
    last->frames += next->frames;
  else
    script.push_back({command});
}

FloorFile floor_of(const FloorSystem& system, const Lasso& path, const Ending& ending) {
  const FloorFile& file = system.file();
  FloorFile floor{ending.about, file.rules, file.catalogue, {}, file.schedule};
  std::ranges::copy_if(file.script, std::back_inserter(floor.script), [](const Line& line) {
    return std::holds_alternative<Command>(line.action);
  });
  if (ending.expect && ending.expect->since_mark && !ending.marks_loop)
    floor.script.push_back({Mark{}});
  std::size_t closed = floor.script.size();
  for (const Transition& step : path.stem)
    add_move(floor.script, closed, system.command_of(step.move));
  if (ending.marks_loop) floor.script.push_back({Mark{}});
  closed = floor.script.size();
  for (const Transition& step : path.loop)
    add_move(floor.script, closed, system.command_of(step.move));
  if (ending.last_move) add_move(floor.script, closed, system.command_of(*ending.last_move));
  if (ending.expect) floor.script.push_back({*ending.expect});
  return floor;
}

/// ITF has no fractions and no null: amounts, lengths and times are in millionths, and a missing
/// name is empty.
Json itf_value(const Json& json, std::string_view key) {
  const auto is_any_of = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) > 0;
  };
  if (json.is(Json::Type::null) && key == "run")
    return itf_value(Json::object({{"recipe", ""}, {"seconds_left", 0}}), key);
  if (json.is(Json::Type::null)) return "";
  if (json.is(Json::Type::number))
    return Json::object({{"#bigint", std::to_string(is_any_of({"at", "level", "oldest", "tiles"})
                                                        ? json.whole()
                                                        : json.millionths())}});
  if (json.is(Json::Type::array))
    return array_of(json.items(), [&](const Json& item) { return itf_value(item, key); });
  if (!json.is(Json::Type::object)) return json;
  const bool by_name = is_any_of({"machines", "bots", "held", "inbound", "outbound", "stock_shares",
                                  "shares", "rows", "takes", "makes"});
  Json members = by_name ? Json::array() : Json::object();
  for (std::size_t i = 0; i < json.keys().size(); ++i) {
    const std::string& name = json.keys()[i];
    if (by_name)
      members.push(Json::array({name, itf_value(json.items()[i], "")}));
    else if (name != "consumed")
      members.add(name, itf_value(json.items()[i], name));
  }
  return by_name ? Json::object({{"#map", std::move(members)}}) : members;
}

/// Each state goes straight to text: a tree of a long trace would take twenty times the memory.
std::string itf_of(FloorSystem& system, const StateGraph& graph, const Lasso& path,
                   const Ending& ending) {
  constexpr auto variables = word_list("machines", "stacks", "piles", "bots", "networks");
  const Catalogue& catalogue = system.setup().catalogue;
  std::string states;
  std::size_t count = 0;
  const auto add_state = [&](StateId state, const std::string& reached_by) {
    const Json seen = to_json(observe(system.world_at(graph, state), system.setup()), catalogue);
    Json entry = Json::object({{"#meta", Json::object({{"index", count}, {"move", reached_by}})}});
    for (const std::string_view variable : variables)
      entry.add(variable, itf_value(*seen.find(variable), variable));
    states += (count++ == 0 ? "" : ",\n") + one_line(entry);
  };
  std::vector<Transition> steps = path.stem;
  if (!path.loop.empty()) steps.insert(steps.end(), path.loop.begin(), path.loop.end() - 1);
  add_state(StateId{}, "");
  for (const Transition& step : steps)
    add_state(step.to, one_line(to_json(Line{system.command_of(step.move)}, catalogue)));
  return fmt::format("{{\"#meta\": {},\n\"vars\": {},{}\n\"states\": [\n{}\n]}}\n",
                     one_line(Json::object({{"format", "ITF"}, {"description", ending.about}})),
                     one_line(Json::array({variables.begin(), variables.end()})),
                     path.loop.empty() ? "" : fmt::format(" \"loop\": {},", path.stem.size()),
                     states);
}

}  // namespace

Counterexample write_up(FloorSystem& system, const StateGraph& graph, const Lasso& path,
                        const Ending& ending) {
  return {floor_of(system, path, ending), itf_of(system, graph, path, ending),
          path.stem.size() + (ending.last_move ? 1 : 0), path.loop.size()};
}

}  // namespace floorproof::explore
