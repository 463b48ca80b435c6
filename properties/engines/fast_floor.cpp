// The fast engine, held to the reference.
#include "engines/floor/fast_floor.hpp"

#include <filesystem>
#include <floorproof/conform.hpp>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"
#include "spec/data/cells.hpp"
#include "spec/format/play.hpp"
#include "tools/bench/benchmarks.hpp"

namespace {

/// So that even the smallest floors are shared out.
fast::Threading eager(std::size_t threads) { return {.threads = threads, .fewest_islands = 2}; }

Verdict verdict_on(ConformOptions options, std::size_t threads = 1) {
  options.exact = true;
  fast::FastFloor engine{eager(threads)};
  const Conformance result = conform(engine, options);
  EXPECT_FALSE(result.failure) << result.text();
  return result.verdict();
}

/// Cuts, mends and replaces pieces in one block after another, and compares every few frames.
void expect_equal_under_edits(const FloorFile& file, int blocks, std::size_t threads) {
  reference::Floor reference{file.catalogue, file.rules};
  fast::FastFloor engine{eager(threads)};
  engine.reset(file.catalogue, file.rules);
  play(file, reference);
  play(file, engine);
  const auto storage = std::ranges::find(file.catalogue.types, "storage", &MachineType::name);
  const std::vector<Command> edits{
      RemoveAt{{{10, 0}}},
      RemoveAt{{{40, 0}}},
      RemoveAt{{{30, 8}}},
      Lay{.path = {{10, 0}}},
      Lay{Carrier::rail, {{40, 0}}},
      PlaceMachine{id_at<TypeId>(storage - file.catalogue.types.begin()), {30, 8}, "", Side::west},
      RemoveAt{{{26, 4}}}};
  const int rounds = FLOORPROOF_SANITIZE ? 14 : 140;
  for (int round = 0; round < rounds; ++round) {
    const Command edit =
        moved(edits[round % edits.size()],
              tools::block_corner(round / static_cast<int>(edits.size()) % blocks));
    ASSERT_EQ(engine.apply(edit).has_value(), reference.apply(edit).has_value());
    const Step step{.frames = 1 + round % 60};
    std::ignore = engine.apply(step);
    std::ignore = reference.apply(step);
    ASSERT_TRUE(engine.observe() == reference.observe()) << "after round " << round;
  }
}

TEST(fast_engine, equals_the_reference_on_the_fixtures_and_on_generated_floors) {
  const Scratch scratch;
  EXPECT_EQ(verdict_on({.cases = FLOORPROOF_SANITIZE ? 20 : 300, .out = scratch.path()}),
            Verdict::holds);
}

TEST(fast_engine, has_the_faults_of_the_design_as_written_when_asked_to) {
  const Scratch scratch;
  EXPECT_EQ(verdict_on({.seed = 2,
                        .cases = FLOORPROOF_SANITIZE ? 20 : 200,
                        .profile = Profile::as_written,
                        .out = scratch.path()}),
            Verdict::holds);
}

TEST(fast_engine, equals_the_reference_on_the_findings_and_the_regressions) {
  const Scratch scratch;
  ConformOptions options{.out = scratch.path()};
  for (const char* const folder : {"examples/findings", "properties/regressions"})
    for (const auto& entry : std::filesystem::directory_iterator{folder})
      if (const std::string path = entry.path().string();
          path.ends_with(".floor.json") && !read_floor(path).schedule &&
          std::ranges::none_of(read_floor(path).script, [](const Line& line) {
            const auto* const step = std::get_if<Step>(std::get_if<Command>(&line.action));
            return step != nullptr && !step->order.empty();
          }))
        options.files.push_back(path);
  ASSERT_GT(options.files.size(), 10U);
  EXPECT_EQ(verdict_on(options, 2), Verdict::holds);
}

TEST(fast_engine, gives_one_result_on_any_number_of_threads) {
  for (const std::size_t threads : {1, 2, 5})
    expect_equal_under_edits(tools::big_floor(14), 14, threads);
}

TEST(fast_engine, equals_the_reference_on_a_floor_that_is_one_island) {
  const FloorFile file = tools::connected_floor(14);
  fast::FastFloor engine;
  engine.reset(file.catalogue, file.rules);
  play(file, engine);
  std::ignore = engine.apply(Step{.frames = 2});
  EXPECT_EQ(engine.census().islands, 1U);
  expect_equal_under_edits(file, 14, 2);
}

TEST(fast_engine, is_not_changed_by_a_full_rebuild_or_by_being_measured) {
  const FloorFile file = tools::big_floor(3);
  fast::FastFloor plain;
  fast::FastFloor disturbed;
  fast::Costs costs;
  disturbed.measure(&costs);
  for (fast::FastFloor* const engine : {&plain, &disturbed}) {
    engine->reset(file.catalogue, file.rules);
    play(file, *engine);
    for (int round = 0; round < 40; ++round) {
      std::ignore = engine->apply(Step{.frames = 47});
      if (engine == &disturbed) engine->rebuild_everything();
    }
  }
  EXPECT_TRUE(plain.observe() == disturbed.observe());
  EXPECT_EQ(plain.census().islands, 9U);
}

TEST(fast_engine, runs_a_floor_file_as_the_reference_does) {
  const Scratch scratch;
  const std::string floor = "examples/battery-plant.floor.json";
  const Call ran = call({"run", floor, "--json", "--engine", "fast", "--threads", "2"});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(ran.out, call({"run", floor, "--json"}).out);

  const std::string trace = scratch.path("fast.trace");
  call({"run", "examples/findings/late-recount.floor.json", "--engine", "fast", "--trace", trace});
  EXPECT_EQ(call({"conform", "--exact", "--trace", trace}).status, 0);
}

TEST(fast_engine, conforms_over_the_protocol) {
  const std::string served = FLOORPROOF_PROGRAM " serve --engine fast";
  const Call judged =
      call({"conform", "examples/findings/late-recount.floor.json", "--exact", "--engine", served});
  EXPECT_EQ(judged.status, 0) << judged.out << judged.err;
  EXPECT_THAT(judged.out, HasSubstr("the fast engine"));
}

TEST(fast_engine, refuses_what_it_cannot_do_and_says_why) {
  const Scratch scratch;
  const std::string floor = "examples/battery-plant.floor.json";
  const std::string ordered =
      scratch.write("ordered.floor.json",
                    "{'script': [{'do': 'step', 'frames': 1, 'order': ['belts', 'pipes']}]}");
  const std::vector<std::pair<std::vector<std::string>, std::string>> refused{
      {{"run", floor, "--engine", "fast", "--order", "belts,pipes"}, "simulator's order only"},
      {{"run", ordered, "--engine", "fast"}, "script[0]: the fast engine"},
      {{"run", floor, "--engine", "fast", "--plant", "any"}, "--plant goes with"},
      {{"run", floor, "--threads", "2"}, "--threads goes with"},
      {{"conform", "--engine", "fast", "--level", "lane"}, "no lane level"}};
  for (const auto& [arguments, cause] : refused) {
    const Call result = call(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

}  // namespace
