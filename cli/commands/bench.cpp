// `bench`: the benchmarks, on Google Benchmark.
#include <benchmark/benchmark.h>

#include <fstream>

#include <filesystem>
#include "cli/bench/big_floor.hpp"
#include "cli/bench/small_floor.hpp"
#include "cli/commands/commands.hpp"
#include "fuzz/generators/cases.hpp"
#include "fuzz/trial.hpp"
#include "model/explore/floors/exploration.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/process/process_engine.hpp"
#include "reference/floor.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"

namespace floorproof::cli {
namespace {

using benchmark::Counter;

/// The process's peak resident memory, where the system says.
double peak_megabytes() {
  std::ifstream status{"/proc/self/status"};
  double kilobytes = 0;
  for (std::string word; status >> word;)
    if (word == "VmHWM:") status >> kilobytes;
  return kilobytes / 1024;
}

/// Runs until every carrier and every bot is at work.
reference::Floor working_floor(benchmark::State& state) {
  const FloorFile file = big_floor(static_cast<int>(state.range(0)));
  reference::Floor floor{file.catalogue, file.rules};
  play(file, floor);
  std::ignore = floor.apply(Step{.frames = 90 * file.rules.ticks_per_second});
  const reference::World& world = floor.world();
  state.counters["entities"] = static_cast<double>(world.read<reference::Bodies>().size() +
                                                   world.read<reference::Sections>().all.size());
  state.counters["bots"] = static_cast<double>(world.read<reference::Bots>().all.size());
  state.counters["stacks"] = static_cast<double>(floor.observe().stacks.size());
  return floor;
}

void reference_frame(benchmark::State& state) {
  reference::Floor floor = working_floor(state);
  while (state.KeepRunning()) std::ignore = floor.apply(Step{.frames = 1});
  state.counters["frames"] = Counter(static_cast<double>(state.iterations()), Counter::kIsRate);
  state.counters["peak_MB"] = peak_megabytes();
}

void reference_rebuild(benchmark::State& state) {
  reference::Floor floor = working_floor(state);
  while (state.KeepRunning()) {
    floor.world().write<reference::DirtyTag>().set = true;
    std::ignore = floor.apply(Step{.frames = 1});
  }
}

/// Generated floors with the invariants and the network judge on. Generating them is not timed.
void checked_frames(benchmark::State& state) {
  constexpr std::uint64_t cases = 400;
  std::vector<FloorFile> floors;
  double pieces = 0;
  for (std::uint64_t index = 0; index < cases; ++index)
    for (const Line& line : floors.emplace_back(fuzz::generate_case(1, index)).script) {
      const auto& command = std::get<Command>(line.action);
      if (!line.refused &&
          (std::holds_alternative<PlaceMachine>(command) || std::holds_alternative<Lay>(command) ||
           std::holds_alternative<AddBot>(command)))
        ++pieces;
    }
  double frames = 0;
  while (state.KeepRunning())
    for (FloorFile& floor : floors)
      frames +=
          static_cast<double>(fuzz::try_floor(floor, {.orders = false, .variations = {}}).frames);
  state.counters["frames"] = Counter(frames, Counter::kIsRate);
  state.counters["pieces"] = pieces / cases;
}

/// A whole search, with every check on and the search for cycles included.
void explored_states(benchmark::State& state) {
  const FloorFile floor = small_floor(state.range(0));
  double states = 0;
  while (state.KeepRunning()) states = static_cast<double>(explore::explore(floor).states);
  state.counters["states"] = states;
  state.counters["rate"] = Counter(states, Counter::kIsIterationInvariantRate);
  state.counters["peak_MB"] = peak_megabytes();
}

/// Generated floors in lockstep, with the state compared after every frame. Generating is not
/// timed.
void compare_frames(benchmark::State& state, Candidate& engine, std::uint64_t cases) {
  std::vector<FloorFile> floors;
  floors.reserve(cases);
  for (std::uint64_t index = 0; index < cases; ++index)
    floors.push_back(fuzz::generate_case(1, index));
  const oracle::Terms terms{{}, engine.hello()};
  double frames = 0;
  while (state.KeepRunning())
    for (FloorFile& floor : floors) {
      const oracle::Round round = oracle::play_both(floor, engine, terms, oracle::Pace::by_frame);
      if (round.failure) state.SkipWithError(round.failure->text.c_str());
      frames += static_cast<double>(round.frames);
    }
  state.counters["frames"] = Counter(frames, Counter::kIsRate);
}

void compared_in_process(benchmark::State& state) {
  compare_frames(state, *reference_engine(), 400);
}

void compared_over_pipe(benchmark::State& state) {
  std::error_code error;
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", error);
  oracle::Connection connection{{shell_word(error ? "floorproof" : self.string()) + " serve"}};
  oracle::ProcessEngine engine{connection};
  compare_frames(state, engine, 100);
}

void register_benchmarks(const std::string& word) {
  benchmark::ClearRegisteredBenchmarks();
  for (const auto& [name, body] : {std::pair{"conform/in-process", &compared_in_process},
                                   std::pair{"conform/pipe", &compared_over_pipe}})
    benchmark::RegisterBenchmark(name, body)
        ->Iterations(1)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("explore/ten-pieces", explored_states)
      ->ArgName("edits")
      ->Arg(1)
      ->Iterations(3)
      ->Unit(benchmark::kMillisecond);
  // It takes minutes, so it runs only by name.
  if (word.find("ten-million") != std::string::npos)
    benchmark::RegisterBenchmark("explore/ten-million", explored_states)
        ->ArgName("edits")
        ->Arg(2)
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
  benchmark::RegisterBenchmark("fuzz/checked-frames", checked_frames)
      ->Iterations(2)
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("reference/frame", reference_frame)
      ->ArgName("blocks")
      ->Arg(benchmark_blocks / 10)
      ->Arg(benchmark_blocks)
      ->Arg(std::int64_t{2} * benchmark_blocks)
      ->Iterations(900)
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("reference/frame-with-rebuild", reference_rebuild)
      ->ArgName("blocks")
      ->Arg(benchmark_blocks)
      ->Iterations(30)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace

Exit bench(const Console& console, const BenchOptions& options) {
  if (!options.save_floor.empty()) {
    write_file(options.save_floor, pretty(to_json(big_floor(benchmark_blocks))));
    if (console.json) console.out << pretty(Json::object({{"floor", options.save_floor}}));
    return Exit::holds;
  }
  register_benchmarks(options.word);
  benchmark::ConsoleReporter table{benchmark::ConsoleReporter::OO_None};
  benchmark::JSONReporter document;
  benchmark::BenchmarkReporter& reporter =
      console.json ? static_cast<benchmark::BenchmarkReporter&>(document) : table;
  reporter.SetOutputStream(&console.out);
  reporter.SetErrorStream(&console.err);
  if (benchmark::RunSpecifiedBenchmarks(&reporter, options.word) == 0)
    throw BadInput{"no benchmark's name matches " + quote(options.word)};
  return Exit::holds;
}

}  // namespace floorproof::cli
