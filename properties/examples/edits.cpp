// Edits, frames and the rebuild.
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"

TEST(edit_place, names_a_machine_by_its_type_and_serial) {
  TestFloor floor;
  floor.pipe({{0, 0}, {1, 0}}).command("'do': 'place', 'type': 'sink', 'at': [5, 5]");
  EXPECT_EQ(floor.json("/machines/sink#3/at"), "[5, 5]");
}

TEST(edit_lay, stamps_serials_in_path_order) {
  EXPECT_EQ(TestFloor{}.pipe({{5, 0}, {0, 0}}).remove(Cell{4, 0}).settle()["/networks/1/oldest"],
            3);
}

TEST(edit_remove, drops_only_the_stacks_over_the_tile) {
  TestFloor floor;
  floor.belt({{0, 0}, {2, 0}})
      .put("a", {0, 0})
      .put("b", {1, 0})
      .put("c", {2, 0})
      .remove(Cell{1, 0})
      .wait(2);
  EXPECT_EQ(floor.json("/piles"), "[{'kind': 'b', 'count': 1, 'at': [1, 0]}]");
}

TEST(edit_put, acts_before_any_rebuild_and_keeps_the_spacing_round_a_corner) {
  TestFloor floor;
  EXPECT_EQ(floor.place("oven", "m", {5, 5}).put("a", "m", 2).held("m", "a"), 2);
  floor.belt({{0, 0}, {1, 0}, {1, 1}}).put("a", {1, 0}, "'offset_cm': 70");
  EXPECT_EQ(floor.attempt("'do': 'put', 'kind': 'a', 'at': [1, 1], 'offset_cm': 29.9"), "no-room");
  EXPECT_EQ(floor.attempt("'do': 'put', 'kind': 'a', 'at': [1, 1], 'offset_cm': 30"), "");
}

TEST(edit_clear, drops_nothing_and_counts_all_as_lost) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0})
      .belt({{1, 0}, {5, 0}})
      .put("a", "s", 9)
      .put("a", {0, 3})
      .bot("b", {2, 2})
      .wait(1);
  floor.command("'do': 'clear'").settle();
  EXPECT_EQ(floor["/totals/a/lost"], 10);
  EXPECT_EQ(floor.json("/machines") + floor.json("/piles") + floor.json("/bots"), "{}[]{}");
}

TEST(edit_reload, keeps_serials_directions_and_a_setting_that_was_only_requested) {
  TestFloor floor;
  floor.supply("a")
      .supply("b")
      .place("dock", "d", {0, 0})
      .rail({{3, 0}, {1, 0}})
      .flip({1, 0})
      .place("void", "v", {4, 0});
  floor.wait(1).set("v", "'kinds': ['b']").command("'do': 'reload'");
  EXPECT_EQ(floor.json("/machines/d/held"), "{}");
  EXPECT_EQ(floor.wait(5)["/networks/0/oldest"], 2);
  EXPECT_GT(floor.consumed("v", "b"), 0);
}

TEST(edit_refuse, gives_a_stable_code_and_changes_nothing) {
  TestFloor floor;
  floor.place("oven", "m", {0, 0})
      .belt({{2, 0}})
      .pipe({{4, 0}})
      .rail({{6, 0}, {7, 0}})
      .rail({{6, 0}, {6, 1}});
  const std::vector<std::pair<std::string, std::string>> refused{
      {"'do': 'lay', 'carrier': 'belt', 'path': [[2, -3], [2, 3]]", "occupied"},
      {"'do': 'lay', 'carrier': 'belt', 'path': [[9, 9], [11, 9], [9, 9]]", "occupied"},
      {"'do': 'lay', 'carrier': 'belt', 'path': [[9, 9], [10, 10]]", "bad-path"},
      {"'do': 'lay', 'carrier': 'belt', 'path': [[9, 9]], 'under': [[8, 8]]", "bad-path"},
      {"'do': 'lay', 'carrier': 'belt', 'path': []", "bad-path"},
      {"'do': 'lay', 'carrier': 'pipe', 'path': [[-1e6, -1e6], [1e6, -1e6], [1e6, 1e6], [0, 1e6]]",
       "too-large"},
      {"'do': 'place', 'type': 'mixer', 'at': [-2, -1]", "occupied"},
      {"'do': 'place', 'type': 'oven', 'at': [9, 9], 'sweep': true", "bad-setting"},
      {"'do': 'set', 'name': 'm', 'priority': 3, 'recipes': ['ra']", "bad-setting"},
      {"'do': 'set', 'name': 'm', 'kinds': ['a']", "bad-setting"},
      {"'do': 'set', 'name': 'm', 'priority_side': 'east'", "bad-setting"},
      {"'do': 'set', 'name': 'n'", "unknown-name"},
      {"'do': 'remove', 'at': [2, 0], 'level': -1", "nothing-there"},
      {"'do': 'flip', 'at': [4, 0]", "not-a-run"},
      {"'do': 'flip', 'at': [6, 0]", "not-a-run"},
      {"'do': 'put', 'kind': 'water', 'at': [9, 9]", "wrong-form"},
      {"'do': 'put', 'kind': 'a', 'count': 2, 'at': [2, 0]", "bad-count"},
      {"'do': 'put', 'kind': 'a', 'count': 0.5, 'in': 'm'", "bad-count"},
      {"'do': 'put', 'kind': 'a', 'at': [7, 0]", "occupied"},
      {"'do': 'put', 'kind': 'b', 'in': 'm'", "no-room"},
  };
  for (const auto& [command, code] : refused) {
    const reference::World before = floor.floor().world();
    EXPECT_EQ(floor.attempt(command), code) << command;
    EXPECT_TRUE(before == floor.floor().world()) << command;
  }
}

TEST(settings_request, takes_effect_in_the_next_frame_on_the_old_shares) {
  TestFloor floor;
  floor.place("oven", "m", {0, 0}).settle().put("a", "m").set("m", "'recipes': []").frames(1);
  EXPECT_EQ(floor.json("/machines/m/run") + floor.json("/machines/m/shares/melt/takes"),
            "null{'a': 2}");
}

TEST(topology_dirty, is_a_frame_late_unless_the_simulator_is_followed) {
  const std::string share = "/machines/m/shares/melt/takes/a";
  EXPECT_EQ(TestFloor{}.place("oven", "m", {0, 0}).frames(1)[share], 0);
  EXPECT_EQ(TestFloor{}.place("oven", "m", {0, 0}).frames(2)[share], 2);
  EXPECT_EQ(TestFloor{"'dirty_tag': 'same_frame'"}.place("oven", "m", {0, 0}).frames(1)[share], 2);
}

TEST(frame_flush, loses_an_edit_only_if_removal_wins_and_settings_run_after_topology) {
  const auto toggle_twice = [](const std::string& flush, const std::string& order) {
    TestFloor floor{"'tag_flush': '" + flush + "'"};
    floor.place("oven", "m", {0, 0}).frames(1).set("m", "'recipes': []");
    floor.command("'do': 'step', 'frames': 5, 'order': [" + order + "]");
  };
  EXPECT_EQ(error_of([&] { toggle_twice("remove_wins", ""); }), "");
  EXPECT_EQ(error_of([&] { toggle_twice("add_wins", "'topology', 'settings'"); }), "");
  EXPECT_THAT(error_of([&] { toggle_twice("remove_wins", "'topology', 'settings'"); }),
              HasSubstr("law/shares"));
}

TEST(topology_rebuild, happens_once_for_all_the_edits_before_a_frame) {
  TestFloor floor;
  floor.pipe({{0, 0}}).pipe({{2, 0}}).pipe({{1, 0}}).frames(2);
  EXPECT_EQ(floor["/networks/0/tiles"], 3);
  EXPECT_TRUE(is_settled(floor.floor().world()));
}

TEST(topology_index, is_reused_after_a_rebuild) {
  TestFloor floor;
  for (int round = 0; round < 5; ++round) floor.place("oven", "m", {0, 0}).settle().remove("m");
  EXPECT_EQ(floor.floor().world().read<reference::Indexes>().capacity(), 1);
}

TEST(topology_stale_link, does_not_find_a_machine_built_in_the_same_place) {
  TestFloor floor;
  floor.place("storage", "s", {0, 0}).place("bin", "old", {1, 0}).settle();
  floor.remove("old").place("bin", "new", {1, 0}).put("a", "s");
  EXPECT_EQ(floor.frames(1).held("new", "a"), 0);
  EXPECT_EQ(floor.frames(1).held("new", "a"), 1);
}

TEST(frame_clock, never_adds_up_rounding) {
  TestFloor floor{"'ticks_per_second': 7, 'belt_cm_per_second': 100"};
  floor.belt({{0, 0}, {30, 0}}).wait(1).put("a", {0, 0}).wait(10);
  floor.command("'do': 'step', 'frame_seconds': [0.013, 0, 0.387, 0.6]");
  EXPECT_EQ(floor.json("/stacks/0/at") + floor.json("/stacks/0/offset_cm"), "[11, 0]50");
}

TEST(frame_split, keeps_the_rate_through_a_long_hitch) {
  TestFloor floor;
  floor.supply("a")
      .place("dock", "d", {0, 0})
      .belt({{1, 0}, {3, 0}})
      .place("void", "v", {4, 0})
      .wait(5);
  const double before = floor.consumed("v", "a");
  EXPECT_NEAR(floor.command("'do': 'step', 'frame_seconds': [30]").consumed("v", "a") - before, 60,
              1);
  EXPECT_EQ(floor["/frame"], 151);
}

TEST(floor_component, is_one_to_a_stack_and_fluid_is_never_outside_a_machine) {
  TestFloor floor;
  floor.belt({{0, 0}});
  EXPECT_EQ(floor.attempt("'do': 'put', 'kind': 'a', 'count': 2, 'at': [0, 0]"), "bad-count");
  EXPECT_EQ(floor.attempt("'do': 'put', 'kind': 'water', 'at': [0, 1]"), "wrong-form");
  EXPECT_EQ(floor.put("a", {0, 1}, "'count': 2").frames(1)["/piles/0/count"], 2);
}

TEST(floor_rules, give_belts_and_splitters_one_speed) {
  TestFloor floor{"'belt_cm_per_second': 60"};
  floor.belt({{0, 0}}).place("splitter", "s", {1, 0}).belt({{2, 0}}).settle();
  floor.put("a", {0, 0}, "'offset_cm': 0").wait(4);
  EXPECT_EQ(floor.json("/stacks/0/at") + floor.json("/stacks/0/offset_cm"), "[2, 0]40");
}

TEST(floor_age, comes_from_one_counter_that_never_goes_back) {
  TestFloor floor;
  floor.place("wall", "w", {0, 1}).belt({{0, 2}, {1, 2}}).remove("w").bot("b", {5, 5});
  EXPECT_EQ(floor.pipe({{0, 0}}).settle()["/networks/0/oldest"], 4);
}

TEST(frame_chain, gives_to_a_port_then_a_rail_then_a_belt_then_a_bot) {
  TestFloor floor;
  floor.place("hub", "h", {0, 0}).place("bin", "port", {1, 0}, "'kinds': ['a']");
  floor.rail({{0, 1}}, "'facing': 'south'")
      .place("bin", "rail", {0, 2}, "'facing': 'south', 'bots': false, 'kinds': ['a', 'b']");
  floor.belt({{0, -1}}, "'facing': 'north'");
  floor.place("bin", "bot", {4, 4}, "'priority': 1, 'kinds': ['a', 'b', 'c']")
      .bot("b", {3, 3})
      .settle();
  EXPECT_EQ(floor.put("a", "h").frames(1).held("port", "a"), 1);
  EXPECT_EQ(floor.put("b", "h").frames(1)["/machines/rail/inbound/b"], 1);
  EXPECT_EQ(floor.put("c", "h", 2).frames(1).json("/stacks/0/on"), "'belt'");
  EXPECT_EQ(floor["/machines/bot/inbound/c"], 1);
}

TEST(topology_dirty, is_not_set_by_a_bot_and_is_lost_in_a_reload) {
  TestFloor floor;
  floor.belt({{0, 0}}).settle().bot("b", {0, 1}).frames(1);
  EXPECT_EQ(floor.belt({{0, 2}}).put("a", {0, 2}).frames(1)["/stacks/0/offset_cm"], 50);
  floor.command("'do': 'reload'").put("a", {0, 2});
  EXPECT_EQ(floor.frames(1)["/stacks/0/offset_cm"], 50);
  EXPECT_EQ(floor.frames(1)["/stacks/0/offset_cm"], 54);
}
