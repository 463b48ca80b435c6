#include "tools/bench/benchmarks.hpp"

#include <benchmark/benchmark.h>

#include <functional>
#include <map>
#include <thread>

#include "engines/floor/fast_floor.hpp"
#include "reference/floor.hpp"
#include "spec/data/cells.hpp"
#include "spec/format/play.hpp"
#include "tools/bench/stage_timer.hpp"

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
enum class Disturbance : std::uint8_t { nothing, tile, machine, rebuild, now_and_then };
constexpr std::int64_t frames_between_edits = 6;

struct FloorCase {
  std::string name;
  int blocks = benchmark_blocks;
  FloorFile (*floor)(int blocks) = big_floor;
  Disturbance disturbance = Disturbance::nothing;
  std::size_t threads = 1;
  std::int64_t frames = timed_frames;
  /// The case to compare it with, if that has run.
  std::string against{};
};

/// Microseconds a frame, by case.
using Timings = std::map<std::string, double>;

void build_and_run(const FloorFile& file, Engine& engine, std::int64_t seconds) {
  play(file, engine);
  std::ignore = engine.apply(Step{.frames = 2 + seconds * file.rules.ticks_per_second});
}

/// Takes a piece out of a block's largest island, and puts it back in the next frame. Each time it
/// is another block, so none is warm in the cache.
std::optional<Command> edit_before(std::int64_t frame, Disturbance disturbance, int blocks,
                                   const Catalogue& catalogue) {
  if (disturbance == Disturbance::now_and_then && frame % frames_between_edits == 0) {
    frame /= frames_between_edits;
    disturbance = frame % 4 < 2 ? Disturbance::tile : Disturbance::machine;
  }
  if (disturbance != Disturbance::tile && disturbance != Disturbance::machine) return std::nullopt;
  const Cell tile{10, 0};
  const Cell machine{26, 4};
  const auto smelter = std::ranges::find(catalogue.types, "smelter", &MachineType::name);
  Command command = RemoveAt{{disturbance == Disturbance::tile ? tile : machine}};
  if (frame % 2 == 1 && disturbance == Disturbance::tile) command = Lay{.path = {tile}};
  if (frame % 2 == 1 && disturbance == Disturbance::machine)
    command = PlaceMachine{id_at<TypeId>(smelter - catalogue.types.begin()), machine};
  return moved(command, block_corner(static_cast<int>(frame / 2 * 37 % blocks)));
}

void time_frames(benchmark::State& state, const FloorCase& test, const Catalogue& catalogue,
                 Engine& engine, const std::function<void()>& force_rebuild, Timings& timings) {
  const Command tick = Step{.frames = 1};
  const auto start = Stopwatch::now();
  Micros worst{};
  for (std::int64_t frame = 0; state.KeepRunning(); ++frame) {
    const auto began = Stopwatch::now();
    if (test.disturbance == Disturbance::rebuild) force_rebuild();
    if (const auto edit = edit_before(frame, test.disturbance, test.blocks, catalogue);
        edit && engine.apply(*edit))
      state.SkipWithError("an edit was refused");
    std::ignore = engine.apply(tick);
    worst = std::max<Micros>(worst, Stopwatch::now() - began);
  }
  state.counters["worst_us"] = worst.count();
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
  const FloorFile file = test.floor(test.blocks);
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
  const FloorFile file = test.floor(test.blocks);
  const double before = heap_megabytes();
  fast::FastFloor floor{{.threads = test.threads}};
  floor.reset(file.catalogue, file.rules);
  build_and_run(file, floor, seconds_to_work);
  if (before > 0) state.counters["MB"] = heap_megabytes() - before;
  state.counters["islands"] = static_cast<double>(floor.census().islands);
  time_frames(
      state, test, file.catalogue, floor, [&] { floor.rebuild_everything(); }, timings);
}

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
  const FloorFile file = (connected ? connected_floor : big_floor)(benchmark_blocks);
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
          {.name = "reference/varied",
           .floor = varied_floor,
           .disturbance = Disturbance::now_and_then,
           .frames = timed_frames / 4},
          {.name = "reference/connected", .floor = connected_floor}};
}

std::vector<FloorCase> fast_cases() {
  const std::size_t cores = std::max(std::thread::hardware_concurrency(), 2U);
  const std::string frame = "fast/frame";
  const std::string tenfold = "fast/tenfold";
  const auto varied = [](const std::string& name, int blocks, std::size_t threads,
                         const std::string& against) {
    return FloorCase{"fast/" + name, blocks,       varied_floor, Disturbance::now_and_then,
                     threads,        timed_frames, against};
  };
  return {varied("varied", benchmark_blocks, 1, "reference/varied"),
          varied("varied-threads", benchmark_blocks, cores, "fast/varied"),
          varied("varied-tenfold", 10 * benchmark_blocks, 1, "fast/varied"),
          varied("varied-tenfold-threads", 10 * benchmark_blocks, cores, "fast/varied-tenfold"),
          {.name = frame, .against = "reference/frame/blocks:" + std::to_string(benchmark_blocks)},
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
          {.name = "fast/connected", .floor = connected_floor, .against = "reference/connected"},
          {.name = "fast/connected-edit",
           .floor = connected_floor,
           .disturbance = Disturbance::tile,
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
