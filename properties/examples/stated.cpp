// Rules that the design states and that no one step fires. Each test asserts only the design's
// part.
#include "properties/support/testing.hpp"

TEST(frame_precedence, a_direct_connection_then_a_rail_then_a_belt_then_a_bot_gets_the_component) {
  const std::vector<std::string> ways{"direct", "rail", "belt", "bot"};
  for (std::size_t first = 0; first < ways.size(); ++first) {
    TestFloor floor;
    floor.place("hub", "h", {0, 0}).bot("b", {-1, 0});
    if (first <= 2)
      floor.belt({{0, -1}}, "'facing': 'north'")
          .place("bin", "belt", {0, -2}, "'facing': 'north', 'bots': false, " + wants_a);
    if (first <= 1)
      floor.rail({{0, 1}}, "'facing': 'south'")
          .place("bin", "rail", {0, 2}, "'facing': 'south', 'bots': false, " + wants_a);
    if (first == 0) floor.place("bin", "direct", {1, 0}, "'bots': false, " + wants_a);
    // The newest, since a bot goes before a rail for a machine that outranks the rail's.
    floor.place("bin", "bot", {-3, 0}, wants_a);
    EXPECT_EQ(floor.settle().put("a", "h").wait(3).held(ways[first], "a"), 1) << ways[first];
  }
}

TEST(run_recipe, takes_and_makes_what_the_recipe_says_and_only_while_it_is_on) {
  TestFloor floor;
  floor.place("mixer", "m", {0, 0}, "'recipes': ['rab']").settle().put("a", "m").put("b", "m", 2);
  floor.put("b", "m").set("m", "'recipes': ['ra']");
  EXPECT_EQ(floor.wait(3).json("/machines/m/held"), "{'a': 1, 'b': 3}");
  EXPECT_EQ(floor.set("m", "'recipes': ['rab']").wait(3).json("/machines/m/held"), "{'c': 2}");
}

TEST(demand_stock, is_for_the_named_kinds_and_only_while_the_stock_takes) {
  const auto brought = [](const std::string& settings) {
    TestFloor floor;
    floor.put("a", {0, 0}).put("b", {0, 1}).bot("bot", {1, 0});
    return floor.place("storage", "s", {2, 0}, settings).wait(5).json("/machines/s/held");
  };
  EXPECT_EQ(brought(wants_a), "{'a': 1}");
  EXPECT_EQ(brought(""), "{}");
  EXPECT_EQ(brought("'recipes': ['r-supply'], " + wants_a), "{}");
}

TEST(demand_stock, with_no_setting_is_for_the_fluid_of_an_input_pipe) {
  TestFloor floor;
  floor.supply("water").place("well", "w", {0, 0}).pipe({{1, 0}}).place("tank", "t", {2, 0});
  EXPECT_EQ(floor.wait(5).held("t", "water"), 12);
}

TEST(supply_stock, fills_a_stock_that_can_only_give_with_its_kinds_at_the_floors_rate) {
  TestFloor floor;
  floor.place("dock", "d", {0, 0}, wants_a)
      .place("storage", "s", {2, 0}, "'recipes': ['r-supply']");
  floor.settle().supply("a", 120).supply("b", 120).wait(3.1);
  EXPECT_EQ(floor.json("/machines/d/held"), "{'a': 6}");
  EXPECT_EQ(floor.json("/machines/s/held"), "{}");
  EXPECT_EQ(floor.set("d", "'recipes': []").settle().gain("/machines/d/held/a", 2), 0);
}

TEST(supply_stock, with_no_setting_adds_each_kind_that_the_stock_can_hold) {
  TestFloor floor;
  floor.supply("a").supply("b").supply("water").place("dock", "d", {0, 0});
  EXPECT_EQ(floor.wait(2).json("/machines/d/held"), "{'a': 6, 'b': 6}");
}

TEST(belt_oldest_first, the_older_run_is_loaded_with_the_only_component) {
  for (const bool east_first : {true, false}) {
    TestFloor floor;
    floor.place("hub", "h", {0, 0});
    if (east_first) floor.belt({{1, 0}});
    floor.belt({{0, 1}}, "'facing': 'south'");
    if (!east_first) floor.belt({{1, 0}});
    EXPECT_EQ(floor.settle().put("a", "h").wait(1).json("/stacks/0/at"),
              east_first ? "[1, 0]" : "[0, 1]");
  }
}

TEST(splitter_hold, has_the_stacks_that_fit_a_spacing_apart) {
  for (const auto& [radius, fit] : {std::pair{30, 2}, {20, 3}, {15, 4}}) {
    TestFloor floor{"'stack_radius_cm': " + std::to_string(radius)};
    floor.place("storage", "s", {0, 0}).place("splitter", "x", {1, 0}).put("a", "s", 9).wait(3);
    EXPECT_EQ(floor["/totals/a/carried"], fit);
    EXPECT_EQ(floor["/stacks/1/offset_cm"] - floor["/stacks/0/offset_cm"], 2 * radius);
  }
}

TEST(splitter_share, uses_every_output_until_one_has_priority) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).place("splitter", "x", {1, 0}).place("bin", "east", {2, 0});
  floor.place("bin", "north", {1, -1}, "'facing': 'north'")
      .place("bin", "south", {1, 1}, "'facing': 'south'");
  floor.put("a", "s", 6).wait(6);
  for (const char* const bin : {"north", "east", "south"})
    EXPECT_GT(floor.held(bin, "a"), 0) << bin;
  floor.set("x", "'priority_side': 'south'").put("b", "s", 4).wait(5);
  EXPECT_EQ(floor.held("south", "b"), 4);
}

TEST(rail_speed, is_its_own_floor_rule) {
  TestFloor floor{"'rail_cm_per_second': 500, 'belt_cm_per_second': 50"};
  floor.place("storage", "s", {0, 0}).rail({{1, 0}, {12, 0}}).place("void", "v", {13, 0}, wants_a);
  EXPECT_EQ(floor.put("a", "s").wait(0.5).gain("/stacks/0/at/0", 1), 5);
}

TEST(rail_branch, sends_each_stack_toward_its_own_destination) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).rail({{1, 0}, {4, 0}}).rail({{2, 0}, {2, 1}, {4, 1}});
  floor.place("bin", "ahead", {5, 0}, wants_a).place("bin", "aside", {5, 1}, "'kinds': ['b']");
  floor.put("a", "s", 3).put("b", "s", 2).wait(5);
  EXPECT_EQ(floor.json("/machines/ahead/held"), "{'a': 3}");
  EXPECT_EQ(floor.json("/machines/aside/held"), "{'b': 2}");
}

TEST(rail_join, lets_two_busy_rails_through_equally) {
  TestFloor floor{"'space': 60"};
  floor.supply("a").supply("b").place("dock", "da", {0, 0}, wants_a).rail({{1, 0}, {4, 0}});
  floor.place("dock", "db", {3, 3}, "'facing': 'north', 'kinds': ['b']").rail({{3, 2}, {3, 1}});
  floor.place("void", "v", {5, 0}, "'kinds': ['a', 'b']").wait(10);
  EXPECT_GT(floor.consumed("v", "a"), 10);
  EXPECT_NEAR(floor.consumed("v", "a"), floor.consumed("v", "b"), 1);
}

TEST(bot_job, reserves_both_ends_and_takes_time_to_pick_up_at_a_bot_port) {
  TestFloor floor{"'pick_up_seconds': 2"};
  floor.place("storage", "s", {0, 0}).place("mixer", "m", {4, 0}).bot("b", {0, 0}).put("a", "s");
  floor.wait(1);
  EXPECT_EQ(floor["/machines/s/outbound/a"], 1);
  EXPECT_EQ(floor["/machines/m/inbound/a"], 1);
  EXPECT_EQ(floor.held("s", "a"), 1);
  EXPECT_EQ(floor.wait(5).held("m", "a"), 1);
  EXPECT_EQ(floor.json("/bots/b/at"), "[5, 1]");
}

TEST(bot_job, needs_bots_to_serve_both_machines) {
  for (const char* const unserved : {"s", "v"}) {
    TestFloor floor;
    floor.place("storage", "s", {0, 0}).place("void", "v", {3, 0}, wants_a).bot("b", {1, 0});
    EXPECT_EQ(floor.set(unserved, "'bots': false").put("a", "s").wait(3).held("s", "a"), 1);
    EXPECT_EQ(floor.set(unserved, "'bots': true").wait(3).consumed("v", "a"), 1);
  }
}
