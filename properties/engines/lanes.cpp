// The lane engines by name: the oracle passes each, and rejects each flawed example.
#include "engines/lanes/lanes.hpp"

#include <floorproof/gtest.hpp>

#include "properties/engines/lane_trial.hpp"
#include "properties/support/program.hpp"

namespace floorproof::lane_trial {
namespace {

std::vector<std::string> lane_engines(bool flawed) {
  std::vector<std::string> names;
  for (const std::string_view name : lanes::engine_names())
    if (lanes::is_flawed(name) == flawed) names.emplace_back(name);
  return names;
}

std::string served_lane(const std::string& name) {
  return FLOORPROOF_PROGRAM " serve --engine " + name;
}

}  // namespace

class SoundLane : public testing::TestWithParam<std::string> {};
class FlawedLane : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(lanes, SoundLane, testing::ValuesIn(lane_engines(false)));
INSTANTIATE_TEST_SUITE_P(lanes, FlawedLane, testing::ValuesIn(lane_engines(true)));

TEST_P(SoundLane, conforms_in_process) {
  const Scratch folder;
  for (const bool exact : {true, false})
    EXPECT_TRUE(conforms(*lanes::make_engine(GetParam()),
                         {.cases = 40, .exact = exact, .out = folder.path()}));
}

TEST_P(SoundLane, conforms_over_the_protocol) {
  const Scratch folder;
  const Call result = call({"conform", "--exact", "--engine", served_lane(GetParam()), "--cases",
                            "2", "--out", folder.path()});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST_P(SoundLane, takes_any_number_of_frames_on_the_longest_lane) {
  const std::unique_ptr<LaneEngine> engine = lanes::make_engine(GetParam());
  const Micrometres spacing{lanes::longest_lane.value / 2};
  engine->reset({lanes::longest_lane, spacing, spacing});
  ASSERT_TRUE(engine->insert(KindId{1}, spacing));
  ASSERT_TRUE(engine->load(KindId{2}));
  engine->advance(1);
  engine->advance(INT64_MAX);
  EXPECT_EQ(engine->observe(),
            (LaneState{{{KindId{1}, lanes::longest_lane}, {KindId{2}, spacing}}}));
  engine->block(false);
  engine->advance(INT64_MAX);
  EXPECT_EQ(engine->observe(), (LaneState{.left = 2}));
}

TEST_P(FlawedLane, is_rejected_with_a_small_script_that_its_repair_passes) {
  const Scratch folder;
  const Conformance result =
      conform(*lanes::make_engine(GetParam()),
              {.cases = 100, .shrink_seconds = 1e6, .exact = true, .out = folder.path()});
  ASSERT_EQ(result.verdict(), Verdict::fails);
  EXPECT_FALSE(result.failure->broke) << result.text();
  const std::string repaired = GetParam().substr(0, GetParam().find('-'));
  // A bitmap's flaw needs a whole word of stacks, each loaded and moved on.
  EXPECT_LE(result.failure->commands, repaired == "bitmap" ? 130U : 8U);
  EXPECT_TRUE(
      conforms(*lanes::make_engine(repaired), {.files = {result.failure->file}, .exact = true}));
}

RC_GTEST_PROP(lanes, the_chained_engine_matches_the_reference_on_tiny_lanes, ()) {
  const LaneShape shape = any_shape();
  const std::unique_ptr<LaneEngine> engine = lanes::make_engine("chained");
  reference::SingleLane model;
  engine->reset(shape);
  model.reset(shape);
  for (int round = 0; round < 100; ++round) {
    ask_both(*engine, model, any_request(shape));
    assert_same(engine->observe(), model.observe());
  }
}

TEST(lanes, an_unknown_name_makes_no_engine) {
  EXPECT_EQ(lanes::make_engine("gap"), nullptr);
  EXPECT_THAT(call({"serve", "--engine", "gapz"}).err, HasSubstr("gaps"));
}

TEST(lanes, the_report_says_which_lanes_were_left_out) {
  for (const std::string& engine : {std::string{"bitmap"}, served_lane("bitmap")})
    EXPECT_THAT(
        call({"conform", "--engine", engine, "--cases", "1"}).out,
        testing::AllOf(HasSubstr("travel is not their spacing"), HasSubstr("not whole spacings")));
  EXPECT_THAT(call({"conform", "--engine", "gaps", "--cases", "1"}).out,
              HasSubstr("left out: all but one lane\n"));
}

TEST(lanes, a_script_outside_an_engines_conditions_is_bad_input_and_no_pass) {
  const Scratch folder;
  const auto judged = [&](const std::string& script) {
    return call({"conform", folder.write("a.lane.json", script), "--engine", "bitmap"});
  };
  const Call slow = judged("[{'do': 'lane', 'length_cm': 4, 'spacing_cm': 2, 'travel_cm': 1}]");
  EXPECT_EQ(slow.status, 2);
  EXPECT_THAT(slow.err, HasSubstr("whose travel is the spacing"));
  const Call between = judged(
      "[{'do': 'lane', 'length_cm': 4, 'spacing_cm': 2, 'travel_cm': 2},"
      " {'do': 'insert', 'kind': 0, 'at_cm': 1}]");
  EXPECT_EQ(between.status, 2);
  EXPECT_THAT(between.err, HasSubstr("whole spacings"));
}

TEST(lanes, a_lane_engine_takes_no_floor_and_no_plant) {
  EXPECT_EQ(call({"conform", "--engine", "gaps", "--level", "floor"}).status, 2);
  EXPECT_EQ(call({"conform", "--engine", "gaps", "examples/jammed-belt.floor.json"}).status, 2);
  EXPECT_EQ(call({"serve", "--engine", "gaps", "--plant", "merge-cuts-in"}).status, 2);
}

}  // namespace floorproof::lane_trial
