// Rails, and what becomes of their reservations.
#include "properties/support/testing.hpp"

namespace {

/// Two stacks on their way to "far". A branch at x = 8 leads south to "near", which ranks lower.
void send_two(Yard& yard) {
  yard.place("storage", "s", {0, 0}).rail({{1, 0}, {12, 0}}).rail({{8, 0}, {8, 1}});
  yard.place("void", "far", {13, 0}, wants_a).put("a", "s", 2).wait(1);
}

void add_near(Yard& yard) {
  yard.place("void", "near", {8, 2}, "'facing': 'south', 'priority': 1, " + wants_a);
}

}  // namespace

TEST(rail_link, any_tile_that_a_port_faces_can_load) {
  Yard yard;
  yard.rail({{0, 0}, {5, 0}})
      .place("storage", "s", {3, 1}, "'facing': 'north'")
      .place("void", "v", {6, 0}, wants_a);
  EXPECT_EQ(yard.put("a", "s").wait(2).consumed("v", "a"), 1);
}

TEST(rail_route, takes_the_fewest_tiles_and_breaks_ties_clockwise_from_north) {
  Yard yard;
  yard.place("storage", "s", {0, 0}).rail({{1, 0}, {1, 1}, {3, 1}}, "'facing': 'north'");
  yard.rail({{1, 0}, {1, -1}, {3, -1}}, "'facing': 'south'")
      .rail({{3, 0}, {4, 0}})
      .place("void", "v", {5, 0}, wants_a);
  EXPECT_EQ(yard.put("a", "s").wait(0.7)["/stacks/0/at/1"], -1);
  EXPECT_EQ(yard.wait(3).rail({{1, 0}, {2, 0}}).put("a", "s").wait(0.7)["/stacks/0/at/1"], 0);
}

TEST(rail_route, ends_at_the_port_that_the_kind_uses) {
  Yard yard;
  yard.place("storage", "s", {-3, 0})
      .rail({{-2, 0}, {-1, 0}})
      .place("mixer", "m", {0, 0})
      .put("b", "s")
      .wait(2);
  EXPECT_EQ(yard.held("s", "b"), 1);
  EXPECT_EQ(yard.rail({{-2, 0}, {-2, 1}, {-1, 1}}).wait(2).held("m", "b"), 1);
}

TEST(rail_advance, goes_at_the_rails_own_speed) {
  Yard yard;
  send_two(yard);
  EXPECT_EQ(yard.gain("/stacks/0/at/0", 1), 3);
}

TEST(rail_pass, keeps_the_full_rate_through_a_branch) {
  Yard yard{"'ticks_per_second': 23, 'space': 40"};
  yard.supply("a").place("dock", "d", {0, 0}).rail({{1, 0}, {6, 0}}).rail({{3, 0}, {3, 1}});
  EXPECT_EQ(yard.place("void", "v", {7, 0}, wants_a).wait(5).gain("/machines/v/consumed/a", 20),
            100);
}

TEST(rail_turn, shares_a_join_evenly_and_survives_rebuilds) {
  Yard yard{"'space': 60"};
  yard.supply("a").supply("b").place("dock", "da", {0, 0}, wants_a).rail({{1, 0}, {4, 0}});
  yard.place("dock", "db", {3, 3}, "'facing': 'north', 'kinds': ['b']").rail({{3, 2}, {3, 1}});
  yard.place("void", "v", {5, 0}, "'kinds': ['a', 'b']").wait(5);
  const double a = yard.consumed("v", "a");
  const double b = yard.consumed("v", "b");
  for (int edit = 0; edit < 100; ++edit) yard.set("v", "'priority': 18").frames(6);
  EXPECT_NEAR(yard.consumed("v", "a") - a, 50, 1);
  EXPECT_NEAR(yard.consumed("v", "b") - b, 50, 1);
}

TEST(rail_deliver, ends_the_reservation) {
  Yard yard;
  send_two(yard);
  EXPECT_EQ(yard["/machines/far/inbound/a"], 2);
  yard.wait(5);
  EXPECT_EQ(yard.json("/machines/far/inbound") + yard.json("/machines/far/consumed"), "{}{'a': 2}");
}

TEST(rail_load, needs_demand_and_prefers_the_shorter_route) {
  Yard yard{"'space': 1"};
  yard.place("storage", "old", {0, 0})
      .rail({{1, 0}, {5, 0}})
      .place("storage", "close", {4, 1}, "'facing': 'north'");
  EXPECT_EQ(yard.place("bin", "b", {6, 0}).put("a", "old").put("a", "close").wait(3).held("b", "a"),
            0);
  EXPECT_EQ(yard.set("b", wants_a).wait(3).held("close", "a"), 0);
  EXPECT_EQ(yard.held("old", "a"), 1);
}

TEST(rail_load, one_network_at_a_time_can_invert_priority) {
  const auto winner = [](const std::string& order) {
    Yard yard{"'rail_order': '" + order + "'"};
    yard.place("hub", "h", {0, 0})
        .rail({{1, 0}})
        .place("void", "low", {2, 0}, "'priority': 1, " + wants_a);
    yard.rail({{0, 1}}, "'facing': 'south'")
        .place("void", "high", {0, 2}, "'facing': 'south', " + wants_a);
    return yard.settle().put("a", "h").wait(2).consumed("high", "a") == 1 ? "high" : "low";
  };
  EXPECT_STREQ(winner("by_network"), "low");
  EXPECT_STREQ(winner("whole_floor"), "high");
}

TEST(claim_dead_end, comes_before_an_index_is_reused) {
  Yard yard;
  send_two(yard);
  yard.remove("far").place("void", "newcomer", {13, 0}, "'kinds': ['b']").wait(5);
  EXPECT_EQ(yard["/totals/a/piled"], 2);
}

TEST(claim_readdress, sends_cargo_to_another_machine_with_demand) {
  Yard yard;
  send_two(yard);
  add_near(yard);
  EXPECT_EQ(yard.remove("far").frames(2).json("/stacks/0/to"), "'near'");
  EXPECT_EQ(yard.wait(5).consumed("near", "a"), 2);
}

TEST(claim_abandon, piles_the_floors_supply_if_only_an_airlock_wants_it) {
  Yard yard;
  yard.supply("a").place("dock", "d", {0, 0}).rail({{1, 0}, {12, 0}}).rail({{11, 0}, {11, 1}});
  yard.place("sink", "out", {13, 0}, wants_a)
      .place("airlock", "lock", {11, 2}, "'facing': 'south', " + wants_a);
  yard.wait(2).remove("out").wait(10);
  EXPECT_EQ(yard.consumed("lock", "a"), 0);
  EXPECT_GT(yard["/totals/a/piled"], 0);
}

TEST(claim_readdress, sends_a_storages_cargo_only_to_a_storage_of_higher_priority) {
  for (const bool by_bot : {false, true})
    for (const int priority : {7, 8}) {
      Yard yard;
      yard.place("storage", "s", {0, 0}, "'priority': 7").place("void", "far", {13, 0}, wants_a);
      if (by_bot)
        yard.bot("b", {0, 1});
      else
        yard.rail({{1, 0}, {12, 0}}).rail({{8, 0}, {8, 1}});
      yard.place("storage", "near", {8, 2},
                 "'facing': 'south', 'priority': " + std::to_string(priority) + ", " + wants_a);
      EXPECT_EQ(yard.put("a", "s").wait(2)["/totals/a/carried"], 1);
      EXPECT_EQ(yard.remove("far").frames(2)["/totals/a/piled"], priority == 7 ? 1 : 0);
    }
}

TEST(claim_abandon, piles_cargo_that_a_flip_turned_away) {
  Yard yard;
  send_two(yard);
  EXPECT_EQ(yard.flip({2, 0}).settle()["/totals/a/piled"], 2);
}

TEST(claim_unreachable, frees_the_room_unless_the_design_is_run_as_written) {
  const auto coming_after_cut = [](const std::string& rules) {
    Yard yard{rules};
    send_two(yard);
    return yard.remove(Cell{11, 0}).settle()["/machines/far/inbound/a"];
  };
  EXPECT_EQ(coming_after_cut(""), 0);
  EXPECT_THAT(error_of([&] { coming_after_cut("'readdress': 'dead_only'"); }),
              HasSubstr("law/address"));
}

TEST(claim_recount, is_a_frame_late) {
  Yard yard;
  send_two(yard);
  const Cell front{static_cast<int>(yard["/stacks/1/at/0"]), 0};
  EXPECT_EQ(yard.remove(front).frames(1)["/machines/far/inbound/a"], 2);
  EXPECT_EQ(yard.frames(1)["/machines/far/inbound/a"], 0);
}

TEST(claim_release, is_at_once) {
  Yard yard{"'profile': 'simulator'"};
  yard.place("storage", "s", {0, 0})
      .place("void", "v", {9, 0}, wants_a)
      .bot("b", {5, 5})
      .put("a", "s")
      .settle();
  EXPECT_EQ(yard["/machines/s/outbound/a"] + yard["/machines/v/inbound/a"], 2);
  yard.remove("b");
  EXPECT_EQ(yard["/machines/s/outbound/a"] + yard["/machines/v/inbound/a"], 0);
}

TEST(rail_advance, repeats_for_each_network_so_a_distant_delivery_does_not_move_a_crowded_loop) {
  for (const bool distant_rail : {false, true}) {
    Yard yard;
    yard.supply("a", 600).supply("b", 600);
    yard.rail({{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 1}}, "'facing': 'north'")
        .place("dock", "mine", {0, -1}, "'facing': 'south', " + wants_a)
        .rail({{0, 1}}, "'facing': 'west'")
        .place("sink", "works", {-1, 1}, "'facing': 'west', " + wants_a);
    if (distant_rail)
      yard.place("dock", "far", {20, 9}, "'kinds': ['b']")
          .rail({{21, 9}})
          .place("sink", "away", {22, 9}, "'kinds': ['b']");
    EXPECT_EQ(yard.frames(84)["/stacks/1/offset_cm"], 50);
  }
}
