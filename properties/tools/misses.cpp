// What a check is meant to find, it finds, and its report shows that very thing.
#include <fmt/format.h>

#include <floorproof/conform.hpp>

#include "fuzz/generators/floors.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"
#include "reference/single_lane.hpp"
#include "spec/format/files.hpp"

namespace {

using testing::Not;

class Misses : public testing::Test {
 protected:
  Call explored(const std::string& script, const std::string& explore,
                const std::string& catalogue = "") const {
    const std::string floor = fmt::format(
        "{{'rules': {{'ticks_per_second': 5}}, 'script': [{}], 'explore': {{{}}}, 'catalogue': "
        "{{'kinds': {{'ore': 'solid', 'coal': 'solid', 'plate': 'solid'}}, {}}}}}",
        script, explore, catalogue);
    return call({"explore", folder.write("f.json", floor), "--out", folder.path()});
  }

  Scratch folder;
  std::string line = R"(
      {'do': 'supply', 'kind': 'ore', 'per_minute': 60},
      {'do': 'place', 'type': 'dock', 'at': [0, 6], 'bots': false},
      {'do': 'lay', 'carrier': 'belt', 'path': [[1, 6], [2, 6]]},
      {'do': 'place', 'type': 'sink', 'name': 'out', 'at': [3, 6]})";
  std::string maker = R"(
      'recipes': {'a': {'process': 'p', 'takes': {'ore': 1}, 'makes': {'plate': 1}},
                  'b': {'process': 'p', 'takes': {'coal': 1}, 'makes': {'plate': 1}}},
      'types': {'maker': {'processes': {'p': 1},
                          'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'},
                                    {'type': 'belt', 'flow': 'out', 'side': 'east'}]}})";
  std::string fed_maker = R"(
      {'do': 'supply', 'kind': 'ore', 'per_minute': 600}, {'do': 'place', 'type': 'dock', 'at': [0, 0]},
      {'do': 'place', 'type': 'maker', 'name': 'm', 'at': [1, 0]})";
};

TEST_F(Misses, a_component_circles_though_its_kind_is_used_elsewhere) {
  const std::string there = R"(,
      {'do': 'place', 'type': 'storage', 'name': 'a', 'at': [0, 0]}, {'do': 'put', 'kind': 'ore', 'in': 'a'},
      {'do': 'lay', 'carrier': 'belt', 'path': [[1, 0], [1, 1]], 'facing': 'west'},
      {'do': 'place', 'type': 'storage', 'name': 'b', 'at': [0, 1], 'facing': 'west'})";
  const std::string by_belt =
      ", {'do': 'lay', 'carrier': 'belt', 'path': [[-1, 1], [-1, 0]], 'facing': 'east'}";
  const std::string by_bot = R"(, {'do': 'bot', 'name': 'bot', 'at': [-1, 0]},
      {'do': 'set', 'name': 'a', 'priority': 6, 'kinds': ['ore']})";
  for (const std::string& back : {by_belt, by_bot})
    EXPECT_THAT(explored(fmt::format("{}{}{}", line, there, back), "'skip': ['starvation']").out,
                HasSubstr("is passed round"));
  EXPECT_EQ(explored(line + there, "'skip': ['starvation']").status, 0);
}

TEST_F(Misses, a_recipe_that_is_fed_and_never_runs_is_starved) {
  const std::string drained = fed_maker + ", {'do': 'place', 'type': 'sink', 'at': [2, 0]}";
  EXPECT_THAT(
      explored(drained + ", {'do': 'supply', 'kind': 'coal', 'per_minute': 600}", "", maker).out,
      HasSubstr(R"("m" never runs "b")"));
  EXPECT_THAT(explored(drained, "", maker).out, Not(HasSubstr("never runs")));
}

TEST_F(Misses, a_machine_that_is_blocked_for_ever_is_a_jam) {
  EXPECT_THAT(explored(fed_maker, "", maker).out, HasSubstr(R"("m" is blocked for ever)"));
  EXPECT_EQ(explored(fed_maker, "'skip': ['jams']", maker).status, 0);
}

TEST_F(Misses, a_trace_has_the_true_value_of_the_counter_that_is_read) {
  for (const std::string path : {"/machines/out/consumed/ore", "/totals/ore/consumed", "/frame"}) {
    const Scratch out;
    const std::string file = folder.write(
        "c.json",
        fmt::format("{{'catalogue': {{'kinds': {{'ore': 'solid'}}}}, 'script': [{}, {{'do': "
                    "'step', 'seconds': 9.5}}], 'explore': {{'always': [{{'path': '{}', "
                    "'at_most': 1}}], 'skip': ['starvation']}}}}",
                    line, path));
    const Json report = call({"explore", file, "--json", "--out", out.path()}).json();
    EXPECT_THAT(
        read_file(report.find("failures")->find("0")->find("itf")->text()),
        testing::ContainsRegex(path == "/frame"
                                   ? R"("frame": ."#bigint": "285")"
                                   : R"("consumed": .("#map": .."ore", .)?"#bigint": "6000000")"));
  }
}

TEST_F(Misses, a_condition_on_a_machine_that_is_gone_replays) {
  const Call result =
      explored(line,
               "'edits': [{'do': 'remove', 'name': 'out'}], 'skip': ['starvation', 'jams'], "
               "'repeatedly': [{'path': '/machines/out/status', 'equals': 'running'}]");
  EXPECT_THAT(result.out, HasSubstr("replay repeatedly /machines/out/status"));
}

TEST_F(Misses, a_floor_with_nothing_on_it_is_unknown) {
  const std::string step = "{'do': 'step', 'frames': 9}";
  EXPECT_EQ(explored(step, "").status, 3);
  EXPECT_EQ(call({"verify", folder.path("f.json"), "--skip", "theorems"}).status, 3);
  static_assert(Evidence{Verdict::holds, 0}.verdict() == Verdict::unknown);
  static_assert(Evidence{Verdict::fails, 0}.verdict() == Verdict::fails);
}

TEST_F(Misses, each_rule_has_a_row_only_if_it_met_something) {
  const std::string report =
      call({"verify", "examples/findings/cut-on-a-boundary.floor.json", "--skip", "theorems"}).out;
  EXPECT_THAT(report, HasSubstr("holds  cuts"));
  for (const char* const row : {"flips", "queue", "shares", "demand order", "refusals"})
    EXPECT_THAT(report, Not(HasSubstr(std::string{"holds  "} + row)));
}

TEST_F(Misses, a_verdict_names_the_repair_that_it_needed_in_every_view) {
  const std::string floor = "examples/findings/queue-overflows.floor.json";
  const auto repair = HasSubstr("queue_counts=coming_too");
  for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
           {"verify", floor, "--skip", "theorems"},
           {"explore", floor, "--skip", "starvation"},
           {"replicate", floor},
           {"shrink", floor},
           {"fuzz", "--from", floor, "--cases", "2", "--seed", "1"}}) {
    command.insert(command.end(), {"--junit", folder.path("report.xml")});
    EXPECT_THAT(call(command).out, repair);
    EXPECT_THAT(read_file(folder.path("report.xml")), repair);
    command.emplace_back("--json");
    EXPECT_THAT(call(command).out, repair);
  }
  for (const char* const engine : {"reference", "fast"}) {
    EXPECT_THAT(call({"run", floor, "--engine", engine}).out,
                HasSubstr("one needed queue_counts=coming_too\n"));
    EXPECT_THAT(call({"run", floor, "--engine", engine, "--json"}).out, repair);
  }
  EXPECT_THAT(call({"run", "examples/findings/late-recount.floor.json"}).out,
              Not(HasSubstr("needed")));
}

TEST_F(Misses, a_witness_is_of_the_pair_that_is_named) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "the search is slow there";
  const Json report = call({"schedule", "--cut", "bot-walk:topology", "--cases", "128", "--json",
                            "--out", folder.path()})
                          .json();
  int races = 0;
  for (const Json& pair : report.find("pairs")->items()) {
    if (pair.find("verdict")->text() != "race") continue;
    ++races;
    const std::string first = pair.find("first")->text();
    const std::string second = pair.find("second")->text();
    EXPECT_THAT(
        call({"verify", pair.find("witness")->text(), "--skip", "theorems", "--out", folder.path()})
            .out,
        HasSubstr(fmt::format("{} and {}: law/orders", first, second)));
  }
  EXPECT_GE(races, 2);
}

TEST_F(Misses, a_failure_that_does_not_replay_says_so) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "the probes are slow there";
  const std::string once = fmt::format(
      "[ -e {0} ] && exec {1} serve; touch {0}; exec {1} serve --plant hand-over-loses-travel",
      folder.path("ran"), FLOORPROOF_PROGRAM);
  EXPECT_THAT(call({"conform", "--engine", once, "--exact", "--shrink-seconds", "0", "--out",
                    folder.path()},
                   Replays::may_pass)
                  .out,
              HasSubstr("did not fail again"));
}

enum class Narrow : std::uint8_t { nothing, travel, kind, count, stacks };

class NarrowLane final : public LaneEngine {
 public:
  explicit NarrowLane(Narrow narrow) : narrow_{narrow} {}

  void reset(const LaneShape& shape) override { lane_.reset(shape_ = shape); }
  bool load(KindId kind) override { return insert(kind, {}); }
  bool insert(KindId kind, Micrometres at) override {
    return (narrow_ != Narrow::stacks || lane_.observe().stacks.size() < 256) &&
           lane_.insert(narrow_ == Narrow::kind ? id_at<KindId>(number(kind) % 256) : kind, at);
  }
  void advance(std::int64_t frames) override {
    const bool wraps = narrow_ == Narrow::travel && shape_.travel > Micrometres{};
    lane_.advance(wraps ? static_cast<std::uint32_t>(frames * shape_.travel.value) /
                              shape_.travel.value
                        : frames);
  }
  void block(bool blocked) override { lane_.block(blocked); }
  bool unload() override { return lane_.unload(); }
  bool remove(std::size_t place) override { return lane_.remove(place); }
  LaneState observe() const override {
    LaneState state = lane_.observe();
    if (narrow_ == Narrow::count) state.left %= 256;
    return state;
  }

 private:
  Narrow narrow_;
  LaneShape shape_;
  reference::SingleLane lane_{reference::true_mechanics().kernels};
};

TEST_F(Misses, a_lane_whose_numbers_are_too_narrow_fails_and_a_pass_states_its_ranges) {
  for (const bool exact : {false, true}) {
    const ConformOptions options{
        .cases = 0, .shrink_seconds = 0, .exact = exact, .out = folder.path()};
    for (const Narrow narrow : {Narrow::travel, Narrow::kind, Narrow::count, Narrow::stacks}) {
      NarrowLane lane{narrow};
      EXPECT_EQ(conform(lane, options).verdict(), Verdict::fails) << number(narrow);
    }
    NarrowLane lane{Narrow::nothing};
    const Conformance result = conform(lane, options);
    EXPECT_EQ(result.verdict(), Verdict::holds) << result.text();
    EXPECT_EQ(result.ranges.at("length in cm").most, 100'000'000);
    EXPECT_THAT(result.text(), HasSubstr("ranges tried"));
  }
}

/// The design's claim, of the whole floor. A `put` is left out: it comes between two frames, where
/// the two ways do differ.
RC_GTEST_PROP(recount, gives_what_release_gives_if_the_rebuild_is_in_the_frame_of_the_change, ()) {
  using enum fuzz::Feature;
  FloorFile file = *fuzz::floors(
      {.required = {rails, bots, removals, settings, tight_caps}, .profile = Profile::simulator});
  reference::Floor released{file.catalogue, file.rules};
  file.rules.choices.reservations = Reservations::recount;
  reference::Floor recounted{file.catalogue, file.rules};
  for (const Line& line : file.script) {
    const auto& command = std::get<Command>(line.action);
    if (std::holds_alternative<PutIn>(command)) continue;
    RC_ASSERT(released.apply(command).has_value() == recounted.apply(command).has_value());
    if (std::holds_alternative<Step>(command)) RC_ASSERT(released.observe() == recounted.observe());
  }
}

}  // namespace
