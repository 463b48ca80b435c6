// Belts and splitters.
#include "model/networks/advice.hpp"
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"

namespace {

/// A dock of `kind` whose belt ends at the given cell.
void feed(TestFloor& floor, const std::string& kind, Cell dock, Side facing, int tiles) {
  Cell end = dock;
  for (int tile = 0; tile < tiles; ++tile) end = beside(end, facing);
  const std::string turned = "'facing': '" + std::string{word(facing)} + "'";
  floor.supply(kind).place("dock", kind + "-dock", dock, turned + ", 'kinds': ['" + kind + "']");
  floor.belt({beside(dock, facing), end}, turned);
}

}  // namespace

TEST(belt_run, continues_the_oldest_side_feeder_and_the_other_merges) {
  TestFloor floor;
  floor.belt({{0, 1}}, "'facing': 'north'")
      .belt({{0, -1}}, "'facing': 'south'")
      .belt({{0, 0}, {5, 0}})
      .settle();
  floor.put("a", {0, 1}, "'offset_cm': 100").frames(1);
  EXPECT_EQ(floor["/stacks/0/offset_cm"], 4);
  floor.wait(10).put("b", {0, -1}, "'offset_cm': 100").frames(1);
  EXPECT_EQ(floor["/stacks/0/offset_cm"], 54);
}

TEST(belt_run, continues_the_feeder_whose_run_is_oldest_however_new_its_last_tile) {
  TestFloor floor;
  floor.belt({{0, 5}, {0, 2}})
      .belt({{0, -1}}, "'facing': 'south'")
      .belt({{0, 1}}, "'facing': 'north'")
      .belt({{0, 0}, {5, 0}})
      .settle();
  EXPECT_EQ(floor.put("a", {0, 1}, "'offset_cm': 100").frames(1)["/stacks/0/offset_cm"], 4);
  // Cut off from its old tiles, it is the newer run, and merges at the centre.
  floor.wait(10).remove(Cell{0, 2}).settle();
  EXPECT_EQ(floor.put("b", {0, 1}, "'offset_cm': 100").frames(1)["/stacks/0/offset_cm"], 54);
}

TEST(belt_run, a_feeder_that_comes_round_from_the_tile_is_not_as_old_as_that_tile) {
  TestFloor floor;
  floor.belt({{0, 0}})
      .belt({{0, -1}}, "'facing': 'south'")
      .belt({{1, 0}, {1, 1}, {0, 1}}, "'facing': 'north'")
      .settle();
  EXPECT_EQ(floor.put("a", {0, -1}, "'offset_cm': 100").frames(1)["/stacks/0/offset_cm"], 4);
}

TEST(belt_run, does_not_link_head_on) {
  TestFloor floor;
  floor.belt({{0, 0}}).belt({{1, 0}}, "'facing': 'west'").put("a", {0, 0}).wait(3);
  EXPECT_EQ(floor.json("/stacks/0"),
            "{'kind': 'a', 'on': 'belt', 'at': [0, 0], 'level': 0, 'offset_cm': 100}");
}

TEST(belt_underpass, touches_nothing_above_it) {
  TestFloor floor;
  floor.belt({{0, 0}, {4, 0}}, "'under': [[1, 0], [2, 0]]")
      .belt({{2, 0}})
      .place("void", "above", {1, 0});
  floor.put("a", {0, 0}).put("b", {2, 0}).wait(1);
  EXPECT_EQ(floor["/stacks/0/level"], -1);
  floor.wait(9);
  EXPECT_EQ(floor.json("/stacks/0/at") + floor.json("/stacks/1/at"), "[2, 0][4, 0]");
}

TEST(belt_underpass, can_be_mended_a_tile_at_a_time) {
  TestFloor floor;
  floor.belt({{0, 0}, {2, 0}}, "'under': [[1, 0]]")
      .command("'do': 'remove', 'at': [1, 0], 'level': -1");
  EXPECT_EQ(floor.put("a", {0, 0}).wait(3).json("/stacks/0/at"), "[0, 0]");
  EXPECT_EQ(floor.belt({{1, 0}}, "'under': [[1, 0]]").wait(3).json("/stacks/0/at"), "[2, 0]");
}

TEST(belt_underpass, passes_beneath_the_ramp_of_another_carrier) {
  TestFloor floor;
  floor.pipe({{2, 0}, {1, 0}}, "'under': [[1, 0]]")
      .command("'do': 'remove', 'at': [1, 0], 'level': -1");
  floor.belt({{0, 0}, {4, 0}}, "'under': [[1, 0], [2, 0], [3, 0]]").put("a", {0, 0});
  EXPECT_EQ(floor.wait(5).json("/stacks/0/at"), "[4, 0]");
}

TEST(belt_oldest_first, gives_the_last_room_to_the_run_with_the_oldest_tile) {
  expect_met(R"({
    'rules': {'space': 1},
    'catalogue': {'kinds': {'a': 'solid', 'b': 'solid'}, 'types': {'bin': {
      'processes': {'store': 1}, 'runs': false,
      'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'},
                {'type': 'belt', 'flow': 'in', 'side': 'east'}]}}},
    'script': [
      {'do': 'place', 'type': 'bin', 'name': 'bin', 'at': [0, 0]},
      {'do': 'lay', 'carrier': 'belt', 'path': [[2, 0]], 'facing': 'west'},
      {'do': 'lay', 'carrier': 'belt', 'path': [[-1, 0]]},
      {'do': 'lay', 'carrier': 'belt', 'path': [[1, 0]], 'facing': 'west'},
      {'do': 'step', 'frames': 3},
      {'do': 'put', 'kind': 'a', 'at': [-1, 0], 'offset_cm': 100},
      {'do': 'put', 'kind': 'b', 'at': [1, 0], 'offset_cm': 97},
      {'do': 'step', 'frames': 1},
      {'do': 'expect', 'path': '/machines/bin/held', 'equals': {'b': 1}}]})");
}

TEST(belt_order, the_oldest_run_gets_the_last_component) {
  TestFloor floor;
  floor.place("hub", "h", {0, 0})
      .belt({{0, 1}}, "'facing': 'south'")
      .belt({{1, 0}})
      .settle()
      .put("a", "h")
      .frames(1);
  EXPECT_EQ(floor.json("/stacks/0/at"), "[0, 1]");
}

TEST(belt_advance, queues_stacks_a_spacing_apart_across_sections) {
  TestFloor floor{"'section_tiles': 1"};
  feed(floor, "a", {0, 0}, Side::east, 3);
  floor.wait(10);
  EXPECT_EQ(floor["/totals/a/carried"], 6);
  EXPECT_EQ(floor["/stacks/3/offset_cm"], 80);
  EXPECT_EQ(floor["/stacks/4/offset_cm"], 40);
}

TEST(belt_ring, turns_when_full_and_takes_merges_across_its_seam) {
  TestFloor floor{"'stack_radius_cm': 50"};
  floor.belt({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, "'facing': 'north'");
  feed(floor, "a", {0, -3}, Side::south, 2);
  floor.wait(60);
  const std::string before = floor.json("/stacks");
  EXPECT_EQ(floor["/totals/a/carried"], 7);
  EXPECT_NE(floor.frames(1).json("/stacks"), before);
}

TEST(belt_deliver, waits_at_the_port_for_room) {
  TestFloor floor;
  feed(floor, "a", {0, 0}, Side::east, 2);
  EXPECT_EQ(floor.place("bin", "b", {3, 0}).wait(20).held("b", "a"), 12);
  EXPECT_EQ(floor["/stacks/3/offset_cm"], 100);
}

TEST(belt_merge, lets_the_oldest_run_in_first) {
  TestFloor floor;
  floor.belt({{0, 0}, {5, 0}})
      .belt({{2, 1}}, "'facing': 'north'")
      .belt({{2, -1}}, "'facing': 'south'")
      .settle();
  floor.put("a", {2, -1}, "'offset_cm': 100").put("b", {2, 1}, "'offset_cm': 100").frames(1);
  EXPECT_EQ(floor.json("/stacks/1/kind") + floor.json("/stacks/1/at"), "'b'[2, 0]");
}

TEST(belt_merge, waits_for_a_stack_that_is_coming_up_behind) {
  TestFloor floor;
  floor.belt({{0, 0}, {3, 0}}).belt({{1, 1}}, "'facing': 'north'").settle();
  floor.put("a", {1, 0}, "'offset_cm': 20").put("b", {1, 1}, "'offset_cm': 100");
  EXPECT_EQ(floor.frames(22).json("/stacks/1/at"), "[1, 1]");
  EXPECT_EQ(floor.frames(1).json("/stacks/0/kind"), "'b'");
  EXPECT_EQ(floor["/stacks/0/offset_cm"], 52);
}

TEST(belt_merge, a_run_can_merge_into_itself) {
  TestFloor floor;
  floor.belt({{0, 0}, {3, 0}, {3, 1}, {2, 1}}, "'facing': 'north'").put("a", {0, 0}).wait(30);
  EXPECT_GE(floor["/stacks/0/at/0"], 2);
  EXPECT_NE(floor.gain("/stacks/0/offset_cm", 0.1), 0);
}

TEST(belt_load, takes_from_the_oldest_loader_whether_port_or_splitter) {
  TestFloor floor;
  floor.supply("b")
      .place("dock", "old", {1, -1}, "'facing': 'south', 'kinds': ['b']")
      .place("splitter", "s", {0, 0});
  feed(floor, "a", {-2, 0}, Side::east, 1);
  floor.belt({{1, 0}, {3, 0}}).place("void", "v", {4, 0}).wait(20);
  EXPECT_EQ(floor.consumed("v", "a"), 0);
  EXPECT_GT(floor.consumed("v", "b"), 30);
}

TEST(belt_flip, mirrors_the_stacks_and_twice_is_no_change) {
  TestFloor floor;
  floor.belt({{0, 0}, {2, 0}}, "'facing': 'north'")
      .place("void", "v", {2, -1}, "'facing': 'north'");
  // It is mirrored to 90 by the rebuild, and then has that frame's travel.
  floor.put("a", {1, 0}, "'offset_cm': 10").flip({0, 0});
  EXPECT_EQ(floor.frames(2)["/stacks/0/offset_cm"], 94);
  EXPECT_EQ(floor.wait(3).json("/stacks/0/at"), "[0, 0]");
  EXPECT_EQ(floor.flip({2, 0}).wait(3).consumed("v", "a"), 1);
}

TEST(belt_flip, is_a_request_so_the_run_moves_as_before_until_the_rebuild) {
  TestFloor floor;
  floor.belt({{0, 0}, {2, 0}}).settle().put("a", {1, 0}, "'offset_cm': 10");
  EXPECT_EQ(floor.flip({0, 0})["/stacks/0/offset_cm"], 10);
  EXPECT_EQ(floor.frames(1)["/stacks/0/offset_cm"], 14);
  EXPECT_EQ(floor.frames(1)["/stacks/0/offset_cm"], 90);
}

TEST(belt_flip, is_kept_by_a_reload_and_goes_with_its_tile) {
  TestFloor floor;
  floor.belt({{0, 0}, {3, 0}}).settle().flip({0, 0}).command("'do': 'reload'");
  EXPECT_EQ(floor.put("a", {1, 0}).wait(3).json("/stacks/0/at"), "[0, 0]");
  floor.flip({3, 0}).remove(Cell{3, 0}).belt({{3, 0}}, "'facing': 'west'");
  EXPECT_EQ(floor.wait(5).json("/stacks/0/at"), "[0, 0]");
}

TEST(belt_flip_tiles, never_cut_or_join_a_rail_network) {
  TestFloor floor;
  // A spur that is flipped to lead away from its join, and then the trunk, twice.
  floor.rail({{0, 0}, {4, 0}}).rail({{2, 2}, {2, 1}}).rail({{9, 0}, {9, 1}}).rail({{9, 3}, {9, 2}});
  const std::string before = floor.settle().json("/networks");
  EXPECT_EQ(floor["/networks/0/tiles"], 7);
  EXPECT_EQ(floor["/networks/1/tiles"], 4);
  for (const Cell tile : {Cell{2, 2}, Cell{0, 0}, Cell{4, 0}, Cell{9, 0}, Cell{9, 3}})
    EXPECT_EQ(floor.flip(tile).frames(2).json("/networks"), before);
}

TEST(belt_flip_tiles, keep_a_rail_connected_by_an_end_that_it_no_longer_uses) {
  TestFloor floor;
  // The corner is laid from the west, fed from the north, and flipped to face north.
  floor.rail({{-1, 0}}, "'facing': 'north'").rail({{0, 0}}).rail({{0, -1}}, "'facing': 'south'");
  EXPECT_EQ(floor.settle()["/networks/0/tiles"], 3);
  EXPECT_EQ(floor.flip({0, 0}).settle()["/networks/0/tiles"], 3);
}

TEST(section_cut, keeps_a_stack_on_a_boundary_and_the_links_that_remain) {
  TestFloor floor{"'section_tiles': 2"};
  floor.belt({{0, 0}, {5, 0}}).place("void", "v", {6, 0}).settle();
  floor.put("a", {2, 0}, "'offset_cm': 0")
      .put("b", {5, 0}, "'offset_cm': 99")
      .remove(Cell{1, 0})
      .frames(1);
  EXPECT_EQ(floor["/stacks/0/offset_cm"], 4);
  EXPECT_EQ(floor.held("v", "b"), 1);
}

TEST(splitter_sides, a_port_that_faces_one_needs_no_belt) {
  TestFloor floor;
  floor.supply("a").place("dock", "d", {0, 0}).place("splitter", "s", {1, 0});
  floor.place("void", "beside", {1, 1}, "'facing': 'south'").wait(5);
  EXPECT_EQ(floor.gain("/machines/beside/consumed/a", 10), 20);
}

TEST(splitter_touching, gives_to_one_that_is_further_from_an_input_in_its_turn) {
  TestFloor floor;
  floor.supply("a")
      .place("dock", "d", {0, 0})
      .place("splitter", "t", {2, 0})
      .place("splitter", "s", {1, 0});
  floor.place("void", "beyond", {3, 0})
      .place("void", "beside", {1, 1}, "'facing': 'south'")
      .wait(5);
  EXPECT_EQ(floor.gain("/machines/beyond/consumed/a", 10), 10);
  EXPECT_EQ(floor.gain("/machines/beside/consumed/a", 10), 10);
}

TEST(splitter_touching, takes_in_turn_from_two_that_are_nearer) {
  TestFloor floor;
  feed(floor, "a", {-3, 0}, Side::east, 1);
  feed(floor, "b", {3, 0}, Side::west, 1);
  floor.place("splitter", "s", {-1, 0})
      .place("splitter", "t", {1, 0})
      .place("splitter", "u", {0, 0});
  floor.place("void", "v", {0, 1}, "'facing': 'south'").wait(10);
  EXPECT_EQ(floor.gain("/machines/v/consumed/a", 10), 10);
  EXPECT_EQ(floor.gain("/machines/v/consumed/b", 10), 10);
}

TEST(splitter_touching, passes_nothing_between_two_that_are_as_far_and_a_note_says_so) {
  TestFloor floor;
  feed(floor, "a", {-2, 0}, Side::east, 1);
  floor.place("splitter", "s", {0, 0}).place("splitter", "t", {1, 0}).place("void", "v", {2, 0});
  const auto notes = [&] {
    return networks::advise(floor.floor().world(), floor.floor().setup()).unlinked_splitters;
  };
  floor.belt({{1, 1}}, "'facing': 'north'").wait(5);
  EXPECT_EQ(floor.consumed("v", "a"), 0);
  EXPECT_THAT(notes(), testing::ElementsAre(R"("s" and "t")"));
  EXPECT_GT(floor.remove(Cell{1, 1}).wait(5).consumed("v", "a"), 0);
  EXPECT_TRUE(notes().empty());
}

TEST(splitter_take, shares_evenly_between_a_belt_and_a_port) {
  TestFloor floor;
  feed(floor, "a", {-3, 0}, Side::east, 2);
  floor.supply("b")
      .place("dock", "d", {0, -1}, "'facing': 'south', 'kinds': ['b']")
      .place("splitter", "s", {0, 0});
  floor.place("void", "v", {1, 0}).wait(10);
  EXPECT_EQ(floor.gain("/machines/v/consumed/a", 30), 30);
  EXPECT_EQ(floor.gain("/machines/v/consumed/b", 30), 30);
}

TEST(splitter_give, balances_three_ways_with_a_loop_back) {
  // Two splitters make four equal parts, and one part goes round again.
  TestFloor floor;
  floor.supply("a", 60)
      .place("dock", "d", {-2, 0})
      .belt({{-1, 0}})
      .place("splitter", "first", {0, 0});
  floor.belt({{1, 0}, {2, 0}})
      .place("splitter", "east", {3, 0})
      .belt({{0, 1}, {0, 2}})
      .place("splitter", "south", {0, 3});
  floor.place("void", "v1", {4, 0})
      .place("void", "v2", {1, 3})
      .place("void", "v3", {0, 4}, "'facing': 'south'");
  floor.belt({{3, -1}, {3, -2}, {0, -2}, {0, -1}}).wait(30);
  for (const std::string name : {"v1", "v2", "v3"})
    EXPECT_NEAR(floor.gain("/machines/" + name + "/consumed/a", 120), 40, 1);
}

TEST(splitter_priority, lets_the_other_sides_share_the_overflow) {
  TestFloor floor;
  feed(floor, "a", {-2, 0}, Side::east, 1);
  floor.place("splitter", "s", {0, 0}, "'priority_side': 'east'").place("sink", "main", {1, 0});
  floor.place("void", "n", {0, -1}, "'facing': 'north'")
      .place("void", "s2", {0, 1}, "'facing': 'south'")
      .wait(30);
  EXPECT_EQ(floor.gain("/machines/main/consumed/a", 60), 60);
  EXPECT_EQ(floor.gain("/machines/n/consumed/a", 60), 30);
}
TEST(splitter_priority, takes_every_stack_while_it_has_room) {
  TestFloor floor;
  floor.supply("a", 60)
      .place("dock", "d", {0, 0})
      .place("splitter", "s", {1, 0}, "'priority_side': 'south'");
  floor.place("void", "east", {2, 0}).place("void", "south", {1, 1}, "'facing': 'south'").wait(5.5);
  EXPECT_EQ(floor.consumed("south", "a"), 4);
  EXPECT_EQ(floor.consumed("east", "a"), 0);
}
