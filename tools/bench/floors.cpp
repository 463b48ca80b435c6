#include "tools/bench/benchmarks.hpp"

#include <benchmark/benchmark.h>

#include <functional>
#include <map>
#include <thread>

#include "engines/floor/fast_floor.hpp"
#include "reference/floor.hpp"
#include "spec/data/cells.hpp"
#include "spec/format/play.hpp"

namespace floorproof::tools {
namespace {

using Stopwatch = std::chrono::steady_clock;
using Micros = std::chrono::duration<double, std::micro>;

/// By then every carrier and every bot is at work.
constexpr std::int64_t seconds_to_work = 90;
/// By then the storages are full, and every belt that backs up has done so.
constexpr std::int64_t seconds_to_fill = 480;
/// Whole turns of the floor's slowest cycle, so that its bursts are all counted. Both engines are
/// timed over the same frames.
constexpr std::int64_t timed_frames = 960;

/// What is done to the floor before each frame.
enum class Disturbance : std::uint8_t { nothing, tile, machine, rebuild };

struct FloorCase {
  std::string name;
  int blocks = benchmark_blocks;
  bool connected = false;
  Disturbance disturbance = Disturbance::nothing;
  std::size_t threads = 1;
  std::int64_t frames = timed_frames;
  /// The case to compare it with, if that has run.
  std::string against{};
};

/// Microseconds a frame, by case.
using Timings = std::map<std::string, double>;

FloorFile file_of(const FloorCase& test) {
  return test.connected ? connected_floor(test.blocks) : big_floor(test.blocks);
}

void build_and_run(const FloorFile& file, Engine& engine, std::int64_t seconds) {
  play(file, engine);
  std::ignore = engine.apply(Step{.frames = 2 + seconds * file.rules.ticks_per_second});
}

/// Takes a piece out of a block's largest island, and puts it back in the next frame. Each time it
/// is another block, so none is warm in the cache.
Command edit_before(std::int64_t frame, const FloorCase& test, const Catalogue& catalogue) {
  const Cell tile{10, 0};
  const Cell machine{26, 4};
  const auto smelter = std::ranges::find(catalogue.types, "smelter", &MachineType::name);
  Command command = RemoveAt{{test.disturbance == Disturbance::tile ? tile : machine}};
  if (frame % 2 == 1 && test.disturbance == Disturbance::tile) command = Lay{.path = {tile}};
  if (frame % 2 == 1 && test.disturbance == Disturbance::machine)
    command = PlaceMachine{id_at<TypeId>(smelter - catalogue.types.begin()), machine};
  return moved(command, block_corner(static_cast<int>(frame / 2 * 37 % test.blocks)));
}

void time_frames(benchmark::State& state, const FloorCase& test, const Catalogue& catalogue,
                 Engine& engine, const std::function<void()>& force_rebuild, Timings& timings) {
  const Command tick = Step{.frames = 1};
  const auto start = Stopwatch::now();
  for (std::int64_t frame = 0; state.KeepRunning(); ++frame) {
    if (test.disturbance == Disturbance::rebuild)
      force_rebuild();
    else if (test.disturbance != Disturbance::nothing &&
             engine.apply(edit_before(frame, test, catalogue)))
      state.SkipWithError("an edit was refused");
    std::ignore = engine.apply(tick);
  }
  const double each = timings[test.name] =
      Micros{Stopwatch::now() - start}.count() / static_cast<double>(state.iterations());
  if (const auto other = timings.find(test.against); other != timings.end()) {
    const bool faster = each < other->second;
    state.counters[faster ? "times_faster" : "times_slower"] =
        faster ? other->second / each : each / other->second;
    state.SetLabel("than " + test.against);
  }
  state.counters["stacks"] = static_cast<double>(engine.observe().stacks.size());
}

void reference_frames(benchmark::State& state, const FloorCase& test, Timings& timings) {
  const FloorFile file = file_of(test);
  const double before = heap_megabytes();
  reference::Floor floor{file.catalogue, file.rules};
  build_and_run(file, floor, seconds_to_work);
  if (before > 0) state.counters["MB"] = heap_megabytes() - before;
  reference::World& world = floor.world();
  state.counters["entities"] = static_cast<double>(world.read<reference::Bodies>().size() +
                                                   world.read<reference::Sections>().all.size());
  state.counters["bots"] = static_cast<double>(world.read<reference::Bots>().all.size());
  time_frames(
      state, test, file.catalogue, floor, [&] { world.write<reference::DirtyTag>().set = true; },
      timings);
  state.counters["frames"] = million / timings[test.name];
  if (const double peak = peak_megabytes(); peak > 0) state.counters["peak_MB"] = peak;
}

void fast_frames(benchmark::State& state, const FloorCase& test, Timings& timings) {
  const FloorFile file = file_of(test);
  const double before = heap_megabytes();
  fast::FastFloor floor{{.threads = test.threads}};
  floor.reset(file.catalogue, file.rules);
  build_and_run(file, floor, seconds_to_work);
  if (before > 0) state.counters["MB"] = heap_megabytes() - before;
  state.counters["islands"] = static_cast<double>(floor.census().islands);
  time_frames(
      state, test, file.catalogue, floor, [&] { floor.rebuild_everything(); }, timings);
}

/// Microseconds a frame for each of the reference's processors.
class StageTimer final : public reference::Observer {
 public:
  void before_processor(const reference::World&, ProcessorId) override {
    start_ = Stopwatch::now();
  }
  void after_processor(const reference::World&, ProcessorId processor) override {
    costs.stages[number(processor)] += Stopwatch::now() - start_;
  }

  fast::Costs costs;

 private:
  Stopwatch::time_point start_;
};

void report_stages(benchmark::State& state, const fast::Costs& costs) {
  const auto a_frame = [](fast::Costs::Time time) {
    return benchmark::Counter{Micros{time}.count(), benchmark::Counter::kAvgIterations};
  };
  for (const ProcessorId processor : every<ProcessorId>()) {
    const std::string name{word(processor)};
    const fast::Costs::Time time = costs.stages[number(processor)];
    state.counters[name] = a_frame(time);
    if (const fast::Costs::Time largest = costs.largest_island[number(processor)];
        largest.count() > 0)
      state.counters[name + "_largest_%"] = 100 * Micros{largest} / Micros{time};
  }
  if (costs.path_finding.count() > 0) state.counters["path-finding"] = a_frame(costs.path_finding);
  state.SetLabel("in microseconds a frame");
}

/// On a tenth of the floor, since filling the whole would take it minutes.
void reference_stages(benchmark::State& state, bool full) {
  const FloorFile file = big_floor(benchmark_blocks / 10);
  reference::Floor floor{file.catalogue, file.rules};
  build_and_run(file, floor, full ? seconds_to_fill : 0);
  StageTimer timer;
  floor.watch(&timer);
  while (state.KeepRunning()) std::ignore = floor.apply(Step{.frames = 1});
  report_stages(state, timer.costs);
}

void fast_stages(benchmark::State& state, bool full, bool connected) {
  const FloorFile file = file_of({.name = {}, .connected = connected});
  fast::FastFloor floor;
  floor.reset(file.catalogue, file.rules);
  build_and_run(file, floor, full ? seconds_to_fill : 0);
  fast::Costs costs;
  floor.measure(&costs);
  while (state.KeepRunning()) std::ignore = floor.apply(Step{.frames = 1});
  report_stages(state, costs);
}

void add(const std::string& name, std::int64_t frames,
         const std::function<void(benchmark::State&)>& body) {
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Iterations(frames)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

std::vector<FloorCase> reference_cases() {
  const auto sized = [](int blocks) {
    return FloorCase{.name = "reference/frame/blocks:" + std::to_string(blocks), .blocks = blocks};
  };
  return {sized(benchmark_blocks / 10),
          sized(benchmark_blocks),
          sized(2 * benchmark_blocks),
          {.name = "reference/frame-with-rebuild/blocks:" + std::to_string(benchmark_blocks),
           .disturbance = Disturbance::rebuild,
           .frames = 30},
          {.name = "reference/connected", .connected = true}};
}

std::vector<FloorCase> fast_cases() {
  const std::size_t cores = std::max(std::thread::hardware_concurrency(), 2U);
  const std::string frame = "fast/frame";
  const std::string tenfold = "fast/tenfold";
  return {{.name = frame, .against = "reference/frame/blocks:" + std::to_string(benchmark_blocks)},
          {.name = "fast/threads", .threads = cores, .against = frame},
          {.name = "fast/edit-a-tile", .disturbance = Disturbance::tile, .against = frame},
          {.name = "fast/edit-a-machine", .disturbance = Disturbance::machine, .against = frame},
          {.name = "fast/full-rebuild",
           .disturbance = Disturbance::rebuild,
           .frames = 30,
           .against = frame},
          {.name = tenfold, .blocks = 10 * benchmark_blocks, .against = frame},
          {.name = "fast/tenfold-threads",
           .blocks = 10 * benchmark_blocks,
           .threads = cores,
           .against = tenfold},
          {.name = "fast/connected", .connected = true, .against = "reference/connected"},
          {.name = "fast/connected-edit",
           .connected = true,
           .disturbance = Disturbance::tile,
           .frames = 30,
           .against = "fast/connected"}};
}

}  // namespace

void register_floor_benchmarks() {
  const auto timings = std::make_shared<Timings>();
  for (const FloorCase& test : reference_cases())
    add(test.name, test.frames, [=](auto& state) { reference_frames(state, test, *timings); });
  for (const FloorCase& test : fast_cases())
    add(test.name, test.frames, [=](auto& state) { fast_frames(state, test, *timings); });
  for (const bool full : {false, true}) {
    const std::string when = full ? "full" : "filling";
    add("stages/reference-tenth/" + when, timed_frames,
        [=](auto& state) { reference_stages(state, full); });
    add("stages/fast/" + when, timed_frames, [=](auto& state) { fast_stages(state, full, false); });
  }
  add("stages/fast/connected", timed_frames, [](auto& state) { fast_stages(state, true, true); });
}

}  // namespace floorproof::tools
