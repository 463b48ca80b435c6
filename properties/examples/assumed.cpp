// What we chose around the rules that the design states, where no one step fires the choice.
#include <fmt/format.h>

#include "properties/support/testing.hpp"

TEST(catalogue_rows, a_type_may_need_32_and_no_more) {
  const auto floor_with = [](const std::string& last_makes) {
    std::string recipes;
    for (int recipe = 0; recipe < 8; ++recipe)
      recipes += fmt::format(
          "{}'r{}': {{'process': 'p', 'takes': {{'a': 1, 'b': 1}}, 'makes': {{'a': 2, 'b': 2{}}}}}",
          recipe == 0 ? "" : ", ", recipe, recipe == 7 ? last_makes : "");
    return "{'catalogue': {'kinds': {'a': 'solid', 'b': 'solid', 'c': 'solid'}, 'recipes': {" +
           recipes + R"(}, 'types': {'t': {'processes': {'p': 1}}}}, 'script': [
      {'do': 'place', 'type': 't', 'name': 'm', 'at': [0, 0]}, {'do': 'step', 'frames': 2},
      {'do': 'expect', 'path': '/machines/m/shares/r7/makes/b', 'equals': 4}]})";
  };
  expect_met(floor_with(""));
  EXPECT_THAT(error_of([&] { parse_floor("rows", double_quoted(floor_with(", 'c': 1"))); }),
              HasSubstr("33 buffer rows"));
}

TEST(edit_defaults, the_first_machine_is_number_1_and_bots_serve_it_but_do_not_sweep_for_it) {
  TestFloor floor;
  floor.command("'do': 'place', 'type': 'airlock', 'at': [3, 0], " + wants_a);
  floor.put("a", {1, 0}).put("b", {1, 1}).bot("bot", {0, 0}).wait(6);
  EXPECT_EQ(floor.json("/machines/airlock#1/consumed"), "{'a': 1}");
}

TEST(edit_path, a_rail_path_of_one_cell_adds_the_exit_that_it_faces) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).rail({{1, 0}, {3, 0}}).put("a", "s");
  EXPECT_EQ(floor.place("bin", "b", {2, 1}, "'facing': 'south', " + wants_a).wait(2).held("b", "a"),
            0);
  EXPECT_EQ(floor.rail({{2, 0}}, "'facing': 'south'").wait(2).held("b", "a"), 1);
}

TEST(edit_leftovers, the_clock_the_totals_the_serials_and_the_supply_outlast_a_clear) {
  TestFloor floor;
  floor.supply("a").place("dock", "d", {0, 0}).wait(1).command("'do': 'clear'");
  EXPECT_EQ(floor["/frame"], 30);
  EXPECT_EQ(floor["/totals/a/lost"], 12);
  floor.command("'do': 'place', 'type': 'dock', 'at': [0, 0]");
  EXPECT_EQ(floor.wait(1).held("dock#2", "a"), 12);
}

TEST(edit_leftovers, a_reload_keeps_a_bot_and_a_request_and_loses_a_job_and_a_pile) {
  TestFloor floor;
  floor.place("bin", "bin", {9, 0}, wants_a).put("a", {5, 0}).bot("b", {0, 0}).settle();
  EXPECT_EQ(floor.json("/bots/b/to"), "'bin'");
  floor.set("bin", "'kinds': ['b']").command("'do': 'reload'").settle();
  EXPECT_EQ(floor.json("/bots/b/at") + floor.json("/bots/b/to") + floor.json("/piles"),
            "[0, 0]null[]");
  EXPECT_EQ(floor.json("/machines/bin/stock_shares"), "{'b': 12}");
}

TEST(topology_timing, a_new_tile_waits_for_a_rebuild_but_not_if_one_is_already_due) {
  TestFloor floor;
  floor.belt({{0, 0}, {2, 0}}).put("a", {0, 0}, "'offset_cm': 0").frames(1);
  EXPECT_EQ(floor["/stacks/0/offset_cm"], 0);
  floor.belt({{0, 1}, {2, 1}}).put("b", {0, 1}, "'offset_cm': 0").frames(1);
  EXPECT_EQ(floor["/stacks/0/offset_cm"], 4);
  EXPECT_EQ(floor["/stacks/1/offset_cm"], 4);
}

TEST(section_boundary, a_stack_on_one_is_on_the_tile_ahead_if_the_run_goes_on) {
  TestFloor floor{"'section_tiles': 1"};
  floor.belt({{0, 0}, {1, 0}}).settle().put("a", {0, 0}, "'offset_cm': 96").frames(1);
  EXPECT_EQ(floor.json("/stacks/0/at") + floor.json("/stacks/0/offset_cm"), "[1, 0]0");
  floor.wait(2);
  EXPECT_EQ(floor.json("/stacks/0/at") + floor.json("/stacks/0/offset_cm"), "[1, 0]100");
}

TEST(network_heir, is_the_part_with_the_oldest_tile_that_is_left) {
  // The oldest tile is the middle one. A part that gets a new network misses a frame's flow.
  const auto flow_in_the_south = [](bool south_is_older) {
    TestFloor floor;
    floor.pipe({{1, 1}}).pipe({{1, south_is_older ? 2 : 0}}).pipe({{1, south_is_older ? 0 : 2}});
    floor.place("tank", "t", {0, 2}, "'kinds': ['water']").place("tank", "u", {2, 2});
    floor.put("water", "t", 10).settle().remove(Cell{1, 1});
    return floor.gain("/machines/u/held/water", 0.1);
  };
  EXPECT_NEAR(flow_in_the_south(true), 2, 1e-5);
  EXPECT_NEAR(flow_in_the_south(false), 2 * 2.0 / 3, 1e-5);
}

TEST(machine_spare_port, a_kind_with_no_port_to_itself_shares_the_first) {
  EXPECT_NO_THROW(expect_met(R"({
    'catalogue': {
      'kinds': {'a': 'solid', 'b': 'solid', 'c': 'solid'},
      'recipes': {'r': {'process': 'p', 'takes': {'a': 1, 'b': 1, 'c': 1}}},
      'types': {'t': {'size': [1, 2], 'processes': {'p': 1}, 'ports': [
        {'type': 'belt', 'flow': 'in', 'side': 'west'},
        {'type': 'belt', 'flow': 'in', 'side': 'west', 'cell': [0, 1]}]}}},
    'script': [
      {'do': 'place', 'type': 't', 'name': 'm', 'at': [1, 0]},
      {'do': 'lay', 'carrier': 'belt', 'path': [[0, 0]]},
      {'do': 'lay', 'carrier': 'belt', 'path': [[0, 1]]},
      {'do': 'put', 'kind': 'c', 'at': [0, 0]},
      {'do': 'put', 'kind': 'c', 'at': [0, 1]},
      {'do': 'step', 'seconds': 1},
      {'do': 'expect', 'path': '/machines/m/held/c', 'equals': 1},
      {'do': 'expect', 'path': '/stacks/0/at', 'equals': [0, 1]}]})"));
}

TEST(machine_row_shares, split_a_recipes_part_by_quantity) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}, "'recipes': ['rab']").settle();
  EXPECT_EQ(floor.json("/machines/m/shares/rab/takes"), "{'a': 3, 'b': 9}");
}

TEST(machine_overflow, goes_to_the_row_that_holds_least) {
  for (const auto& [order, other] : {std::pair{"['ra', 'rab']", "rab"}, {"['rab', 'ra']", "ra"}}) {
    TestFloor floor;
    floor.place("storage", "s", {0, 0}).rail({{1, 0}, {3, 0}});
    floor.place("mixer", "m", {4, 0}, fmt::format("'recipes': {}", order));
    floor.put("a", "m").put("a", "s").frames(10).set("m", "'recipes': []").wait(2);
    EXPECT_EQ(floor[fmt::format("/machines/m/rows/{}/takes/a", other)], 1) << order;
  }
}

TEST(stock_interim, the_part_of_a_kind_with_no_row_goes_unused) {
  TestFloor floor{"'stock_rows': 2"};
  floor.place("bin", "b", {0, 0}, "'kinds': ['a', 'b', 'c']").settle();
  EXPECT_EQ(floor.json("/machines/b/stock_shares"), "{'a': 4, 'b': 4}");
}

TEST(stock_interim, a_stock_that_gains_a_list_has_no_room_until_the_rebuild) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).place("bin", "b", {1, 0}).settle();
  EXPECT_EQ(floor.set("b", wants_a).put("a", "s").frames(1).held("b", "a"), 0);
  EXPECT_EQ(floor.frames(1).held("b", "a"), 1);
}

TEST(stock_queue_coming, counts_against_the_queue_unless_only_what_is_held_does) {
  const auto coming = [](const std::string& counts) {
    TestFloor floor{"'stock_queue': 3, 'queue_counts': '" + counts + "'"};
    floor.place("storage", "s", {0, 0}).rail({{1, 0}, {9, 0}}).place("bin", "b", {10, 0}, wants_a);
    return floor.put("a", "b", 2).put("a", "s", 3).wait(1)["/machines/b/inbound/a"];
  };
  EXPECT_EQ(coming("coming_too"), 1);
  EXPECT_EQ(coming("held_only"), 3);
}

TEST(belt_budget, a_pair_that_an_edit_left_too_close_closes_no_further) {
  TestFloor floor;
  floor.belt({{0, 0}}).settle().put("a", {0, 0}, "'offset_cm': 100");
  floor.belt({{1, 0}}, "'facing': 'west'").put("b", {1, 0}, "'offset_cm': 100").settle();
  // Turned round, the second tile continues the first, and the two stacks are in one place.
  floor.flip({1, 0}).frames(6);
  const double ahead = floor["/stacks/1/offset_cm"];
  EXPECT_GT(ahead, 0);
  EXPECT_LT(ahead, 60);
  EXPECT_EQ(floor.json("/stacks/0/at") + floor.json("/stacks/0/offset_cm"), "[1, 0]0");
}

TEST(belt_gap, a_stack_lands_past_the_centre_by_the_budget_that_it_has_left) {
  TestFloor floor;
  floor.belt({{0, 0}, {3, 0}}).belt({{1, 1}}, "'facing': 'north'").settle();
  floor.put("a", {1, 1}, "'offset_cm': 97").frames(1);
  EXPECT_EQ(floor.json("/stacks/0/at") + floor.json("/stacks/0/offset_cm"), "[1, 0]51");
}

TEST(belt_flip_tiles, each_faces_its_old_feeder_and_the_first_leaves_where_it_was_laid_from) {
  TestFloor floor;
  floor.place("bin", "b", {0, 0}, "'facing': 'west'").belt({{1, 0}, {2, 0}, {2, 2}});
  EXPECT_EQ(floor.put("a", {2, 2}).wait(1).flip({2, 1}).wait(5).held("b", "a"), 1);
}

TEST(rail_source, is_the_nearest_by_route_and_then_the_oldest) {
  TestFloor floor{"'space': 1"};
  floor.place("storage", "far", {0, 0}).rail({{1, 0}, {5, 0}});
  floor.place("storage", "older", {4, 1}, "'facing': 'north'")
      .place("storage", "younger", {4, -1}, "'facing': 'south'");
  floor.put("a", "far").put("a", "older").put("a", "younger");
  floor.place("bin", "b", {6, 0}, wants_a).wait(2);
  EXPECT_EQ(floor.held("older", "a"), 0);
  EXPECT_EQ(floor.held("far", "a") + floor.held("younger", "a"), 2);
}
