#include "oracle/protocol/requests.hpp"

#include "oracle/protocol/spelling.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/rules_file.hpp"

namespace floorproof::oracle {

using Verb = LaneRequest::Verb;

namespace {

Micrometres read_lane_place(const Node& node, Micrometres least, Micrometres most,
                            Micrometres spacing, const LaneConditions& conditions) {
  const Micrometres place = node.length(least, most);
  if (conditions.whole_spacings && place % spacing != Micrometres{})
    node.fail("the engine stands only for lengths and places that are whole spacings");
  return place;
}

const Json* member_of(const Json& object, std::string_view key) {
  const auto& keys = object.keys();
  const auto found = std::ranges::find_if(keys, [&](auto& each) { return same_word(each, key); });
  return found == keys.end() ? nullptr
                             : &object.items()[static_cast<std::size_t>(found - keys.begin())];
}

bool is_unset(const Json& value) {
  return value.is(Json::Type::string) && unscoped(value.text()) == unset_name;
}

/// `key` is the one that the value, or the list that holds it, stands under.
Json respelt(const Json& value, std::string_view key, std::string_view outer_key) {
  const auto is_among = [](std::string_view word, const std::vector<std::string_view>& words) {
    return find_word(word, words).has_value();
  };
  if (value.is(Json::Type::array))
    return array_of(value.items(), [&](const Json& item) { return respelt(item, key, outer_key); });
  if (value.is(Json::Type::string)) {
    if (same_word(key, "priority_side") && is_unset(value)) return {};
    // Only keywords, since a name may have colons of its own.
    const bool keyword = is_among(outer_key, {"rules", "kinds"}) ||
                         (same_word(outer_key, "ports") && !same_word(key, "kinds")) ||
                         is_among(key, {"do", "carrier", "facing", "priority_side", "order"});
    return keyword ? unscoped(value.text()) : value.text();
  }
  if (!value.is(Json::Type::object)) return value;
  const Json* const x = member_of(value, "x");
  const Json* const y = member_of(value, "y");
  if (x != nullptr && y != nullptr && value.keys().size() == 2 && x->is(Json::Type::number) &&
      is_among(key, {"at", "path", "under", "cell", "size"}))
    return Json::array({*x, *y});
  Json object = Json::object();
  for (std::size_t i = 0; i < value.keys().size(); ++i) {
    const std::string_view inner = value.keys()[i];
    const Json& member = value.items()[i];
    if (is_unset(member) && is_among(inner, {"facing", "flow", "side"})) continue;
    object.add(member.is(Json::Type::boolean) ? without_b(inner) : inner,
               respelt(member, inner, key));
  }
  return object;
}

/// A request that has a cell needs no name.
Json without_unset_name(const Json& request, const std::function<bool()>& none_is_a_name) {
  const Json* const verb = member_of(request, "do");
  if (verb == nullptr || same_word(verb->text(), "bot") || member_of(request, "at") == nullptr)
    return request;
  Json kept = Json::object();
  for (std::size_t i = 0; i < request.keys().size(); ++i) {
    const std::string& key = request.keys()[i];
    const Json& value = request.items()[i];
    const bool unset =
        (same_word(key, "name") || same_word(key, "in")) &&
        (value == Json{""} ||
         (value == Json{unset_name} && !(same_word(verb->text(), "place") && none_is_a_name())));
    if (!unset) kept.add(key, value);
  }
  return kept;
}

}  // namespace

std::string plain_request(std::string text, const std::function<bool()>& none_is_a_name) {
  Json written;
  try {
    written = Document{"", text}.root();
  } catch (const BadInput&) {
    // Its reader says what is wrong, and where.
    return text;
  }
  const Json plain = without_unset_name(respelt(written, "", ""), none_is_a_name);
  return plain == written ? std::move(text) : one_line(plain);
}

Json reset_request(const Catalogue& catalogue, const FloorRules& rules) {
  return Json::object({{"do", "reset"},
                       {"catalogue", to_json(catalogue, Detail::whole)},
                       {"rules", to_json(rules, Detail::whole)}});
}

Reply perform(LaneEngine& lane, const LaneRequest& request) {
  const auto unless = [](bool done, RefusalCode code) {
    return done ? Reply{} : Refusal{code, ""};
  };
  switch (request.verb) {
    case Verb::load: return unless(lane.load(id_at<KindId>(request.number)), RefusalCode::no_room);
    case Verb::insert:
      return unless(lane.insert(id_at<KindId>(request.number), request.at), RefusalCode::no_room);
    case Verb::unload: return unless(lane.unload(), RefusalCode::nothing_there);
    case Verb::remove:
      return unless(lane.remove(static_cast<std::size_t>(request.number)),
                    RefusalCode::nothing_there);
    case Verb::advance: lane.advance(request.number); break;
    case Verb::block: lane.block(request.number != 0); break;
  }
  return std::nullopt;
}

Json to_json(const LaneShape& shape) {
  return Json::object({{"do", "lane"},
                       {"length_cm", to_json(shape.length)},
                       {"spacing_cm", to_json(shape.spacing)},
                       {"travel_cm", to_json(shape.travel)}});
}

Json to_json(const LaneRequest& request) {
  Json json = Json::object({{"do", word(request.verb)}});
  if (request.verb == Verb::load || request.verb == Verb::insert) json.add("kind", request.number);
  if (request.verb == Verb::insert) json.add("at_cm", to_json(request.at));
  if (request.verb == Verb::advance) json.add("frames", request.number);
  if (request.verb == Verb::block) json.add("on", request.number != 0);
  if (request.verb == Verb::remove) json.add("place", request.number);
  return json;
}

Json to_json(const LaneState& state) {
  const auto stack_json = [](const LaneStack& stack) {
    return Json::object({{"kind", number(stack.kind)}, {"at_cm", to_json(stack.at)}});
  };
  return Json::object({{"stacks", array_of(state.stacks, stack_json)}, {"left", state.left}});
}

LaneShape read_lane_shape(const Node& node, const LaneConditions& conditions) {
  node.with_keys({"do", "length_cm", "spacing_cm", "travel_cm"}).required("do").one_of({"lane"});
  constexpr Micrometres longest = cell_length * limits::coordinate;
  const Micrometres spacing = node.required("spacing_cm").length(Micrometres{1}, longest);
  const LaneShape shape{
      read_lane_place(node.required("length_cm"), Micrometres{1}, longest, spacing, conditions),
      spacing, node.required("travel_cm").length({}, spacing)};
  if (conditions.travel_is_spacing && shape.travel != spacing)
    node.required("travel_cm").fail("the engine stands only for lanes whose travel is the spacing");
  return shape;
}

LaneRequest read_lane_request(const Node& node, const LaneShape& shape,
                              const LaneConditions& conditions) {
  const Verb verb = node.required("do").keyword<Verb>();
  const auto kind = [&] { return node.required("kind").whole(0, limits::catalogue_entries); };
  switch (verb) {
    case Verb::load: node.with_keys({"do", "kind"}); return {verb, kind()};
    case Verb::insert:
      return {verb, kind(),
              read_lane_place(node.with_keys({"do", "kind", "at_cm"}).required("at_cm"), {},
                              shape.length, shape.spacing, conditions)};
    case Verb::advance:
      return {verb,
              node.with_keys({"do", "frames"}).required("frames").whole(0, limits::step_frames)};
    case Verb::block: return {verb, node.with_keys({"do", "on"}).required("on").boolean() ? 1 : 0};
    case Verb::remove:
      return {verb,
              node.with_keys({"do", "place"}).required("place").whole(0, limits::step_frames)};
    case Verb::unload: break;
  }
  node.with_keys({"do"});
  return {verb};
}

}  // namespace floorproof::oracle
