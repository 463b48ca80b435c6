#include "tools/bench/benchmarks.hpp"

#include <benchmark/benchmark.h>

#include "engines/lanes/bitmap.hpp"
#include "engines/lanes/chain.hpp"
#include "engines/lanes/gaps.hpp"
#include "engines/lanes/plain.hpp"
#include "engines/lanes/timestamps.hpp"

namespace floorproof::tools {
namespace {

using lanes::BeltId;

constexpr std::size_t belt_count = 1'000;
/// A hundred tiles with the default spacing, at 120 cm a second and 30 frames.
constexpr LaneShape long_belt{cell_length * 100, centimetres(60), centimetres(4)};

constexpr LaneShape slotted_belt(std::int64_t slots) {
  return {long_belt.spacing * (slots - 1), long_belt.spacing, long_belt.spacing};
}

void count_belt_frames(benchmark::State& state) {
  state.counters["belt_frame"] = benchmark::Counter(
      belt_count, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
}

/// An iteration is one frame. Each belt is offered a stack as often as it can carry one, and the
/// belts take their turns in different frames. They are full before the timing starts.
template <class B>
void fed_belts(benchmark::State& state, const LaneShape& shape, bool blocked) {
  B belts{shape, belt_count};
  for (std::size_t belt = 0; belt < belt_count; ++belt) belts.block(id_at<BeltId>(belt), blocked);
  const auto period = static_cast<std::size_t>(shape.spacing / shape.travel);
  std::size_t turn = 0;
  const auto frame = [&] {
    for (std::size_t belt = turn; belt < belt_count; belt += period)
      belts.load(id_at<BeltId>(belt), KindId{});
    belts.advance(1);
    turn = turn + 1 == period ? 0 : turn + 1;
  };
  for (std::int64_t frames = shape.length / shape.travel + 100; frames > 0; --frames) frame();
  while (state.KeepRunning()) frame();
  const LaneState last = belts.observe(id_at<BeltId>(belt_count - 1));
  if (std::ssize(last.stacks) < shape.length / shape.spacing - 1 || (last.left == 0) != blocked)
    state.SkipWithError("the belts were not kept full and moving as meant");
  state.counters["stacks_a_belt"] = static_cast<double>(last.stacks.size());
  count_belt_frames(state);
}

/// The step alone, on blocked belts that are half full. It has no branch, so it costs the same on
/// any.
void bitmap_steps(benchmark::State& state, lanes::CpuPath path) {
  const LaneShape shape = slotted_belt(state.range(0));
  lanes::BitmapBelts belts{shape, belt_count, lanes::sweep_for(path)};
  for (std::size_t belt = 0; belt < belt_count; ++belt)
    for (Micrometres at{}; at <= shape.length; at += shape.spacing * 2)
      belts.insert(id_at<BeltId>(belt), KindId{}, at);
  while (state.KeepRunning()) belts.advance(1);
  count_belt_frames(state);
}

template <class B>
void register_fed_belts(const std::string& name, const LaneShape& shape) {
  for (const bool blocked : {false, true})
    benchmark::RegisterBenchmark(((blocked ? "lanes/blocked/" : "lanes/flowing/") + name).c_str(),
                                 fed_belts<B>, shape, blocked)
        ->Unit(benchmark::kMicrosecond);
}

}  // namespace

void register_lane_benchmarks() {
  constexpr std::int64_t slots = long_belt.length / long_belt.spacing + 1;
  register_fed_belts<lanes::PlainBelts>("plain", long_belt);
  register_fed_belts<lanes::GapBelts>("gaps", long_belt);
  register_fed_belts<lanes::StampBelts>("timestamps", long_belt);
  register_fed_belts<lanes::ChainedBelts>("chained", long_belt);
  // A bitmap's frame is fifteen of theirs, so it has a plain loop of its own to be compared with.
  register_fed_belts<lanes::PlainBelts>("slotted-plain", slotted_belt(slots));
  register_fed_belts<lanes::BitmapBelts>("slotted-bitmap", slotted_belt(slots));
  for (const lanes::CpuPath path : lanes::cpu_paths())
    benchmark::RegisterBenchmark(("lanes/bitmap-step/" + std::string{word(path)}).c_str(),
                                 bitmap_steps, path)
        ->ArgName("slots")
        ->Arg(lanes::bitmap::word_slots)
        ->Arg(slots)
        ->Unit(benchmark::kMicrosecond);
}

}  // namespace floorproof::tools
