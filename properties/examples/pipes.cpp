// Pipes, and the identity of networks.
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"

namespace {

reference::NetworkId network_at(const TestFloor& floor, Cell cell) {
  const reference::World& world = floor.floor().world();
  return *world
              .read<reference::TileLinks>()[*world.read<reference::Grid>().find<reference::TileId>(
                  {cell})]
              .network;
}

}  // namespace

TEST(pipe_link, joins_neighbours_on_a_level_and_not_across_an_underpass) {
  TestFloor floor;
  floor.pipe({{0, 0}, {2, 0}}, "'under': [[1, 0]]").pipe({{1, 0}}).pipe({{0, 1}}).settle();
  EXPECT_EQ(floor["/networks/0/tiles"], 4);
  EXPECT_EQ(floor["/networks/1/tiles"], 1);
}

TEST(pipe_fluid, is_the_one_that_is_given_and_taken_by_name) {
  TestFloor floor;
  floor.supply("water")
      .supply("oil")
      .place("well", "w", {0, 0})
      .pipe({{1, 0}})
      .place("freezer", "f", {2, 0})
      .wait(1);
  EXPECT_EQ(floor.json("/networks/0/fluid"), "'water'");
  EXPECT_EQ(floor.set("w", "'kinds': ['oil']").settle().json("/networks/0/fluid"), "null");
}

TEST(pipe_fluid, is_named_by_a_setting_while_its_stock_takes_nothing) {
  TestFloor floor;
  floor.supply("water").supply("oil").place("well", "w", {0, 0}).pipe({{1, 0}});
  floor.place("gulp", "g", {2, 0}, "'kinds': ['oil'], 'recipes': []").wait(1);
  EXPECT_EQ(floor.json("/networks/0/fluid"), "'oil'");
  EXPECT_EQ(floor.held("g", "oil"), 0);
}

TEST(pipe_mixed, stops_the_flow) {
  TestFloor floor;
  floor.supply("water")
      .supply("oil")
      .place("well", "w", {0, 0})
      .pipe({{1, 0}})
      .place("gulp", "g", {2, 0})
      .wait(2);
  EXPECT_EQ(floor.json("/networks/0/fluid") + floor.json("/machines/g/consumed"), "'mixed'{}");
}

TEST(pipe_tank, passes_on_what_is_taken_by_name) {
  TestFloor floor;
  floor.supply("water")
      .place("well", "w", {0, 0})
      .pipe({{1, 0}})
      .place("tank", "t", {2, 0})
      .pipe({{3, 0}});
  EXPECT_EQ(floor.place("freezer", "f", {4, 0}).wait(5).held("f", "z"), 2);
}

TEST(pipe_flow, serves_the_higher_priority_first_up_to_the_rate) {
  TestFloor floor{"'pipe_units_per_second': 3"};
  floor.supply("water")
      .place("well", "w", {0, 0})
      .pipe({{1, 0}, {1, 1}})
      .place("gulp", "low", {2, 0});
  floor.place("drain", "high", {2, 1}, "'priority': 19").wait(20);
  EXPECT_EQ(floor.gain("/machines/high/consumed/water", 10), 10);
  EXPECT_EQ(floor.gain("/machines/low/consumed/water", 10), 20);
}

TEST(pipe_flow, crosses_a_cut_for_one_frame) {
  TestFloor floor{"'ticks_per_second': 20"};
  floor.supply("water")
      .place("well", "w", {0, 0})
      .pipe({{1, 0}, {3, 0}})
      .place("tank", "t", {4, 0})
      .frames(5);
  const double before = floor.held("t", "water");
  EXPECT_EQ(floor.remove(Cell{2, 0}).wait(1).held("t", "water"), before + 1);
}

TEST(network_spawn, starts_work_on_the_frame_after_the_rebuild) {
  TestFloor floor{"'ticks_per_second': 20"};
  floor.supply("water")
      .place("well", "w", {0, 0})
      .place("tank", "t", {2, 0})
      .wait(1)
      .pipe({{1, 0}});
  EXPECT_EQ(floor.frames(1).json("/networks"), "[]");
  EXPECT_EQ(floor.frames(1).held("t", "water"), 0);
  EXPECT_EQ(floor.frames(1).held("t", "water"), 1);
}

TEST(network_keep, follows_the_oldest_survivor_through_a_cut_and_a_join_in_one_frame) {
  TestFloor floor;
  floor.pipe({{0, 0}, {3, 0}}).pipe({{5, 0}}).settle();
  const auto older = network_at(floor, {0, 0});
  const auto younger = network_at(floor, {5, 0});
  floor.remove(Cell{0, 0}).remove(Cell{2, 0}).pipe({{4, 0}}).settle();
  EXPECT_EQ(network_at(floor, {1, 0}), older);
  EXPECT_EQ(network_at(floor, {3, 0}), younger);
}

TEST(network_destroy, takes_the_younger_of_two_that_join) {
  TestFloor floor;
  floor.rail({{2, 0}}).rail({{0, 0}}).settle();
  const auto older = network_at(floor, {2, 0});
  EXPECT_EQ(floor.rail({{1, 0}}).settle().json("/networks"),
            "[{'carrier': 'rail', 'oldest': 1, 'tiles': 3, 'fluid': null}]");
  EXPECT_EQ(network_at(floor, {0, 0}), older);
}

TEST(pipe_tank, gives_what_it_holds_whatever_its_setting) {
  TestFloor floor;
  floor.place("tank", "t", {0, 0}).put("water", "t", 5).set("t", "'kinds': ['oil']").pipe({{1, 0}});
  EXPECT_EQ(floor.place("gulp", "g", {2, 0}, "'kinds': ['water']").wait(2).consumed("g", "water"),
            5);
}

TEST(pipe_tank, gives_what_it_names_even_while_it_does_not_take) {
  expect_met(R"({'catalogue': {'kinds': {'water': 'fluid'}, 'types': {'cistern': {
      'processes': {'supply': 1, 'store': 1}, 'runs': false, 'ports': [{'type': 'pipe', 'flow': 'out', 'side': 'east'}]}}},
    'script': [{'do': 'place', 'type': 'cistern', 'at': [0, 0], 'kinds': ['water'], 'recipes': ['r-supply']},
               {'do': 'lay', 'carrier': 'pipe', 'path': [[1, 0]]}, {'do': 'step', 'frames': 3},
               {'do': 'expect', 'path': '/networks/0/fluid', 'equals': 'water'}]})");
}
