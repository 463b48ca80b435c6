// Machines that share a supply, recipes that share a machine, and belts that share a run.
#include <fmt/format.h>

#include "model/studies/families.hpp"

namespace floorproof::studies {
namespace {

constexpr std::string_view coarse_ticks = R"("ticks_per_second": 5, "space": 4)";
constexpr std::array solids{"ore", "coal", "sand"};

enum class Route : std::uint8_t { rail, direct, pipe, bot };

/// A mill takes `amount` at a run. The source has a port for each of three mills.
Sketch mills(Route route, std::int32_t count, std::int32_t amount, std::int64_t per_minute) {
  const std::string_view kind = route == Route::pipe ? "water" : "ore";
  Sketch sketch{std::string{coarse_ticks},
                fmt::format(R"(
      "recipes": {{"mill": {{"process": "milling", "takes": {{"{0}": {1}}}, "seconds": 1}}}},
      "types": {{"mill": {{"processes": {{"milling": 1}}, "ports": [{{"type": "{2}", "flow": "in", "side": "west"}}, {{"type": "bot"}}]}},
                 "bay": {{"size": [1, 3], "processes": {{"supply": 1}}, "runs": false, "ports": [
                   {{"type": "belt", "flow": "out", "side": "east"}},
                   {{"type": "belt", "flow": "out", "side": "east", "cell": [0, 1]}},
                   {{"type": "belt", "flow": "out", "side": "east", "cell": [0, 2]}}]}}}})",
                            kind, amount, route == Route::pipe ? "pipe" : "belt")};
  sketch.supply(kind, per_minute)
      .place(route == Route::direct ? "bay"
             : route == Route::pipe ? "well"
                                    : "dock",
             "source", {0, 0}, Side::east, kind);
  if (route == Route::bot) sketch.line(R"({"do": "bot", "name": "bot", "at": [1, 0]})");
  if (route == Route::pipe) sketch.lay(Carrier::pipe, {{1, 0}, {1, count - 1}});
  if (route == Route::rail) sketch.lay(Carrier::rail, {{1, 0}, {1, count - 1}, {2, count - 1}});
  for (std::int32_t y = 0; y < count; ++y) {
    if (route == Route::rail && y < count - 1) sketch.lay(Carrier::rail, {{1, y}, {2, y}});
    sketch.place("mill", fmt::format("mill {}", y),
                 {route == Route::direct ? 1
                  : route == Route::pipe ? 2
                                         : 3,
                  y});
  }
  return sketch;
}

Family shared_by(Route route, std::string name) {
  Family family{std::move(name)};
  for (const std::int32_t count : {2, 3})
    for (const std::int32_t amount : {1, 2})
      for (const std::int64_t per_minute : {20, 30, 60, 100, 150, 300})
        family.floors.push_back(mills(route, count, amount, per_minute).floor());
  return family;
}

/// The first recipe takes one at a run, and the others `amount`.
FloorFile press(std::size_t recipes, bool shares_input, std::int32_t amount,
                std::int64_t per_minute) {
  std::vector<std::string> entries;
  entries.reserve(recipes);
  for (std::size_t nth = 0; nth < recipes; ++nth)
    entries.push_back(fmt::format(
        R"("recipe {}": {{"process": "pressing", "takes": {{"{}": {}}}, "seconds": 2}})", nth,
        solids[shares_input ? 0 : nth], nth == 0 ? 1 : amount));
  Sketch sketch{
      R"("ticks_per_second": 5, "space": 6)",
      fmt::format(
          R"("recipes": {{{}}}, "types": {{"press": {{"processes": {{"pressing": 1}}, "ports": [{{"type": "belt", "flow": "in", "side": "west"}}]}}}})",
          fmt::join(entries, ", "))};
  for (std::size_t nth = 0; nth < (shares_input ? 1 : recipes); ++nth)
    sketch.supply(solids[nth], per_minute);
  return sketch.place("dock", "dock", {0, 0}).place("press", "press", {1, 0}).floor();
}

Family presses(bool shares_input) {
  Family family{shares_input ? "one input for all" : "an input for each"};
  for (const std::size_t recipes : {2U, 3U})
    for (const std::int32_t amount : {1, 2})
      for (const std::int64_t per_minute : {10, 20, 30, 60, 120})
        family.floors.push_back(press(recipes, shares_input, amount, per_minute));
  return family;
}

/// A belt of four tiles, with others that join it from the north and the south.
FloorFile merge(std::int32_t north, std::optional<std::int32_t> south, std::int32_t radius,
                std::string_view speed) {
  Sketch sketch{
      fmt::format(R"({}, "stack_radius_cm": {})", coarse_ticks, radius),
      fmt::format(
          R"("types": {{"end": {{"processes": {{"store": {}}}, "ports": [{{"type": "belt", "flow": "in", "side": "west"}}]}}}})",
          speed)};
  sketch.supply("ore", 300)
      .place("dock", "main", {0, 0}, Side::east, "ore")
      .lay(Carrier::belt, {{1, 0}, {4, 0}})
      .place("end", "end", {5, 0});
  sketch.supply("coal", 300)
      .place("dock", "north", {north, -2}, Side::south, "coal")
      .lay(Carrier::belt, {{north, -1}}, Side::south);
  if (south)
    sketch.supply("sand", 300)
        .place("dock", "south", {*south, 2}, Side::north, "sand")
        .lay(Carrier::belt, {{*south, 1}}, Side::north);
  return sketch.floor();
}

Family merges(std::string name, bool has_two, std::string_view speed) {
  Family family{std::move(name)};
  for (const std::int32_t radius : {20, 30, 50})
    for (std::int32_t north = 1; north <= 4; ++north)
      for (std::int32_t south = 1; south <= (has_two ? 4 : 1); ++south)
        family.floors.push_back(
            merge(north, has_two ? std::optional{south} : std::nullopt, radius, speed));
  return family;
}

Family with_pauses(std::string name, std::vector<FloorFile> floors, const std::string& machine) {
  for (FloorFile& floor : floors) floor.explore.pause = {machine};
  return {std::move(name), std::move(floors)};
}

}  // namespace

Answer study_sharing() {
  return try_proposal(
      "waiting=until_served",
      {shared_by(Route::rail, "by rail"), shared_by(Route::direct, "port to port"),
       shared_by(Route::pipe, "by pipe"), shared_by(Route::bot, "by bot"),
       with_pauses("by rail, any pauses in supply",
                   {mills(Route::rail, 2, 1, 60).floor(), mills(Route::rail, 3, 1, 100).floor()},
                   "source")},
      "A family is two or three equal machines that take one or two at a run, at six rates of "
      "supply from 20 to 300 a minute.");
}

Answer study_recipes() {
  return try_proposal(
      "recipe_order=in_turn",
      {presses(false), presses(true),
       with_pauses("any pauses in supply", {press(2, false, 1, 60), press(2, true, 2, 60)},
                   "dock")},
      "A family is a machine with two or three recipes of 2 seconds. The first takes one at a run, "
      "and the others one or two. There are five rates of supply, from 10 to 120 a minute.");
}

Answer study_merges() {
  return try_proposal(
      "merging=in_turn",
      {merges("one joins a free belt", false, "5"), merges("two join a free belt", true, "5"),
       merges("one joins a queue", false, "1"), merges("two join a queue", true, "1"),
       with_pauses("one joins, any pauses at the end",
                   {merge(1, {}, 50, "5"), merge(4, {}, 50, "5")}, "end")},
      "A family is a full belt of four tiles that full belts join at every tile or pair of tiles, "
      "with three stack radii.");
}

}  // namespace floorproof::studies
