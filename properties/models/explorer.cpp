// The model checker: it loses no state, finds what is there, and says when it has not finished.
#include "fuzz/generators/floors.hpp"
#include "model/explore/floors/exploration.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "reference/state/packing.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"
#include "spec/format/state_json.hpp"

namespace {

reference::Floor after_script(const FloorFile& file) {
  reference::Floor floor{file.catalogue, file.rules};
  play(file, floor);
  return floor;
}

/// A dock, a belt and a sink, with this `explore` section.
std::string line_with(const Scratch& folder, const std::string& exploration,
                      const std::string& rate = "45") {
  return folder.write(
      "line.floor.json",
      "{'catalogue': {'kinds': {'ore': 'solid'}}, 'rules': {'ticks_per_second': 10}, 'script': ["
      "{'do': 'supply', 'kind': 'ore', 'per_minute': " +
          rate +
          "}, {'do': 'place', 'type': 'dock', 'at': [0, 0]},"
          "{'do': 'lay', 'carrier': 'belt', 'path': [[1, 0], [2, 0]]}, {'do': 'place', 'type': "
          "'sink', 'name': 'out', 'at': [3, 0]}],"
          "'explore': {" +
          exploration + "}}");
}

struct Search {
  int status = 0;
  Json report;

  /// The verdict of the check whose name starts so.
  std::string operator[](const std::string& check) const {
    for (const Json& row : report.find("checks")->items())
      if (row.find("name")->text().starts_with(check)) return row.find("verdict")->text();
    return "";
  }
  const Json& failure(std::size_t number = 0) const {
    return report.find("failures")->items().at(number);
  }
};

/// Also checks that each counterexample fails when it is replayed.
Search explore_floor(const Scratch& folder, const std::string& floor,
                     std::vector<std::string> flags = {}) {
  std::vector<std::string> arguments{"explore", floor, "--json", "--out", folder.path()};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Call result = call(arguments);
  Search search{result.status, result.json()};
  for (const Json& failure : search.report.find("failures")->items()) {
    std::vector<std::string> replay{"run", failure.find("floor")->text()};
    if (failure.find("replay")->text().starts_with("floorproof verify"))
      replay = {"verify", replay[1], "--skip", "theorems", "--out", folder.path()};
    if (!flags.empty() && flags[0] == "--plant") replay.insert(replay.end(), {flags[0], flags[1]});
    EXPECT_EQ(call(replay).status, 1) << one_line(failure);
  }
  return search;
}

}  // namespace

RC_GTEST_PROP(explorer, packing_loses_nothing_even_over_another_world, ()) {
  const reference::World world = after_script(*fuzz::floors({})).world();
  reference::World other = after_script(*fuzz::floors({})).world();
  for (const Fragment fragment : every<Fragment>()) {
    std::string bytes;
    std::string again;
    pack(world, fragment, bytes);
    unpack(other, fragment, bytes);
    pack(other, fragment, again);
    RC_ASSERT(bytes == again);
  }
  RC_ASSERT(!world.first_difference(other).has_value());
}

RC_GTEST_PROP(explorer, taking_time_out_of_each_state_changes_no_future, ()) {
  reference::Floor floor = after_script(*fuzz::floors({}));
  reference::Floor stripped = floor;
  explore::TimeAbstraction abstraction{floor.setup(), Exploration{}, Json{}};
  for (int frame = 0; frame < 100; ++frame) {
    abstraction.apply(stripped.world());
    std::ignore = floor.apply(Step{.frames = 1});
    std::ignore = stripped.apply(Step{.frames = 1});
  }
  abstraction.apply(floor.world());
  abstraction.apply(stripped.world());
  RC_ASSERT(!floor.world().first_difference(stripped.world()).has_value());
}

RC_GTEST_PROP(explorer, resumed_checks_raise_no_false_alarm, ()) {
  FloorFile file = *fuzz::floors({});
  while (file.explore.edits.size() < 3 && file.script.size() > 1) {
    Line line = file.script.back();
    file.script.pop_back();
    line.refused.reset();
    if (!std::holds_alternative<Step>(std::get<Command>(line.action)))
      file.explore.edits.push_back(line);
  }
  RC_ASSERT(explore::explore(file, {.states = 150}).findings.front().faults ==
            std::vector<std::string>{});
}

TEST(explorer, a_cycle_counts_only_if_nothing_on_it_ends_the_trouble) {
  using namespace explore;
  // a -> b -> c -> b by label 0, and c -> d -> c by labels 1 and 2.
  StateGraph graph{"a"};
  for (const auto& leaving : std::vector<std::vector<std::pair<const char*, int>>>{
           {{"b", 0}}, {{"c", 0}}, {{"b", 0}, {"d", 1}}, {{"c", 2}}}) {
    for (const auto& [to, label] : leaving) graph.add(to, {}, id_at<LabelId>(label));
    graph.advance_frontier();
  }
  ASSERT_TRUE(graph.is_complete());
  const Cycles cycles{graph};
  using enum Bearing;
  EXPECT_EQ(cycles.find({shows_it, ends_it, ends_it})->stem.size(), 1);
  EXPECT_EQ(cycles.find({ends_it, shows_it, lets_it_be})->stem.size(), 2);
  EXPECT_EQ(cycles.find({ends_it, shows_it, lets_it_be})->loop.size(), 2);
  EXPECT_FALSE(cycles.find({lets_it_be, shows_it, ends_it}));
}

TEST(explorer, gives_exact_rates_for_a_floor_with_no_choices) {
  const Scratch folder;
  const Search search = explore_floor(folder, line_with(folder, "", "37.5"));
  EXPECT_EQ(search.status, 0);
  EXPECT_TRUE(search.report.find("complete")->truth());
  const Json& steady = *search.report.find("steady_state");
  EXPECT_EQ(steady.find("kinds")->find("ore")->find("consumed")->find("exact")->text(), "75/2");
  EXPECT_EQ(steady.find("period_frames")->whole(), 16);
}

TEST(explorer, finds_the_starved_merge_and_the_jammed_belt) {
  const Scratch folder;
  const Search merge = explore_floor(folder, "examples/starved-merge.floor.json");
  EXPECT_EQ(merge["jams"], "fails");
  EXPECT_EQ(merge["eventually"], "fails");
  EXPECT_EQ(merge["starvation"], "holds");
  EXPECT_EQ(explore_floor(folder, "examples/jammed-belt.floor.json", {"--budget", "1"}).status, 0);
  const Search jam = explore_floor(folder, "examples/jammed-belt.floor.json");
  EXPECT_EQ(jam["jams"], "fails");
  EXPECT_EQ(jam["starvation"], "fails");
  EXPECT_EQ(jam["always"], "holds");
}

TEST(explorer, a_lasso_comes_back_to_its_mark_in_both_formats) {
  const Scratch folder;
  const Search search = explore_floor(folder, "examples/findings/storages-pass-by-belt.floor.json");
  FloorFile floor = read_floor(search.failure().find("floor")->text());
  const State after = after_script(floor).observe();
  floor.script.resize(floor.script.size() - 3, Line{});
  const State before = after_script(floor).observe();
  EXPECT_EQ(after.frame - before.frame, search.failure().find("loop_frames")->whole());
  EXPECT_TRUE(before.stacks == after.stacks && before.machines == after.machines);

  const Json trace = Document{"", read_file(search.failure().find("itf")->text())}.root();
  EXPECT_EQ(trace.find("loop")->whole(), before.frame);
  EXPECT_EQ(trace.find("states")->items().size(), after.frame);
  EXPECT_THAT(one_line(trace.find("states")->items().front()),
              HasSubstr(R"("held": {"#map": [["ore", {"#bigint": "1000000"}]]})"));
}

TEST(explorer, finds_a_ring_and_a_reservation_that_never_drains) {
  const Scratch folder;
  const std::string ring =
      "'budget': 2, 'edits': [{'do': 'lay', 'carrier': 'belt', 'path': [[0, 5], [1, 5], [1, 6], "
      "[0, 6]], 'facing': 'north'}, {'do': 'put', 'kind': 'ore', 'at': [0, 5]}]";
  EXPECT_THAT(one_line(explore_floor(folder, line_with(folder, ring, "60")).failure()),
              HasSubstr("goes round the ring"));
  EXPECT_EQ(explore_floor(folder, "examples/findings/rail-gridlock.floor.json")["reservations"],
            "fails");
}

TEST(explorer, conditions_mean_what_expect_means) {
  const Scratch folder;
  const auto verdict = [&](const std::string& when, const std::string& condition) {
    return explore_floor(folder, line_with(folder, "'" + when + "': [{" + condition + "}]"))[when];
  };
  EXPECT_EQ(verdict("eventually", "'path': '/machines/out/consumed/ore', 'equals': 7"), "holds");
  EXPECT_EQ(verdict("repeatedly", "'path': '/machines/out/consumed/ore', 'equals': 7"), "fails");
  EXPECT_EQ(verdict("repeatedly", "'path': '/machines/out/status', 'equals': 'running'"), "holds");
  EXPECT_EQ(verdict("eventually", "'path': '/machines/out/held/ore', 'at_least': 2"), "fails");
  EXPECT_EQ(verdict("always", "'path': '/totals/ore/supplied', 'at_most': 20"), "fails");
  EXPECT_EQ(verdict("always", "'path': '/totals/ore/carried', 'at_most': 2"), "holds");
  EXPECT_EQ(
      explore_floor(folder, line_with(folder, "'always': [{'path': '/frame', 'at_most': 41}]"))
          .failure()
          .find("moves")
          ->whole(),
      42);
}

TEST(explorer, a_safety_counterexample_is_a_shortest_one) {
  const Scratch folder;
  const Search search = explore_floor(
      folder, line_with(folder,
                        "'edits': [{'do': 'remove', 'at': [1, 0]}], 'skip': ['jams', "
                        "'starvation'], 'always': [{'path': '/totals/ore/piled', 'equals': 0}]"));
  // The first unit is due in the 14th frame, and is loaded in it.
  EXPECT_EQ(search.failure().find("moves")->whole(), 15);
  EXPECT_EQ(search["jams"], "skipped");
}

TEST(explorer, finds_a_planted_fault_that_needs_an_edit_at_the_right_moment) {
  const Scratch folder;
  const std::string floor = line_with(
      folder, "'edits': [{'do': 'flip', 'at': [1, 0]}], 'skip': ['jams', 'starvation']", "600");
  EXPECT_EQ(explore_floor(folder, floor).status, 0);
  EXPECT_EQ(explore_floor(folder, floor, {"--plant", "flip-copies"})["invariants"], "fails");
}

TEST(explorer, follows_both_sides_of_a_race) {
  const Scratch folder;
  FloorFile floor = read_floor("examples/findings/shared-room.floor.json");
  floor.script.pop_back();
  floor.explore.conditions = {
      {TemporalOperator::always, {.path = "/machines/bin/held/ore", .equals = Json(0)}},
      {TemporalOperator::always, {.path = "/machines/bin/held/water", .equals = Json(0)}}};
  write_file(folder.path("f.json"), pretty(to_json(floor)));
  const Search search = explore_floor(folder, folder.path("f.json"));
  EXPECT_EQ(search["orders"], "fails");
  EXPECT_EQ(search["always /machines/bin/held/ore"], "fails");
  EXPECT_EQ(search["always /machines/bin/held/water"], "fails");
}

TEST(explorer, a_limit_is_unknown) {
  const Scratch folder;
  for (const auto& [flag, value] :
       {std::pair{"--max-states", "20"}, std::pair{"--max-memory", "1"}}) {
    const Search search = explore_floor(folder, line_with(folder, "", "44.9999"), {flag, value});
    EXPECT_EQ(search.status, 3);
    EXPECT_FALSE(search.report.find("complete")->truth());
    EXPECT_EQ(search["jams"], "unknown");
  }
}

TEST(explorer, skipping_frames_finds_what_the_full_search_finds) {
  const Scratch folder;
  std::vector<FloorFile> floors;
  for (const char* const exploration :
       {"'edits': [{'do': 'remove', 'at': [1, 0]}], 'always': [{'path': '/totals/ore/piled', "
        "'equals': 0}]",
        "'edits': [{'do': 'put', 'kind': 'ore', 'at': [2, 0]}], 'always': [{'path': "
        "'/totals/ore/carried', 'at_most': 2}]",
        "'edits': [{'do': 'flip', 'at': [1, 0]}], 'eventually': [{'path': "
        "'/machines/out/consumed/ore', 'equals': 3}]",
        "'edits': [{'do': 'supply', 'kind': 'ore', 'per_minute': 30}], 'repeatedly': [{'path': "
        "'/machines/out/status', 'equals': 'starved'}, {'path': '/machines/out/held/ore', "
        "'at_least': 1}]"})
    floors.push_back(read_floor(line_with(folder, exploration)));
  if (!FLOORPROOF_SANITIZE)
    for (const char* const path :
         {"examples/jammed-belt.floor.json", "examples/findings/bot-path-fails.floor.json",
          "examples/lopsided-balancer.floor.json"})
      floors.push_back(read_floor(path));
  const auto verdicts_of = [](const explore::Explored& explored) {
    std::vector<std::pair<Verdict, std::set<std::string>>> all;
    for (const explore::Finding& finding : explored.findings)
      all.push_back({finding.evidence.verdict(), {finding.causes.begin(), finding.causes.end()}});
    return all;
  };
  std::size_t saved = 0;
  for (const FloorFile& floor : floors) {
    const auto search = [&](std::int64_t small) {
      return explore::explore(floor, {}, reference::true_mechanics(),
                              {.small_search = small, .keeps_going = true});
    };
    const explore::Explored full = search(std::numeric_limits<std::int64_t>::max());
    const explore::Explored skipping = search(0);
    ASSERT_EQ(full.stop, explore::Stop::complete);
    EXPECT_EQ(verdicts_of(skipping), verdicts_of(full)) << one_line(to_json(floor));
    saved += full.states - skipping.states;
  }
  EXPECT_GT(saved, 0U);
}

TEST(explorer, a_large_search_stops_at_its_first_failure) {
  const Scratch folder;
  const FloorFile floor = read_floor(line_with(folder,
                                               "'budget': 2, 'edits': [{'do': 'remove', 'at': [2, "
                                               "0]}, {'do': 'put', 'kind': 'ore', 'at': [1, 0]}]"));
  const explore::Explored early =
      explore::explore(floor, {}, reference::true_mechanics(), {.small_search = 2'000});
  EXPECT_EQ(early.stop, explore::Stop::failure_found);
  for (const explore::Finding& finding : early.findings)
    EXPECT_NE(finding.evidence.verdict(), Verdict::holds);
}

TEST(explorer, random_runs_find_a_jam_share_out_as_shards_and_prove_nothing) {
  const Scratch folder;
  const std::string cut = line_with(folder, "'edits': [{'do': 'remove', 'at': [2, 0]}]");
  EXPECT_EQ(explore_floor(folder, cut, {"--random", "20"})["jams"], "fails");
  const std::string sound =
      line_with(folder, "'edits': [{'do': 'put', 'kind': 'ore', 'at': [2, 0]}]");
  const auto frames_in = [&](const char* shard) {
    const Search search =
        explore_floor(folder, sound, {"--random", "6", "--seed", "5", "--shard", shard});
    EXPECT_EQ(search.status, 3);
    return search.report.find("frames")->whole();
  };
  EXPECT_EQ(frames_in("1/2") + frames_in("2/2"), frames_in("1/1"));
}

TEST(explorer, bad_input_is_named) {
  const Scratch folder;
  const auto error = [&](const std::string& exploration) {
    return call({"explore", line_with(folder, exploration), "--out", folder.path()});
  };
  EXPECT_THAT(error("'always': [{'path': '/machines/oot/held/ore', 'equals': 0}]").err,
              HasSubstr(R"(did you mean "out")"));
  EXPECT_EQ(
      error(
          "'edits': [{'do': 'clear'}], 'always': [{'path': '/machines/oot/held/ore', 'equals': 0}]")
          .status,
      2);
  EXPECT_THAT(error("'always': [{'path': '/totals/ore', 'equals': {}}]").err,
              HasSubstr("must name one value"));
  EXPECT_THAT(error("'edits': [{'do': 'step', 'frames': 1}]").err, HasSubstr("expected an edit"));
  EXPECT_THAT(error("'skip': ['jam']").err, HasSubstr(R"(did you mean "jams")"));
  EXPECT_THAT(error("'edits': [{'do': 'remove', 'name': 'oot'}]").out,
              HasSubstr("refused this edit in every state"));
}

TEST(explorer, its_section_of_a_floor_file_reads_back) {
  for (const char* path : {"examples/jammed-belt.floor.json", "examples/starved-merge.floor.json"})
    EXPECT_TRUE(parse_floor("", pretty(to_json(read_floor(path)))) == read_floor(path));
}
