// Many belts side by side, as the benchmarks run them: each is the reference's lane.
#include "engines/lanes/bitmap.hpp"
#include "engines/lanes/gaps.hpp"
#include "engines/lanes/plain.hpp"
#include "engines/lanes/timestamps.hpp"
#include "properties/engines/lane_trial.hpp"

namespace floorproof::lane_trial {

using namespace lanes;
using testing::ThrowsMessage;

RC_GTEST_PROP(lane_belts, plain_ones_match_the_reference, ()) {
  const LaneShape shape = any_shape();
  PlainBelts belts{shape, 2};
  hold_to_reference(belts, 2, shape);
}

RC_GTEST_PROP(lane_belts, gaps_match_the_reference, ()) {
  const LaneShape shape = any_shape();
  const auto count = static_cast<std::size_t>(pick(1, 5));
  GapBelts belts{shape, count, GapFlaw::none, *rc::gen::elementOf(cpu_paths())};
  hold_to_reference(belts, count, shape);
}

RC_GTEST_PROP(lane_belts, timestamps_match_the_reference_however_often_the_clock_wraps, ()) {
  const LaneShape shape = any_shape();
  const auto count = static_cast<std::size_t>(pick(1, 5));
  StampBelts belts{shape,
                   count,
                   {.period = Micrometres{pick(1, 200)}, .path = *rc::gen::elementOf(cpu_paths())}};
  hold_to_reference(belts, count, shape);
}

RC_GTEST_PROP(lane_belts, bitmaps_match_the_reference_on_every_cpu_path, ()) {
  const LaneShape shape = any_shape(BitmapBelts::conditions);
  const auto count = static_cast<std::size_t>(pick(1, 6));
  BitmapBelts belts{shape, count, sweep_for(*rc::gen::elementOf(cpu_paths()))};
  hold_to_reference(belts, count, shape, BitmapBelts::conditions);
}

RC_GTEST_PROP(lane_belts, every_cpu_path_sweeps_any_words_alike, ()) {
  const auto width = WordRows::group * static_cast<std::size_t>(pick(1, 6));
  const auto rows = static_cast<std::size_t>(pick(1, 4));
  std::vector<std::uint64_t> open(width);
  std::vector<std::uint64_t> words(width * rows);
  for (std::uint64_t& each : open) each = static_cast<std::uint64_t>(pick(0, 1));
  for (std::uint64_t& each : words)
    each = bitmap::top_hole | (pick(0, 1) == 0 ? 0 : *rc::gen::arbitrary<std::uint64_t>());
  const auto swept = [&](CpuPath path) {
    std::vector<std::uint64_t> after = words;
    sweep_for(path)({after.data(), open.data(), width, rows});
    return after;
  };
  for (const CpuPath path : cpu_paths()) RC_ASSERT(swept(path) == swept(CpuPath::portable));
}

RC_GTEST_PROP(lane_belts, every_cpu_path_lists_just_the_belts_that_are_due, ()) {
  std::vector<Micrometres> before(in_whole_groups(static_cast<std::size_t>(pick(0, 200))));
  const Micrometres reach{pick(0, 5)};
  std::vector<Micrometres> after;
  std::vector<BeltId> due;
  for (Micrometres& each : before) {
    each = Micrometres{pick(-2, 12)};
    if (each <= reach) due.push_back(id_at<BeltId>(after.size()));
    after.push_back(each - reach);
  }
  for (const CpuPath path : cpu_paths()) {
    std::vector<Micrometres> gaps = before;
    std::vector<BeltId> shut(before.size());
    std::vector<BeltId> leaving(before.size());
    shut.resize(scans_for(path).narrow_gaps(gaps, reach, shut.data()));
    leaving.resize(scans_for(path).find_due(before, reach, leaving.data()));
    RC_ASSERT(gaps == after && shut == due && leaving == due);
  }
}

TEST(lane_belts, the_cpu_paths_are_those_that_the_processor_has) {
  std::vector expected{CpuPath::portable};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) expected.push_back(CpuPath::avx2);
#endif
  EXPECT_EQ(cpu_paths(), expected);
}

RC_GTEST_PROP(lane_belts, a_resized_timestamp_belt_is_a_new_lane_with_the_same_stacks, ()) {
  LaneShape shape = any_shape();
  StampBelts belts{shape, 1, {.period = Micrometres{pick(1, 200)}}};
  BeltOf belt{belts, 0};
  reference::SingleLane model;
  model.reset(shape);
  bool blocked = true;
  std::int64_t left_before = 0;
  for (int round = 0; round < 150; ++round) {
    if (pick(0, 7) > 0) {
      const LaneRequest request = any_request(shape);
      if (request.verb == Verb::block) blocked = request.number != 0;
      ask_both(belt, model, request);
    } else {
      const Micrometres by{pick(std::max<std::int64_t>(-12, 1 - shape.length.value), 12)};
      const bool at_start = pick(0, 1) == 0;
      const LaneState before = model.observe();
      left_before += before.left;
      shape.length += by;
      model.reset(shape);
      model.block(blocked);
      std::vector<KindId> cut;
      for (const LaneStack& stack : before.stacks) {
        const Micrometres at = at_start ? stack.at + by : stack.at;
        if (at < Micrometres{} || shape.length < at)
          cut.push_back(stack.kind);
        else
          RC_ASSERT(model.insert(stack.kind, at));
      }
      RC_ASSERT((at_start ? belts.move_start({}, by) : belts.move_end({}, by)) == cut);
    }
    assert_same(belt.observe(), {model.observe().stacks, model.observe().left + left_before});
  }
}

TEST(lane_belts, a_queue_outwaits_many_wraps_of_the_default_clock) {
  const Micrometres spacing{longest_lane.value / 4};
  StampBelts belts{{longest_lane, spacing, spacing}, 1};
  ASSERT_TRUE(belts.load({}, KindId{1}));
  belts.advance(1);
  ASSERT_TRUE(belts.load({}, KindId{2}));
  for (int step = 0; step < 1'000; ++step) belts.advance(limits::step_frames);
  EXPECT_GT(belts.wraps(), 50);
  ASSERT_TRUE(belts.unload({}));
  EXPECT_EQ(belts.observe({}), (LaneState{{{KindId{2}, longest_lane - spacing}}}));
}

TEST(lane_belts, a_belt_that_is_grown_and_cut_for_ever_keeps_its_stamps_in_range) {
  const Micrometres half{longest_lane.value / 2};
  StampBelts belts{{half, cell_length, cell_length}, 1};
  for (int step = 0; step < 1'000; ++step) {
    ASSERT_TRUE(belts.insert({}, KindId{7}, half));
    ASSERT_THAT(belts.move_end({}, half), testing::IsEmpty());
    ASSERT_THAT(belts.move_start({}, -half), testing::IsEmpty());
    ASSERT_EQ(belts.observe({}), (LaneState{{{KindId{7}, {}}}}));
    ASSERT_TRUE(belts.remove({}, 0));
  }
}

TEST(lane_belts, what_is_out_of_range_is_named) {
  const auto names = [](const char* cause) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(cause));
  };
  const Micrometres one{1};
  const LaneShape shape{one * 10, one * 2, one * 2};
  EXPECT_THAT([&] { GapBelts({one, one, one * 2}, 1); }, names("travel"));
  EXPECT_THAT([&] { PlainBelts({one, {}, {}}, 1); }, names("spacing"));
  EXPECT_THAT([&] { StampBelts(shape, 1, {.period = {}}); }, names("period"));
  EXPECT_THAT([&] { StampBelts(shape, 1).move_end({}, -shape.length); }, names("length"));
  EXPECT_THAT([&] { GapBelts(shape, 1).insert({}, {}, one * 11); }, names("place"));
  EXPECT_THAT([&] { BitmapBelts({one * 10, one * 2, one}, 1); }, names("travel"));
  EXPECT_THAT([&] { BitmapBelts(shape, 1).insert({}, {}, one); }, names("whole spacings"));
  EXPECT_THAT([&] { BitmapBelts({longest_lane, one, one}, 1); }, names("slots"));
  EXPECT_THROW(BitmapBelts(shape, 1).load(BeltId{1}, {}), std::out_of_range);
}

}  // namespace floorproof::lane_trial
