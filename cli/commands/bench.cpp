// `bench`: the benchmarks, on Google Benchmark.
#include <benchmark/benchmark.h>

#include <fstream>

#include "cli/bench/big_floor.hpp"
#include "cli/commands/commands.hpp"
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

void register_benchmarks() {
  benchmark::ClearRegisteredBenchmarks();
  benchmark::RegisterBenchmark("reference/frame", reference_frame)
      ->ArgName("blocks")
      ->Arg(benchmark_blocks / 10)
      ->Arg(benchmark_blocks)
      ->Arg(benchmark_blocks * 2)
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
  register_benchmarks();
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
