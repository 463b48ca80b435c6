// Bots and piles.
#include "properties/support/testing.hpp"

namespace {

void wall_in(TestFloor& floor, Cell cell) {
  for (const Side side : all_sides)
    floor.place("wall", std::string{word(side)}, beside(cell, side));
}

}  // namespace

TEST(edit_bot, shares_its_name_with_no_machine) {
  TestFloor floor;
  EXPECT_EQ(floor.bot("b", {3, -4}).json("/bots/b"), "{'at': [3, -4], 'cargo': null, 'to': null}");
  EXPECT_EQ(floor.attempt("'do': 'place', 'type': 'wall', 'name': 'b', 'at': [0, 0]"),
            "name-taken");
}

TEST(bot_region, keeps_a_walled_in_source_out_of_reach) {
  TestFloor floor;
  wall_in(floor.place("storage", "s", {0, 0}).put("a", "s"), {0, 0});
  EXPECT_EQ(floor.place("void", "v", {5, 0}, wants_a).bot("b", {3, 3}).wait(5).held("s", "a"), 1);
  EXPECT_EQ(floor.remove("west").wait(9).consumed("v", "a"), 1);
}

TEST(bot_walk, goes_north_and_east_before_south_and_west) {
  TestFloor floor;
  floor.place("void", "v", {9, 9}, wants_a).bot("b", {0, 0}).settle().put("a", {4, -2}).frames(1);
  EXPECT_EQ(floor.wait(0.5).json("/bots/b/at"), "[0, -2]");
}

TEST(bot_walk_out, leaves_by_the_nearest_free_cell) {
  EXPECT_EQ(TestFloor{}.bot("b", {2, 1}).place("mixer", "m", {0, 0}).wait(2).json("/bots/b/at"),
            "[1, 1]");
}

TEST(bot_dispatch, takes_a_pile_before_a_nearer_machine_and_sends_the_nearest_bot) {
  TestFloor floor{"'space': 1"};
  floor.place("bin", "v", {0, 0}, wants_a)
      .place("storage", "s", {2, 0})
      .put("a", "s")
      .put("a", {9, 0});
  floor.bot("old", {1, 1}).bot("close", {9, 1}).settle();
  EXPECT_EQ(floor.json("/bots/old/to") + floor.json("/bots/close/to"), "null'v'");
  floor.wait(5);
  EXPECT_EQ(floor.held("s", "a") + floor.held("v", "a"), 2);
}

TEST(bot_dispatch, passes_over_a_machine_that_bots_do_not_serve) {
  TestFloor floor;
  floor.place("void", "high", {0, 0}, "'bots': false, " + wants_a).place("oven", "low", {0, 2});
  EXPECT_EQ(floor.put("a", {3, 0}).bot("b", {3, 1}).settle().json("/bots/b/to"), "'low'");
}

TEST(bot_rail_priority, beats_the_rail_only_for_a_higher_rank) {
  const auto by_bot = [](int priority) {
    TestFloor floor;
    floor.place("storage", "s", {0, 0})
        .rail({{1, 0}})
        .place("void", "railed", {2, 0}, wants_a)
        .bot("b", {0, 1});
    floor.place("void", "apart", {0, 5},
                "'priority': " + std::to_string(priority) + ", " + wants_a);
    return floor.settle().put("a", "s").wait(5).consumed("apart", "a");
  };
  EXPECT_EQ(by_bot(19), 1);
  EXPECT_EQ(by_bot(17), 0);
}

TEST(bot_sweep, leaves_what_any_machine_demands) {
  TestFloor floor;
  floor.place("airlock", "lock", {0, 0}, "'sweep': true")
      .place("oven", "m", {0, 5}, "'bots': false");
  floor.put("a", {3, 0}).put("b", {4, 0}).bot("b", {1, 1}).wait(10);
  EXPECT_EQ(floor.json("/machines/lock/consumed"), "{'b': 1}");
}

TEST(bot_consume, needs_no_room) {
  TestFloor floor;
  floor.place("airlock", "lock", {0, 0}, "'sweep': true, 'kinds': []")
      .put("a", {3, 0})
      .bot("b", {3, 0})
      .wait(1);
  EXPECT_EQ(floor.json("/bots/b/cargo") + floor.json("/machines/lock/inbound"), "'a'{}");
  EXPECT_EQ(floor.wait(1).consumed("lock", "a"), 1);
}

TEST(bot_pick_up, takes_its_time) {
  TestFloor floor;
  floor.place("void", "v", {9, 0}, wants_a).bot("b", {0, 0}).settle().put("a", {0, 0}).frames(1);
  EXPECT_EQ(floor.frames(14).json("/bots/b/cargo"), "null");
  EXPECT_EQ(floor.frames(1).json("/bots/b/cargo"), "'a'");
}

TEST(bot_deliver, thirty_bots_keep_a_line_at_its_rate) {
  TestFloor floor;
  floor.supply("a").place("dock", "d", {0, 0}).place("void", "v", {6, 0}, "'kinds': ['z']");
  for (int oven = 0; oven < 6; ++oven)
    floor.place("oven", "oven" + std::to_string(oven), {3, oven - 3});
  for (int bot = 0; bot < 30; ++bot) floor.bot("bot" + std::to_string(bot), {1, bot % 5});
  EXPECT_NEAR(floor.wait(30).gain("/totals/z/consumed", 60), 180, 3);
}

TEST(claim_unreachable, makes_a_walled_in_bot_drop_its_cargo) {
  TestFloor floor{"'bot_cm_per_second': 1"};
  floor.place("void", "v", {9, 0}, wants_a).bot("b", {0, 0}).put("a", {0, 0}).wait(1);
  wall_in(floor, {0, 0});
  floor.settle();
  EXPECT_EQ(floor.json("/piles") + floor.json("/machines/v/inbound"),
            "[{'kind': 'a', 'count': 1, 'at': [0, 0]}]{}");
}

TEST(pile_drop, leaves_one_pile_a_kind_with_a_runs_inputs) {
  TestFloor floor;
  floor.place("oven", "m", {0, 0}).put("z", "m").put("a", "m", 2).wait(1).remove("m").frames(1);
  EXPECT_EQ(floor.json("/piles"),
            "[{'kind': 'z', 'count': 1, 'at': [0, -1]}, {'kind': 'a', 'count': 2, 'at': [0, 0]}]");
}

TEST(pile_spill, loses_fluid) {
  EXPECT_EQ(
      TestFloor{}.place("tank", "t", {0, 0}).put("oil", "t", 2.5).remove("t")["/totals/oil/lost"],
      2.5);
}

TEST(pile_place, takes_the_lowest_y_then_the_lowest_x) {
  TestFloor floor;
  floor.place("wall", "w", {0, -1}).put("a", {0, 0}).put("b", {0, 0});
  EXPECT_EQ(floor.json("/piles/1/placed"), "false");
  EXPECT_EQ(floor.frames(1).json("/piles/0"), "{'kind': 'b', 'count': 1, 'at': [-1, 0]}");
}

TEST(pile_join, adds_to_a_pile_of_its_kind) {
  TestFloor floor;
  floor.put("a", {0, -1}).put("a", {0, 0}, "'count': 2").place("wall", "w", {0, 0}).frames(1);
  EXPECT_EQ(floor.json("/piles"), "[{'kind': 'a', 'count': 3, 'at': [0, -1]}]");
}

TEST(pile_unplace, moves_a_pile_and_its_bot_follows) {
  TestFloor floor;
  floor.place("void", "v", {0, 0}, wants_a)
      .put("a", {6, 0})
      .bot("b", {1, 0})
      .wait(0.5)
      .belt({{6, 0}})
      .frames(1);
  EXPECT_EQ(floor.json("/piles/0/at"), "[6, -1]");
  EXPECT_EQ(floor.wait(5).consumed("v", "a"), 1);
}

TEST(bot_walk, loses_its_part_of_a_step_when_it_gets_a_new_destination) {
  TestFloor floor;
  floor.place("bin", "near", {8, 0}, wants_a + ", 'priority': 11")
      .place("bin", "far", {12, 0}, wants_a);
  floor.put("a", {0, 0}).bot("b", {0, 0}).frames(22).remove("near").frames(2);
  EXPECT_EQ(floor.json("/bots/b"), "{'at': [0, 0], 'cargo': 'a', 'to': 'far'}");
  EXPECT_EQ(floor.frames(7).json("/bots/b/at"), "[0, 0]");
  EXPECT_EQ(floor.frames(1).json("/bots/b/at"), "[1, 0]");
}
