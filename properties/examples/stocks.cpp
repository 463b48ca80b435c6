// Stocks, the floor's supply and the giving rules.
#include "properties/support/testing.hpp"

namespace {

bool fits(TestFloor& floor, const std::string& machine, const std::string& kind, double count = 1) {
  return floor
      .attempt("'do': 'put', 'in': '" + machine + "', 'kind': '" + kind +
               "', 'count': " + std::to_string(count))
      .empty();
}

}  // namespace

TEST(stock_gate, a_storage_stops_taking_only_when_both_taking_recipes_are_off) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}, "'recipes': ['r-pass']");
  EXPECT_TRUE(fits(floor, "s", "a"));
  EXPECT_FALSE(fits(floor, "s", "water"));
  EXPECT_FALSE(fits(floor.set("s", "'recipes': ['r-supply']"), "s", "a"));
}

TEST(stock_gate, a_storage_that_only_stores_gives_nothing) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}, "'recipes': ['r-store']")
      .place("void", "v", {1, 0})
      .put("a", "s")
      .wait(1);
  EXPECT_EQ(floor.held("s", "a"), 1);
  EXPECT_EQ(floor.set("s", "'recipes': ['r-supply']").wait(1).consumed("v", "a"), 1);
  EXPECT_FALSE(fits(floor, "s", "a"));
}

TEST(stock_setting, limits_what_comes_in_and_not_what_goes_out) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).put("a", "s").set("s", "'kinds': []");
  EXPECT_FALSE(fits(floor, "s", "a"));
  EXPECT_EQ(floor.place("void", "v", {1, 0}).wait(1).consumed("v", "a"), 1);
  EXPECT_TRUE(fits(floor.set("s", "'kinds': null"), "s", "b"));
}

TEST(settings_apply, leaves_out_a_form_that_the_stock_cannot_hold) {
  TestFloor floor;
  floor.place("sink", "s", {0, 0}).set("s", "'kinds': ['water', 'a']").settle();
  EXPECT_EQ(floor.json("/machines/s/stock_shares"), "{'a': 12}");
}

TEST(stock_row, a_named_kind_with_no_row_waits_for_the_next_rebuild) {
  TestFloor floor{"'stock_rows': 1"};
  floor.supply("a").place("dock", "d", {0, 0}).wait(1).supply("b").set("d", "'kinds': ['b']");
  floor.place("void", "v", {1, 0}).wait(2);
  EXPECT_EQ(floor.json("/machines/v/consumed"), "{'a': 12}");
  EXPECT_GT(floor.place("wall", "w", {9, 9}).wait(1).consumed("v", "b"), 0);
}

TEST(stock_row_free, is_reused_once_it_holds_nothing) {
  TestFloor floor{"'stock_rows': 1"};
  floor.place("sink", "s", {0, 0}).put("a", "s");
  EXPECT_FALSE(fits(floor, "s", "b"));
  EXPECT_TRUE(fits(floor.frames(1), "s", "b"));
}

TEST(stock_shares, are_equal_with_the_remainder_to_the_earliest) {
  TestFloor floor{"'space': 2"};
  floor.place("sink", "s", {0, 0}, "'kinds': ['c', 'a', 'b']")
      .supply("b")
      .supply("water")
      .supply("a");
  floor.place("dock", "d", {0, 2}).settle();
  EXPECT_EQ(floor.json("/machines/s/stock_shares"), "{'a': 1, 'c': 1}");
  EXPECT_EQ(floor.json("/machines/d/stock_shares"), "{'a': 1, 'b': 1}");
}

TEST(stock_room, is_one_pool_or_one_total_for_each_form) {
  TestFloor floor;
  floor.place("storage", "pool", {0, 0}).put("a", "pool", 29).put("b", "pool");
  EXPECT_FALSE(fits(floor, "pool", "c"));
  floor.place("bin", "totals", {0, 2})
      .put("water", "totals", 11.5)
      .put("a", "totals", 12)
      .put("oil", "totals", 0.5);
  EXPECT_FALSE(fits(floor, "totals", "b"));
  EXPECT_FALSE(fits(floor, "totals", "oil", 0.001));
}

TEST(stock_queue, is_a_hard_limit_only_if_what_is_coming_counts) {
  const auto fill = [](const std::string& profile) {
    TestFloor floor{"'stock_queue': 3, 'profile': '" + profile + "'"};
    floor.supply("a")
        .place("dock", "d", {0, 0})
        .rail({{1, 0}, {9, 0}})
        .place("bin", "b", {10, 0}, "'kinds': ['a']");
    return floor.wait(10).held("b", "a");
  };
  EXPECT_EQ(fill("repaired"), 3);
  EXPECT_THAT(error_of([&] { fill("as-written"); }),
              HasSubstr("stock/queue broken by machine \"b\""));
}

TEST(give_uphill, binds_direct_connections_and_not_belts) {
  TestFloor floor;
  floor.place("storage", "a", {0, 0}).place("storage", "b", {1, 0}).put("a", "a").wait(1);
  EXPECT_EQ(floor.held("a", "a"), 1);
  floor.belt({{2, 0}}).place("storage", "c", {3, 0}).set("b", "'priority': 6").wait(2);
  EXPECT_EQ(floor.held("c", "a"), 1);
}

TEST(give_uphill, binds_rails_and_bots) {
  TestFloor floor;
  floor.place("storage", "a", {0, 0})
      .rail({{1, 0}})
      .place("storage", "b", {2, 0}, "'kinds': ['a']")
      .bot("bot", {0, 1});
  EXPECT_EQ(floor.put("a", "a").wait(5).held("a", "a"), 1);
}

TEST(give_refuse_supply, keeps_the_supply_out_of_an_airlock_but_for_belts) {
  TestFloor floor;
  floor.supply("a")
      .place("dock", "d", {0, 0})
      .rail({{1, 0}})
      .place("airlock", "lock", {2, 0}, "'kinds': ['a']");
  EXPECT_EQ(floor.bot("bot", {0, 1}).wait(5).consumed("lock", "a"), 0);
  EXPECT_GT(floor.remove(Cell{1, 0}).belt({{1, 0}}).wait(5).consumed("lock", "a"), 0);
}

TEST(supply_fill, goes_to_the_stock_that_holds_least_then_the_oldest) {
  TestFloor floor;
  floor.place("dock", "old", {0, 2}).place("dock", "young", {0, 0}).supply("a", 60).wait(3);
  EXPECT_EQ(floor.held("old", "a"), 2);
  EXPECT_EQ(floor.held("young", "a"), 1);
}

TEST(supply_save, keeps_at_most_one_unit) {
  EXPECT_EQ(
      TestFloor{}.supply("a", 60).wait(30).place("dock", "d", {0, 0}).frames(20).held("d", "a"), 1);
}

TEST(edit_supply, a_rate_of_zero_gives_up_its_share) {
  TestFloor floor;
  floor.place("dock", "d", {0, 0}).supply("a", 1).supply("b", 1).settle().supply("a", 0).settle();
  EXPECT_EQ(floor.json("/machines/d/stock_shares"), "{'b': 12}");
}

TEST(give_flags, are_a_frame_late_and_priorities_are_not) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).place("storage", "t", {1, 0}).put("a", "s").settle();
  EXPECT_EQ(floor.set("t", "'priority': 6").frames(1).held("t", "a"), 1);
  floor.set("t", "'priority': 5").settle().put("a", "s").set("t", "'recipes': ['r-store']");
  EXPECT_EQ(floor.frames(1).held("t", "a"), 1);
  EXPECT_EQ(floor.frames(1).held("t", "a"), 2);
}

TEST(direct_move, can_fill_the_room_that_an_earlier_move_of_the_frame_made) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).place("storage", "t", {1, 0}, "'priority': 6");
  floor.place("bin", "b", {2, 0}).settle().put("a", "s", 10).put("a", "t", 29).frames(1);
  EXPECT_EQ(floor.held("s", "a"), 0);
  EXPECT_EQ(floor.held("t", "a"), 27);
}
