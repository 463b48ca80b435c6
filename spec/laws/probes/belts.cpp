// Probes of belts and splitters. Most need no machine, so that an engine of belts alone can run
// them.
#include "spec/format/node.hpp"
#include "spec/laws/probes/probe_floor.hpp"

namespace floorproof::laws {
namespace {

constexpr Carrier belt = Carrier::belt;

void put_stack(ProbeFloor& floor, KindId kind, Cell at, int offset_cm = 50) {
  floor.add(PutAt{{kind, one_unit}, {at}, centimetres(offset_cm)});
}

void carries_to_the_end(ProbeFloor& floor) {
  floor.keep_upright();
  const int length = floor.draw(3, 40);
  floor.lay(belt, {{0, 0}, {length, 0}, {length, 3}});
  floor.settle();
  put_stack(floor, floor.solid(0), {2, 0}, floor.draw(0, 99));
  put_stack(floor, floor.solid(1), {0, 0}, floor.draw(0, 99));
  floor.step(floor.time_along(belt, length + 4));
  floor.expect("/stacks/0/at/1", 2, 3);
  floor.expect_equal("/stacks/1/kind", floor.name_of(floor.solid(0)));
}

void packs_a_blocked_run(ProbeFloor& floor) {
  floor.keep_upright();
  floor.change_rules().stack_radius = centimetres(floor.one_of({30, 20, 45}));
  floor.lay(belt, {{0, 0}, {5, 0}});
  floor.settle();
  for (const int x : {4, 2, 0}) put_stack(floor, floor.solid(), {x, 0});
  floor.step(floor.time_along(belt, 8));
  floor.expect("/stacks/0/at/0", 3, 5);
}

void turns_a_run_round(ProbeFloor& floor) {
  floor.keep_upright();
  const int length = floor.draw(3, 20);
  floor.lay(belt, {{0, 0}, {length, 0}, {length, 2}});
  floor.settle();
  put_stack(floor, floor.solid(), {2, 0});
  floor.add(Flip{{{floor.draw(0, length), 0}}});
  floor.step(floor.time_along(belt, length + 4));
  floor.expect_equal("/stacks/0/at", to_json(Cell{0, 0}));
}

void keeps_a_flip(ProbeFloor& floor) {
  floor.keep_upright();
  floor.lay(belt, {{0, 0}, {4, 0}});
  floor.add(Flip{{{floor.draw(0, 4), 0}}});
  floor.settle_or_reload();
  put_stack(floor, floor.solid(), {2, 0});
  floor.step(floor.time_along(belt, 5));
  floor.expect_equal("/stacks/0/at", to_json(Cell{0, 0}));
}

void cuts_a_loaded_run(ProbeFloor& floor) {
  floor.keep_upright();
  floor.lay(belt, {{0, 0}, {8, 0}});
  floor.settle();
  for (const int x : {5, 3, 1}) put_stack(floor, floor.solid(), {x, 0}, floor.draw(10, 90));
  floor.add(RemoveAt{{{floor.one_of({4, 2}), 0}}});
  floor.step(floor.time_along(belt, 6));
  floor.expect("/stacks/0/at/0", 1, 3);
  floor.expect_equal("/stacks/2/at", to_json(Cell{8, 0}));
}

void lets_the_older_run_in_first(ProbeFloor& floor) {
  floor.keep_upright();
  floor.lay(belt, {{0, 0}, {6, 0}});
  const int older = floor.one_of({-1, 1});
  const Side inward = older < 0 ? Side::south : Side::north;
  // A run is as old as its oldest tile, even if its last tile is the newest.
  const bool is_finished_last = floor.either();
  floor.lay(belt, {{2, 3 * older}, {2, is_finished_last ? 2 * older : older}});
  floor.lay(belt, {{2, -3 * older}, {2, -older}});
  if (is_finished_last) floor.lay(belt, {{2, older}}, inward);
  floor.settle_or_reload();
  put_stack(floor, floor.solid(0), {2, 3 * older});
  put_stack(floor, floor.solid(1), {2, -3 * older});
  floor.step(floor.time_along(belt, 12));
  floor.expect_equal("/stacks/1/kind", floor.name_of(floor.solid(0)));
}

void joins_an_empty_run(ProbeFloor& floor) {
  floor.keep_upright();
  floor.lay(belt, {{0, 0}, {4, 0}});
  floor.lay(belt, {{2, 2}, {2, 1}});
  floor.swap_last_two_at_random();
  floor.settle();
  put_stack(floor, floor.solid(), {2, 2});
  floor.step(floor.time_along(belt, 6));
  floor.expect_equal("/stacks/0/at", to_json(Cell{4, 0}));
}

/// A run that is loaded as fast as it can be has no gap of two spacings, which a stack would need.
void carries_straight_on(ProbeFloor& floor) {
  floor.change_rules().stack_radius = centimetres(40);
  floor.place("dock", "main", {0, 0}, naming({floor.solid(0)}));
  floor.place("dock", "side", {3, 3}, naming({floor.solid(1)}), Side::north);
  floor.lay(belt, {{1, 0}, {5, 0}});
  floor.lay(belt, {{3, 2}, {3, 1}});
  floor.swap_last_two_at_random();
  floor.place("storage", "end", {6, 0});
  floor.supply(floor.solid(0), 1200);
  floor.step(floor.time_along(belt, 4));
  floor.supply(floor.solid(1), 1200);
  floor.step(floor.time_along(belt, 12));
  floor.expect_held("end", floor.solid(1), 0);
  floor.expect_held("end", floor.solid(0), 6, {});
}

/// The side waits for every gap, and the gaps are of many lengths, so the laws see it take each.
void joins_a_busy_run(ProbeFloor& floor) {
  floor.change_rules().stack_radius = centimetres(45);
  floor.place("dock", "main", {0, 0}, naming({floor.solid(0)}));
  floor.place("dock", "side", {3, 2}, naming({floor.solid(1)}), Side::north);
  floor.lay(belt, {{1, 0}, {4, 0}});
  floor.lay(belt, {{3, 1}}, Side::north);
  floor.place("storage", "end", {5, 0});
  floor.supply(floor.solid(0), floor.draw(23, 41));
  floor.supply(floor.solid(1), ample);
  floor.step(6);
  floor.expect_held("end", floor.solid(1), 1, {});
}

void split_in_two(ProbeFloor& floor, std::optional<Side> priority) {
  floor.keep_upright();
  floor.lay(belt, {{-4, 0}, {-1, 0}});
  floor.place("splitter", "splitter", {0, 0},
              priority ? SettingsChange{.priority_side = priority} : SettingsChange{});
  floor.swap_last_two_at_random();
  floor.lay(belt, {{0, -1}, {0, -4}});
  floor.lay(belt, {{0, 1}, {0, 4}});
  floor.swap_last_two_at_random();
  floor.settle_or_reload();
  for (const int x : {-1, -4}) put_stack(floor, floor.solid(), {x, 0});
  floor.step(floor.time_along(belt, 11));
}

void shares_between_outputs(ProbeFloor& floor) {
  split_in_two(floor, std::nullopt);
  floor.expect_equal("/stacks/0/at", to_json(Cell{0, -4}));
  floor.expect_equal("/stacks/1/at", to_json(Cell{0, 4}));
}

void favours_the_priority_side(ProbeFloor& floor) {
  const bool is_north = floor.either();
  split_in_two(floor, is_north ? Side::north : Side::south);
  floor.expect(is_north ? "/stacks/1/at/1" : "/stacks/0/at/1", is_north ? -4 : 1,
               is_north ? -1 : 4);
}

void takes_from_every_input(ProbeFloor& floor) {
  floor.keep_upright();
  floor.place("splitter", "splitter", {0, 0});
  floor.lay(belt, {{-2, 0}, {-1, 0}});
  floor.lay(belt, {{0, -2}, {0, -1}});
  floor.lay(belt, {{1, 0}, {4, 0}});
  floor.settle();
  put_stack(floor, floor.solid(), {-2, 0});
  put_stack(floor, floor.solid(), {0, -2});
  floor.step(floor.time_along(belt, 10));
  floor.expect("/stacks/0/at/0", 3, 4);
}

/// One each time that a belt has moved two cells, so that no output is busy. Returns how long.
Seconds feed_a_splitter(ProbeFloor& floor, int count) {
  const auto per_minute = static_cast<std::int64_t>(60 / floor.time_along(belt, 1)) + 1;
  floor.place("dock", "dock", {0, 0});
  floor.place("splitter", "splitter", {1, 0});
  floor.supply(floor.solid(), per_minute);
  return 60.0 * count / static_cast<double>(per_minute) + floor.time_along(belt, 4);
}

void shares_among_ports(ProbeFloor& floor) {
  const Seconds time = feed_a_splitter(floor, 18);
  for (const Side side : {Side::north, Side::east, Side::south})
    floor.place("storage", std::string{word(side)}, beside({1, 0}, side), {}, side);
  floor.step(time);
  for (const char* const name : {"north", "east", "south"})
    floor.expect_held(name, floor.solid(), 5, 8);
}

void passes_over_a_full_output(ProbeFloor& floor) {
  const Seconds time = feed_a_splitter(floor, 14);
  floor.lay(belt, {{1, 1}}, Side::south);
  floor.place("storage", "end", {2, 0});
  floor.step(time);
  const auto on_a_tile = static_cast<double>(cell_length / floor.rules().spacing() + 1);
  // A splitter may keep back stacks for the output that is full.
  floor.expect_held("end", floor.solid(), 13 - 2 * on_a_tile, {});
}

/// Five fit, or six with one at each edge. Four allows for a stack that is held short.
void holds_what_fits_across(ProbeFloor& floor) {
  floor.change_rules().stack_radius = centimetres(10);
  floor.place("dock", "dock", {0, 0});
  floor.place("splitter", "splitter", {1, 0});
  floor.place("storage", "full", {2, 0}, naming({}));
  floor.supply(floor.solid(), ample);
  floor.step(floor.time_along(belt, 4));
  floor.expect_equal("/stacks/3/on", "splitter");
}

}  // namespace

std::vector<Probe> belt_probes() {
  return {
      {"belt/advance"_rule, "stacks come to the end of their run, in order", carries_to_the_end},
      {"law/spacing"_rule, "stacks close up behind one that has stopped", packs_a_blocked_run},
      {"law/spacing"_rule, "stacks that join a busy run keep their distance", joins_a_busy_run},
      {"belt/flip"_rule, "a run that is flipped carries its stacks back", turns_a_run_round},
      {"belt/flip"_rule, "a run that was flipped keeps its direction", keeps_a_flip},
      {"section/cut"_rule, "both parts of a cut run keep their stacks, and carry them on",
       cuts_a_loaded_run},
      {"belt/merge"_rule, "a stack joins a run that has a gap", joins_an_empty_run},
      {"belt/merge"_rule, "of two runs that join at one tile, the one built first goes first",
       lets_the_older_run_in_first},
      {"belt/merge"_rule, "a run with no gap carries straight on, and nothing joins it",
       carries_straight_on},
      {"splitter/share"_rule, "a splitter with no priority sends two stacks two ways",
       shares_between_outputs},
      {"splitter/share"_rule, "a splitter's priority side gets every stack that it has room for",
       favours_the_priority_side},
      {"splitter/share"_rule, "a splitter goes on giving when one output is full",
       passes_over_a_full_output},
      {"splitter/sides"_rule, "every run that ends at a splitter is an input",
       takes_from_every_input},
      {"splitter/sides"_rule, "ports that face a splitter connect to it, and share alike",
       shares_among_ports},
      {"splitter/hold"_rule,
       "a splitter that is blocked fills with as many stacks as fit across it",
       holds_what_fits_across}};
}

}  // namespace floorproof::laws
