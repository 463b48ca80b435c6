#include "spec/format/rules_file.hpp"

#include <fmt/format.h>

#include "spec/data/limits.hpp"
#include "spec/format/mistakes.hpp"

namespace floorproof {
namespace {

/// An amount that must be a whole number of units.
struct WholeUnits {
  std::int64_t count;
};

/// Calls `visit` with each number's key, member, lowest value and highest value.
void each_number(auto visit) {
  using R = FloorRules;
  constexpr Micrometres slowest{1};
  constexpr Micrometres fastest = centimetres(limits::cm_per_second);
  visit("ticks_per_second", &R::ticks_per_second, 1, limits::ticks_per_second);
  visit("stack_radius_cm", &R::stack_radius, centimetres(1), centimetres(50));
  visit("belt_cm_per_second", &R::belt_per_second, slowest, fastest);
  visit("rail_cm_per_second", &R::rail_per_second, slowest, fastest);
  visit("bot_cm_per_second", &R::bot_per_second, slowest, fastest);
  visit("pick_up_seconds", &R::pick_up_time, seconds(0), seconds(limits::frame_seconds));
  visit("pipe_units_per_second", &R::pipe_per_second, units(0), units(limits::stock_units));
  visit("headroom", &R::headroom, 1, limits::headroom);
  visit("space", &R::space, WholeUnits{0}, WholeUnits{limits::stock_units});
  visit("stock_rows", &R::stock_rows, 1, std::int64_t{limits::buffer_rows});
  visit("stock_queue", &R::stock_queue, WholeUnits{1}, WholeUnits{limits::stock_units});
  visit("fluid_tolerance", &R::fluid_tolerance, units(0), Amount{million / 2});
  visit("section_tiles", &R::section_tiles, 1, 65'536);
  visit("samples_per_second", &R::samples_per_second, 1, limits::ticks_per_second);
}

std::int64_t read_number(const Node& node, std::int64_t lowest, std::int64_t highest) {
  return node.whole(lowest, highest);
}
Micrometres read_number(const Node& node, Micrometres lowest, Micrometres highest) {
  return node.length(lowest, highest);
}
Microseconds read_number(const Node& node, Microseconds lowest, Microseconds highest) {
  return node.time(lowest, highest);
}
Amount read_number(const Node& node, Amount lowest, Amount highest) {
  return node.amount(lowest, highest);
}
Amount read_number(const Node& node, WholeUnits lowest, WholeUnits highest) {
  return units(node.whole(lowest.count, highest.count));
}

Json to_json(std::int64_t whole) { return whole; }

Profile nearest_profile(const Choices& choices) {
  for (const Profile profile : every<Profile>())
    if (choices == choices_of(profile)) return profile;
  return Profile::repaired;
}

}  // namespace

FloorRules read_rules(const Node& node, std::optional<Profile> profile) {
  std::vector<std::string_view> keys{"profile"};
  each_number([&](std::string_view key, auto...) { keys.push_back(key); });
  each_choice([&](std::string_view key, auto) { keys.push_back(key); });
  Mistakes mistakes;
  mistakes.collect([&] { node.with_keys(keys); });
  const auto read = [&](std::string_view key, auto take) {
    mistakes.collect([&] {
      if (const auto value = node.optional(key)) take(*value);
    });
  };

  Profile own = Profile::repaired;
  read("profile", [&](const Node& value) { own = value.keyword<Profile>(); });
  FloorRules rules{.choices = choices_of(profile.value_or(own))};
  each_number([&](std::string_view key, auto member, auto lowest, auto highest) {
    read(key, [&](const Node& value) { rules.*member = read_number(value, lowest, highest); });
  });
  each_choice([&]<Worded E>(std::string_view key, E Choices::*member) {
    read(key, [&](const Node& value) { rules.choices.*member = value.keyword<E>(); });
  });
  mistakes.raise();
  return rules;
}

void make_choice(Choices& choices, std::string_view stated) {
  const std::size_t sign = stated.find('=');
  if (sign == std::string_view::npos)
    throw BadInput{"the choice " + quote(stated) +
                   " is not KEY=VALUE, such as dirty_tag=same_frame"};
  const std::string_view key = stated.substr(0, sign);
  const std::string_view value = stated.substr(sign + 1);
  std::vector<std::string_view> keys;
  each_choice([&]<Worded E>(std::string_view known, E Choices::*member) {
    keys.push_back(known);
    if (!same_word(key, known)) return;
    const std::optional<std::size_t> position = find_word(value, all_words<E>());
    if (!position)
      throw BadInput{fmt::format("the choice {} has no value {}{}", known, quote(value),
                                 suggestion(value, all_words<E>()))};
    choices.*member = id_at<E>(*position);
  });
  if (!find_word(key, keys)) throw BadInput{"unknown choice " + quote(key) + suggestion(key, keys)};
}

Json to_json(const FloorRules& rules, Detail detail) {
  const Profile profile = nearest_profile(rules.choices);
  const FloorRules defaults{.choices = choices_of(profile)};
  Json json = Json::object();
  if (profile != Profile::repaired) json.add("profile", word(profile));
  each_number([&](std::string_view key, auto member, auto, auto) {
    if (detail == Detail::whole || rules.*member != defaults.*member)
      json.add(key, to_json(rules.*member));
  });
  each_detail([&](std::string_view key, auto member) {
    if (detail == Detail::whole || rules.choices.*member != defaults.choices.*member)
      json.add(key, word(rules.choices.*member));
  });
  // An engine that has adopted no proposal need not know their keys.
  const Choices unsaid = detail == Detail::whole ? Choices{} : defaults.choices;
  each_proposal([&](std::string_view key, auto member) {
    if (rules.choices.*member != unsaid.*member) json.add(key, word(rules.choices.*member));
  });
  return json;
}

}  // namespace floorproof
