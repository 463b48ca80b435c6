#include "tools/bench/benchmarks.hpp"

#include <benchmark/benchmark.h>

namespace floorproof::tools {
namespace {

void read_big_floor(benchmark::State& state) {
  const std::string text = pretty(to_json(big_floor(static_cast<int>(state.range(0)))));
  std::size_t lines = 0;
  while (state.KeepRunning()) lines = parse_floor("benchmark.floor.json", text).script.size();
  state.counters["commands"] = static_cast<double>(lines);
  state.counters["file_bytes"] = static_cast<double>(text.size());
}

}  // namespace

void register_reading_benchmarks() {
  benchmark::RegisterBenchmark("reading/floor", read_big_floor)
      ->ArgName("blocks")
      ->Arg(benchmark_blocks)
      ->Arg(std::int64_t{10} * benchmark_blocks)
      ->Iterations(5)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace floorproof::tools
