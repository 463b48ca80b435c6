// `bench`: the benchmarks, on Google Benchmark.
#include <benchmark/benchmark.h>

#include "cli/commands/commands.hpp"
#include "fuzz/generators/cases.hpp"
#include "fuzz/trial.hpp"
#include "model/explore/floors/exploration.hpp"
#include "oracle/judge/lockstep.hpp"
#include "oracle/process/process_engine.hpp"
#include "orders/checking/campaign.hpp"
#include "orders/checking/trial.hpp"
#include "reference/floor.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"
#include "tools/bench/benchmarks.hpp"

namespace floorproof::cli {
namespace {

using benchmark::Counter;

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
      frames += static_cast<double>(
          fuzz::try_floor(floor, {.orders = false, .variations = {}, .step_laws = false}).frames);
  state.counters["frames"] = Counter(frames, Counter::kIsRate);
  state.counters["pieces"] = pieces / cases;
}

/// With every check on, and the search for cycles included.
void explored_states(benchmark::State& state, const explore::Strategy& strategy) {
  const FloorFile floor = tools::small_floor(state.range(0));
  explore::Explored explored;
  while (state.KeepRunning())
    explored = explore::explore(floor, {}, reference::true_mechanics(), strategy);
  state.counters["states"] = static_cast<double>(explored.states);
  state.counters["frames"] = static_cast<double>(explored.frames);
  state.counters["rate"] =
      Counter(static_cast<double>(explored.frames), Counter::kIsIterationInvariantRate);
  if (const double peak = tools::peak_megabytes(); peak > 0) state.counters["peak_MB"] = peak;
}

/// Generated floors in lockstep, with the state compared after every frame. Generating is not
/// timed.
void compare_frames(benchmark::State& state, Candidate& engine, std::uint64_t cases) {
  std::vector<FloorFile> floors;
  for (std::uint64_t index = 0; index < cases; ++index)
    floors.push_back(fuzz::generate_case(1, index));
  const oracle::Criteria criteria{{}, engine.hello()};
  double frames = 0;
  while (state.KeepRunning())
    for (FloorFile& floor : floors) {
      const oracle::Round round =
          oracle::play_both(floor, engine, criteria, oracle::Pace::by_frame);
      if (round.failure) state.SkipWithError(round.failure->text.c_str());
      frames += static_cast<double>(round.frames);
    }
  state.counters["frames"] = Counter(frames, Counter::kIsRate);
}

void compared_in_process(benchmark::State& state) {
  compare_frames(state, *reference_engine(), 400);
}

void compared_over_pipe(benchmark::State& state, const std::string& command_line) {
  oracle::Connection connection{{command_line}};
  oracle::ProcessEngine engine{connection};
  compare_frames(state, engine, 100);
}

/// With its audits. Making the book is not timed.
void filled_orders(benchmark::State& state) {
  const orders::Book book = orders::large_book(10'000);
  while (state.KeepRunning()) {
    const orders::Outcome outcome = orders::fill(book);
    if (outcome.fault || outcome.lack) state.SkipWithError("the book was not filled");
    state.counters["most_parts"] = static_cast<double>(outcome.journal.most_parts);
    state.counters["audits"] = static_cast<double>(outcome.audits);
  }
  state.counters["operations"] = static_cast<double>(book.operations.size());
}

void register_benchmarks(const std::string& word, const std::string& program) {
  benchmark::ClearRegisteredBenchmarks();
  for (auto* const compared :
       {benchmark::RegisterBenchmark("conform/in-process", compared_in_process),
        benchmark::RegisterBenchmark("conform/pipe", compared_over_pipe,
                                     shell_word(program) + " serve"),
        benchmark::RegisterBenchmark("conform/pipe-in-batches", compared_over_pipe,
                                     shell_word(program) + " serve --batches")})
    compared->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("explore/ten-pieces", explored_states, explore::Strategy{})
      ->ArgName("edits")
      ->Arg(1)
      ->Arg(2)
      ->Iterations(1)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  // It takes long, so it runs only by name.
  if (word.find("ten-million") != std::string::npos)
    benchmark::RegisterBenchmark("explore/ten-million", explored_states,
                                 explore::Strategy{.keeps_going = true})
        ->ArgName("edits")
        ->Arg(2)
        ->Iterations(1)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
  benchmark::RegisterBenchmark("fuzz/checked-frames", checked_frames)
      ->Iterations(2)
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("orders/large-book", filled_orders)
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
  tools::register_floor_benchmarks();
  tools::register_lane_benchmarks();
  tools::register_reading_benchmarks();
}

/// Without the warning that the system's timing library was built for debugging: what it times is
/// not.
class TableReporter final : public benchmark::ConsoleReporter {
 public:
  TableReporter() : ConsoleReporter{OO_None} {}

  bool ReportContext(const Context& context) override {
    std::ostream& messages = GetErrorStream();
    std::stringstream lines;
    SetErrorStream(&lines);
    const bool goes_on = ConsoleReporter::ReportContext(context);
    SetErrorStream(&messages);
    for (std::string line; std::getline(lines, line);)
      if (line.find("Library was built as DEBUG") == std::string::npos) messages << line << '\n';
    return goes_on;
  }
};

}  // namespace

Exit bench(const Console& console, const BenchOptions& options) {
  if (!options.save_floor.empty()) {
    write_new_file(options.save_floor, pretty(to_json(tools::big_floor(tools::benchmark_blocks))));
    if (console.json) console.out << pretty(Json::object({{"floor", options.save_floor}}));
    return Exit::holds;
  }
  register_benchmarks(options.word, std::string{console.program});
  TableReporter table;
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
