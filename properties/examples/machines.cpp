// Machines with recipes: ports, shares, room and runs.
#include "properties/support/testing.hpp"

TEST(machine_facing, turns_the_footprint_and_its_ports) {
  // Facing south, the 3 by 2 mixer is 2 by 3, and its first input is north of its north-east cell.
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}, "'facing': 'south'")
      .belt({{1, -2}, {1, -1}})
      .put("a", {1, -2})
      .wait(2);
  EXPECT_EQ(floor.held("m", "a"), 1);
  EXPECT_EQ(floor.attempt("'do': 'place', 'type': 'wall', 'at': [1, 2]"), "occupied");
  EXPECT_EQ(floor.attempt("'do': 'place', 'type': 'wall', 'at': [2, 0]"), "");
}

TEST(machine_port, a_second_kind_of_a_recipe_takes_the_next_port) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0})
      .belt({{-1, 0}})
      .belt({{-1, 1}})
      .put("b", {-1, 0})
      .put("b", {-1, 1})
      .wait(2);
  EXPECT_EQ(floor.held("m", "b"), 1);
  EXPECT_EQ(floor.json("/stacks/0/at"), "[-1, 0]");
}

TEST(machine_shares, follow_the_recipes_that_are_on) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}).settle();
  EXPECT_EQ(floor.json("/machines/m/shares"),
            "{'ra': {'takes': {'a': 4}, 'makes': {'z': 2}}, 'rab': {'takes': {'a': 2, 'b': 6}, "
            "'makes': {'c': 4}}}");
  floor.set("m", "'recipes': ['rab']").settle();
  EXPECT_EQ(floor.json("/machines/m/shares"),
            "{'ra': {'takes': {'a': 0}, 'makes': {'z': 0}}, 'rab': {'takes': {'a': 3, 'b': 9}, "
            "'makes': {'c': 6}}}");
}

TEST(machine_shares, are_of_the_exact_quantity_of_a_fluid) {
  EXPECT_EQ(
      TestFloor{}.place("freezer", "m", {0, 0}).settle()["/machines/m/shares/freeze/takes/water"],
      5);
}

TEST(machine_row_shares, give_a_fluid_its_quota_and_solids_the_wholes_that_are_left) {
  // The room is 10.5. Each solid's quota is 4⅔, and the earlier recipe gets the one left over.
  expect_met(R"({
    'catalogue': {
      'kinds': {'a': 'solid', 'b': 'solid', 'water': 'fluid'},
      'recipes': {'wet': {'process': 'work', 'takes': {'water': 0.25, 'a': 1}},
                  'dry': {'process': 'work', 'takes': {'b': 1}},
                  'big': {'process': 'work', 'takes': {'water': 3}}},
      'in_order': {'recipes': ['wet', 'dry', 'big']},
      'types': {'works': {'processes': {'work': 1}}}},
    'script': [
      {'do': 'place', 'type': 'works', 'name': 'm', 'at': [0, 0], 'recipes': ['dry', 'wet']},
      {'do': 'step', 'frames': 2},
      {'do': 'expect', 'path': '/machines/m/shares/wet/takes/water', 'equals': 1.166666},
      {'do': 'expect', 'path': '/machines/m/shares/wet/takes/a', 'equals': 5},
      {'do': 'expect', 'path': '/machines/m/shares/dry/takes/b', 'equals': 4},
      {'do': 'expect', 'path': '/machines/m/shares/big/takes/water', 'equals': 0},
      {'do': 'set', 'name': 'm', 'recipes': ['big', 'dry', 'wet']},
      {'do': 'step', 'frames': 2},
      {'do': 'expect', 'path': '/machines/m/shares/wet/takes/water', 'equals': 0.5}]})");
}

TEST(machine_row_shares, keep_a_recipe_of_many_solids_within_one_of_its_quota) {
  // The room is 12.5, and each solid's quota 2.5. Each recipe gets one of the two left over.
  expect_met(R"({
    'catalogue': {
      'kinds': {'a': 'solid', 'b': 'solid', 'water': 'fluid'},
      'recipes': {'many': {'process': 'work', 'takes': {'a': 1, 'b': 1}},
                  'more': {'process': 'work', 'takes': {'a': 1, 'b': 1, 'water': 1}},
                  'off': {'process': 'work', 'takes': {'water': 1.25}}},
      'types': {'works': {'processes': {'work': 1}}}},
    'script': [
      {'do': 'place', 'type': 'works', 'name': 'm', 'at': [0, 0], 'recipes': ['many', 'more']},
      {'do': 'step', 'frames': 2},
      {'do': 'expect', 'path': '/machines/m/shares/many/takes', 'equals': {'a': 3, 'b': 2}},
      {'do': 'expect', 'path': '/machines/m/shares/more/takes',
       'equals': {'a': 3, 'b': 2, 'water': 2.5}}]})");
}

TEST(machine_row_shares, do_not_overflow_at_the_limits) {
  expect_met(R"({
    'rules': {'headroom': 1000},
    'catalogue': {
      'kinds': {'a': 'solid', 'water': 'fluid'},
      'recipes': {'on': {'process': 'work', 'takes': {'water': 49999.999999, 'a': 50000}},
                  'off': {'process': 'work', 'takes': {'water': 49999.999999, 'a': 50000}}},
      'types': {'works': {'processes': {'work': 1}}}},
    'script': [
      {'do': 'place', 'type': 'works', 'name': 'm', 'at': [0, 0], 'recipes': ['on']},
      {'do': 'step', 'frames': 2},
      {'do': 'expect', 'path': '/machines/m/shares/on/takes/water', 'equals': 99999999.998},
      {'do': 'expect', 'path': '/machines/m/shares/on/takes/a', 'equals': 100000000}]})");
}

TEST(machine_room, an_arrival_fills_rows_in_the_machines_order) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}, "'recipes': ['rab', 'ra']").put("a", "m", 3);
  EXPECT_EQ(floor["/machines/m/rows/rab/takes/a"], 2);
  EXPECT_EQ(floor["/machines/m/rows/ra/takes/a"], 1);
  EXPECT_EQ(floor.attempt("'do': 'put', 'kind': 'a', 'count': 4, 'in': 'm'"), "no-room");
}

TEST(machine_arrival, what_was_reserved_enters_a_recipe_that_is_now_off) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0})
      .rail({{1, 0}, {9, 0}})
      .place("oven", "m", {10, 0})
      .put("a", "s")
      .wait(1);
  floor.set("m", "'recipes': []").wait(4);
  EXPECT_EQ(floor.held("m", "a"), 1);
  EXPECT_EQ(floor.json("/machines/m/inbound"), "{}");
}

TEST(machine_offer, is_the_lowest_row_first) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}).put("c", "m").put("z", "m").belt({{3, 0}, {6, 0}}).wait(1);
  EXPECT_EQ(floor.json("/stacks/0/kind") + floor.json("/stacks/1/kind"), "'c''z'");
}

TEST(machine_offer, of_a_stock_is_its_oldest_first) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0})
      .put("c", "s")
      .put("a", "s")
      .put("c", "s")
      .belt({{1, 0}, {6, 0}})
      .wait(0.7);
  EXPECT_EQ(floor.json("/stacks/0/kind") + floor.json("/stacks/1/kind"), "'a''c'");
}

TEST(machine_status, is_worked_out_from_inputs_and_room) {
  TestFloor floor;
  EXPECT_EQ(floor.place("oven", "m", {0, 0}).settle().json("/machines/m/status"), "'starved'");
  EXPECT_EQ(floor.put("a", "m", 2).frames(1).json("/machines/m/status"), "'running'");
  EXPECT_EQ(floor.wait(5).put("a", "m").frames(1).json("/machines/m/status"), "'blocked'");
  EXPECT_EQ(floor.set("m", "'recipes': []").settle().json("/machines/m/status"), "'idle'");
}

TEST(run_start, takes_the_first_recipe_in_the_machines_order) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}, "'recipes': ['rab', 'ra']")
      .settle()
      .put("a", "m", 6)
      .put("b", "m", 3)
      .frames(1);
  EXPECT_EQ(floor.json("/machines/m/run/recipe"), "'rab'");
  EXPECT_EQ(floor["/totals/b/running"], 3);
}

TEST(run_end, lands_its_outputs_even_if_the_recipe_is_off) {
  TestFloor floor;
  floor.place("oven", "m", {0, 0})
      .settle()
      .put("a", "m")
      .wait(1)
      .set("m", "'recipes': []")
      .frames(29);
  EXPECT_EQ(floor.held("m", "z"), 0);
  EXPECT_EQ(floor.frames(1).held("m", "z"), 1);
  EXPECT_EQ(floor["/totals/a/used"], 1);
}

TEST(run_end, can_come_several_times_in_a_frame) {
  TestFloor floor{"'ticks_per_second': 5, 'headroom': 9"};
  EXPECT_EQ(floor.place("flash", "m", {0, 0}).settle().put("a", "m", 9).frames(1).held("m", "z"),
            5);
}

TEST(run_consume, takes_the_oldest_solid_and_counts_it_at_the_end) {
  TestFloor floor;
  floor.place("sink", "s", {0, 0}).put("b", "s").put("a", "s").frames(29);
  EXPECT_EQ(floor.json("/machines/s/consumed"), "{}");
  EXPECT_EQ(floor.frames(1).json("/machines/s/consumed"), "{'b': 1}");
}

TEST(run_consume, takes_the_fluid_it_holds_most_of) {
  TestFloor floor;
  floor.place("drain", "d", {0, 0}).put("water", "d", 2).put("oil", "d", 3).wait(1);
  EXPECT_EQ(floor.json("/machines/d/consumed"), "{'oil': 1}");
}

TEST(run_length, divides_by_both_speeds) {
  TestFloor floor{"'ticks_per_second': 10"};
  EXPECT_EQ(floor.place("snail", "m", {0, 0})
                .settle()
                .put("a", "m")
                .frames(1)["/machines/m/run/seconds_left"],
            1.9);
}

TEST(run_never, makes_something_from_nothing_or_changes_nothing) {
  TestFloor floor;
  floor.place("wizard", "m", {0, 0}).put("a", "m").wait(5);
  EXPECT_EQ(floor.json("/machines/m/held") + floor.json("/machines/m/status"), "{'a': 1}'idle'");
  EXPECT_EQ(floor["/totals/a/used"], 0);
}

TEST(run_tolerance, lets_a_run_start_a_thousandth_short_and_no_more) {
  EXPECT_EQ(TestFloor{}
                .place("freezer", "m", {0, 0})
                .put("water", "m", 2.499)
                .wait(2)["/totals/water/used"],
            2.499);
  EXPECT_EQ(TestFloor{}
                .place("freezer", "m", {0, 0})
                .put("water", "m", 2.498999)
                .wait(2)["/totals/water/used"],
            0);
}

TEST(direct_move, carries_solids_and_fluid) {
  TestFloor floor;
  floor.supply("a")
      .place("dock", "d", {0, 0})
      .place("press", "p", {1, 0})
      .place("gulp", "g", {2, 0})
      .wait(5);
  EXPECT_EQ(floor.gain("/totals/oil/consumed", 10), 40);
}

TEST(demand_order, puts_priority_before_age) {
  TestFloor floor;
  floor.place("hub", "h", {0, 0}).place("void", "old", {1, 0});
  floor.place("void", "high", {0, 1}, "'facing': 'south', 'priority': 19")
      .settle()
      .put("a", "h")
      .wait(1);
  EXPECT_EQ(floor.consumed("high", "a"), 1);
}

TEST(demand_begin, puts_the_longest_waiting_before_the_oldest) {
  TestFloor floor;
  floor.place("hub", "h", {0, 0}).place("oven", "old", {1, 0}, "'recipes': []");
  floor.place("oven", "waiting", {0, 1}, "'facing': 'south'")
      .wait(1)
      .set("old", "'recipes': ['melt']")
      .wait(1);
  EXPECT_EQ(floor.put("a", "h").wait(3).held("waiting", "z"), 1);
}

TEST(demand_end, sends_a_machine_that_was_full_to_the_back) {
  TestFloor floor;
  floor.place("hub", "h", {0, 0})
      .place("oven", "old", {1, 0})
      .place("oven", "young", {0, 1}, "'facing': 'south'");
  // The old one is full for a while, and has room again once its second run starts.
  floor.settle().put("a", "old", 2).frames(1).put("a", "old").wait(3);
  EXPECT_EQ(floor.put("a", "h").wait(3).held("young", "z"), 1);
}
TEST(catalogue_caps, a_setting_names_at_most_sixteen_kinds) {
  std::string kinds;
  std::string sixteen;
  for (char name = 'a'; name < 'a' + 16; ++name) {
    kinds += std::string{"'"} + name + "': 'solid', ";
    sixteen += std::string{"'"} + name + "', ";
  }
  expect_met("{'catalogue': {'kinds': {" + kinds +
             "'z': 'solid'}}, 'script': [{'do': 'place', 'type': 'sink', 'name': 's', 'at': [0, "
             "0], 'kinds': [" +
             sixteen + "]}, {'do': 'set', 'name': 's', 'kinds': [" + sixteen +
             "'z'], 'refused': 'bad-setting'}, {'do': 'step', 'frames': 2}]}");
}

TEST(catalogue_wildcard, lets_one_recipe_take_any_kind) {
  TestFloor floor;
  floor.place("sink", "s", {0, 0}).put("a", "s").put("b", "s").wait(3);
  EXPECT_EQ(floor.consumed("s", "a") + floor.consumed("s", "b"), 2);
}

TEST(machine_rows, keep_what_they_hold_when_recipes_are_reordered_or_turned_off) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}).put("a", "m").settle();
  const std::string rows = floor.json("/machines/m/rows");
  EXPECT_EQ(floor["/machines/m/rows/ra/takes/a"], 1);
  EXPECT_EQ(floor.set("m", "'recipes': ['rab', 'ra']").settle().json("/machines/m/rows"), rows);
  EXPECT_EQ(floor.set("m", "'recipes': ['rab']").settle().json("/machines/m/rows"), rows);
}

TEST(catalogue_ports, each_joins_only_a_carrier_of_its_form) {
  TestFloor floor;
  floor.belt({{0, 0}}).place("drain", "d", {1, 0}).put("a", {0, 0});
  floor.supply("water").place("well", "w", {0, 2}).pipe({{1, 2}}).place("bin", "b", {2, 2}).wait(2);
  EXPECT_EQ(floor["/totals/a/carried"], 1);
  EXPECT_EQ(floor.json("/machines/b/held"), "{}");
}

TEST(frame_access, lets_supply_and_recipes_run_either_way_round) {
  TestFloor forward;
  TestFloor backward;
  for (TestFloor* const floor : {&forward, &backward})
    floor->supply("a", 60).place("dock", "d", {0, 0}).place("oven", "o", {1, 0});
  backward.command("'do': 'step', 'seconds': 4, 'order': ['recipes', 'supply']");
  EXPECT_EQ(forward.wait(4).json("/machines"), backward.json("/machines"));
  EXPECT_EQ(forward.held("o", "z"), 1);
}
