// Rails, and what becomes of their reservations.
#include "properties/support/testing.hpp"

namespace {

/// Two stacks on their way to "far". A branch at x = 8 leads south to "near", which ranks lower.
void send_two(TestFloor& floor) {
  floor.place("storage", "s", {0, 0}).rail({{1, 0}, {12, 0}}).rail({{8, 0}, {8, 1}});
  floor.place("void", "far", {13, 0}, wants_a).put("a", "s", 2).wait(1);
}

void add_near(TestFloor& floor) {
  floor.place("void", "near", {8, 2}, "'facing': 'south', 'priority': 1, " + wants_a);
}

}  // namespace

TEST(rail_link, any_tile_that_a_port_faces_can_load) {
  TestFloor floor;
  floor.rail({{0, 0}, {5, 0}})
      .place("storage", "s", {3, 1}, "'facing': 'north'")
      .place("void", "v", {6, 0}, wants_a);
  EXPECT_EQ(floor.put("a", "s").wait(2).consumed("v", "a"), 1);
}

TEST(rail_route, takes_the_fewest_tiles_and_breaks_ties_clockwise_from_north) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).rail({{1, 0}, {1, 1}, {3, 1}}, "'facing': 'north'");
  floor.rail({{1, 0}, {1, -1}, {3, -1}}, "'facing': 'south'")
      .rail({{3, 0}, {4, 0}})
      .place("void", "v", {5, 0}, wants_a);
  EXPECT_EQ(floor.put("a", "s").wait(0.7)["/stacks/0/at/1"], -1);
  EXPECT_EQ(floor.wait(3).rail({{1, 0}, {2, 0}}).put("a", "s").wait(0.7)["/stacks/0/at/1"], 0);
}

TEST(rail_route, ends_at_the_port_that_the_kind_uses) {
  TestFloor floor;
  floor.place("storage", "s", {-3, 0})
      .rail({{-2, 0}, {-1, 0}})
      .place("mixer", "m", {0, 0})
      .put("b", "s")
      .wait(2);
  EXPECT_EQ(floor.held("s", "b"), 1);
  EXPECT_EQ(floor.rail({{-2, 0}, {-2, 1}, {-1, 1}}).wait(2).held("m", "b"), 1);
}

TEST(rail_advance, goes_at_the_rails_own_speed) {
  TestFloor floor;
  send_two(floor);
  EXPECT_EQ(floor.gain("/stacks/0/at/0", 1), 3);
}

TEST(rail_pass, keeps_the_full_rate_through_a_branch) {
  TestFloor floor{"'ticks_per_second': 23, 'space': 40"};
  floor.supply("a").place("dock", "d", {0, 0}).rail({{1, 0}, {6, 0}}).rail({{3, 0}, {3, 1}});
  EXPECT_EQ(floor.place("void", "v", {7, 0}, wants_a).wait(5).gain("/machines/v/consumed/a", 20),
            100);
}

TEST(rail_turn, shares_a_join_evenly_and_survives_rebuilds) {
  TestFloor floor{"'space': 60"};
  floor.supply("a").supply("b").place("dock", "da", {0, 0}, wants_a).rail({{1, 0}, {4, 0}});
  floor.place("dock", "db", {3, 3}, "'facing': 'north', 'kinds': ['b']").rail({{3, 2}, {3, 1}});
  floor.place("void", "v", {5, 0}, "'kinds': ['a', 'b']").wait(5);
  const double a = floor.consumed("v", "a");
  const double b = floor.consumed("v", "b");
  for (int edit = 0; edit < 100; ++edit) floor.set("v", "'priority': 18").frames(6);
  EXPECT_NEAR(floor.consumed("v", "a") - a, 50, 1);
  EXPECT_NEAR(floor.consumed("v", "b") - b, 50, 1);
}

TEST(rail_deliver, ends_the_reservation) {
  TestFloor floor;
  send_two(floor);
  EXPECT_EQ(floor["/machines/far/inbound/a"], 2);
  floor.wait(5);
  EXPECT_EQ(floor.json("/machines/far/inbound") + floor.json("/machines/far/consumed"),
            "{}{'a': 2}");
}

TEST(rail_load, needs_demand_and_prefers_the_shorter_route) {
  TestFloor floor{"'space': 1"};
  floor.place("storage", "old", {0, 0})
      .rail({{1, 0}, {5, 0}})
      .place("storage", "close", {4, 1}, "'facing': 'north'");
  EXPECT_EQ(
      floor.place("bin", "b", {6, 0}).put("a", "old").put("a", "close").wait(3).held("b", "a"), 0);
  EXPECT_EQ(floor.set("b", wants_a).wait(3).held("close", "a"), 0);
  EXPECT_EQ(floor.held("old", "a"), 1);
}

TEST(rail_load, one_network_at_a_time_can_invert_priority) {
  const auto winner = [](const std::string& order) {
    TestFloor floor{"'rail_order': '" + order + "'"};
    floor.place("hub", "h", {0, 0})
        .rail({{1, 0}})
        .place("void", "low", {2, 0}, "'priority': 1, " + wants_a);
    floor.rail({{0, 1}}, "'facing': 'south'")
        .place("void", "high", {0, 2}, "'facing': 'south', " + wants_a);
    return floor.settle().put("a", "h").wait(2).consumed("high", "a") == 1 ? "high" : "low";
  };
  EXPECT_STREQ(winner("by_network"), "low");
  EXPECT_STREQ(winner("whole_floor"), "high");
}

TEST(claim_dead_end, comes_before_an_index_is_reused) {
  TestFloor floor;
  send_two(floor);
  floor.remove("far").place("void", "newcomer", {13, 0}, "'kinds': ['b']").wait(5);
  EXPECT_EQ(floor["/totals/a/piled"], 2);
}

TEST(claim_readdress, sends_cargo_to_another_machine_with_demand) {
  TestFloor floor;
  send_two(floor);
  add_near(floor);
  EXPECT_EQ(floor.remove("far").frames(2).json("/stacks/0/to"), "'near'");
  EXPECT_EQ(floor.wait(5).consumed("near", "a"), 2);
}

TEST(claim_abandon, piles_the_floors_supply_if_only_an_airlock_wants_it) {
  TestFloor floor;
  floor.supply("a").place("dock", "d", {0, 0}).rail({{1, 0}, {12, 0}}).rail({{11, 0}, {11, 1}});
  floor.place("sink", "out", {13, 0}, wants_a)
      .place("airlock", "lock", {11, 2}, "'facing': 'south', " + wants_a);
  floor.wait(2).remove("out").wait(10);
  EXPECT_EQ(floor.consumed("lock", "a"), 0);
  EXPECT_GT(floor["/totals/a/piled"], 0);
}

TEST(claim_readdress, sends_a_storages_cargo_only_to_a_storage_of_higher_priority) {
  for (const bool by_bot : {false, true})
    for (const int priority : {7, 8}) {
      TestFloor floor;
      floor.place("storage", "s", {0, 0}, "'priority': 7").place("void", "far", {13, 0}, wants_a);
      if (by_bot)
        floor.bot("b", {0, 1});
      else
        floor.rail({{1, 0}, {12, 0}}).rail({{8, 0}, {8, 1}});
      floor.place("storage", "near", {8, 2},
                  "'facing': 'south', 'priority': " + std::to_string(priority) + ", " + wants_a);
      EXPECT_EQ(floor.put("a", "s").wait(2)["/totals/a/carried"], 1);
      EXPECT_EQ(floor.remove("far").frames(2)["/totals/a/piled"], priority == 7 ? 1 : 0);
    }
}

TEST(claim_abandon, piles_cargo_that_a_flip_turned_away) {
  TestFloor floor;
  send_two(floor);
  EXPECT_EQ(floor.flip({2, 0}).settle()["/totals/a/piled"], 2);
}

TEST(claim_unreachable, frees_the_room_unless_the_design_is_run_as_written) {
  const auto coming_after_cut = [](const std::string& rules) {
    TestFloor floor{rules};
    send_two(floor);
    return floor.remove(Cell{11, 0}).settle()["/machines/far/inbound/a"];
  };
  EXPECT_EQ(coming_after_cut(""), 0);
  EXPECT_THAT(error_of([&] { coming_after_cut("'readdress': 'dead_only'"); }),
              HasSubstr("law/address"));
}

TEST(claim_recount, is_a_frame_late) {
  TestFloor floor;
  send_two(floor);
  const Cell front{static_cast<int>(floor["/stacks/1/at/0"]), 0};
  EXPECT_EQ(floor.remove(front).frames(1)["/machines/far/inbound/a"], 2);
  EXPECT_EQ(floor.frames(1)["/machines/far/inbound/a"], 0);
}

TEST(claim_release, is_at_once) {
  TestFloor floor{"'profile': 'simulator'"};
  floor.place("storage", "s", {0, 0})
      .place("void", "v", {9, 0}, wants_a)
      .bot("b", {5, 5})
      .put("a", "s")
      .settle();
  EXPECT_EQ(floor["/machines/s/outbound/a"] + floor["/machines/v/inbound/a"], 2);
  floor.remove("b");
  EXPECT_EQ(floor["/machines/s/outbound/a"] + floor["/machines/v/inbound/a"], 0);
}

TEST(rail_advance, repeats_for_each_network_so_a_distant_delivery_does_not_move_a_crowded_loop) {
  for (const bool distant_rail : {false, true}) {
    TestFloor floor;
    floor.supply("a", 600).supply("b", 600);
    floor.rail({{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 1}}, "'facing': 'north'")
        .place("dock", "mine", {0, -1}, "'facing': 'south', " + wants_a)
        .rail({{0, 1}}, "'facing': 'west'")
        .place("sink", "works", {-1, 1}, "'facing': 'west', " + wants_a);
    if (distant_rail)
      floor.place("dock", "far", {20, 9}, "'kinds': ['b']")
          .rail({{21, 9}})
          .place("sink", "away", {22, 9}, "'kinds': ['b']");
    EXPECT_EQ(floor.frames(84)["/stacks/1/offset_cm"], 50);
  }
}
