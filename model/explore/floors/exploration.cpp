#include "model/explore/floors/exploration.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace floorproof::explore {
namespace {

using reference::Mechanics;

constexpr std::int64_t endless_work = std::numeric_limits<std::int64_t>::max();

class FloorSearch {
 public:
  FloorSearch(const FloorFile& file, const Mechanics& mechanics, std::optional<RandomRun> run = {})
      : system{file, mechanics, std::move(run)} {}

  /// None if it has only come to so much work, and can go on.
  std::optional<Stop> go_on(SearchLimits limits, std::int64_t work) {
    bool is_paused = false;
    limits.go_on = [&, asked = limits.go_on](const StateGraph& so_far) {
      return asked(so_far) && !(is_paused = system.work() >= work);
    };
    const Stop stop = search(graph, system, limits);
    return is_paused ? std::nullopt : std::optional{stop};
  }

  Explored result(Stop stop) {
    return {.stop = stop,
            .states = graph.states(),
            .transitions = graph.transitions(),
            .frames = system.frames(),
            .depth = graph.is_complete() ? 0 : graph.path_to(graph.frontier()).size(),
            .findings = findings_in(system, graph)};
  }

  FloorSystem system;
  StateGraph graph{system.start()};
};

/// `work` is what it may do, and is left as what it did not.
Explored random_run(const FloorFile& file, const Mechanics& mechanics, const SearchLimits& limits,
                    RandomRun run, std::int64_t& work) {
  FloorSearch one{file, mechanics, std::move(run)};
  one.system.skip_frames();
  one.go_on(limits, work);
  work -= one.system.work();
  Explored explored = one.result(Stop::random_runs);
  for (Finding& finding : explored.findings)
    if (!finding.counterexample) finding.evidence = {};
  return explored;
}

void add_run(Explored& all, Explored run) {
  ++all.random_runs;
  all.frames += run.frames;
  if (all.findings.empty()) all.findings = std::move(run.findings);
  for (std::size_t nth = 0; nth < run.findings.size(); ++nth)
    if (run.findings[nth].counterexample) all.findings[nth] = std::move(run.findings[nth]);
}

bool has_edits(const Exploration& exploration) {
  return !exploration.edits.empty() && exploration.budget > 0;
}

bool has_choices(const Exploration& exploration) {
  return has_edits(exploration) || !exploration.pause.empty() || !exploration.frame_lengths.empty();
}

}  // namespace

bool Explored::has_failed() const {
  return std::ranges::any_of(findings,
                             [](const Finding& each) { return each.counterexample.has_value(); });
}

Explored explore(const FloorFile& file, const SearchLimits& limits, const Mechanics& mechanics,
                 const Strategy& strategy) {
  // A look costs about what the search since the last one did, times these.
  constexpr std::int64_t growth = 4;
  constexpr std::int64_t random_share = 16;
  FloorSearch all{file, mechanics};
  std::optional<Stop> stop;
  std::uint64_t runs = 0;
  for (std::int64_t work = strategy.small_search; !(stop = all.go_on(limits, work));
       work = strategy.keeps_going ? endless_work : growth * (work + 1)) {
    // The steady state is counted frame by frame.
    if (has_choices(file.explore)) all.system.skip_frames();
    if (strategy.keeps_going) continue;
    Explored so_far = all.result(Stop::failure_found);
    // The search goes by depth, so it comes last to a cycle that is far from the start.
    for (std::int64_t left = std::max(strategy.small_search, work / random_share);
         left > 0 && has_choices(file.explore) && !so_far.has_failed() && limits.go_on(all.graph);)
      add_run(so_far, random_run(file, mechanics, limits, {file.explore, 0, runs++}, left));
    if (so_far.has_failed()) return so_far;
  }
  if (stop == Stop::complete && all.system.left_orders_out()) stop = Stop::order_limit;
  if (stop == Stop::complete) all.system.require_conditions_judged();
  Explored explored = all.result(*stop);
  if (stop != Stop::complete) return explored;
  if (has_edits(file.explore)) explored.edits_never_taken = all.system.edits_never_taken();
  if (!has_choices(file.explore) && !all.system.failures().race)
    explored.steady = steady_state_in(all.system, all.graph);
  return explored;
}

Explored explore_randomly(const FloorFile& file, const RandomRuns& runs, const SearchLimits& limits,
                          const Mechanics& mechanics) {
  // A floor may take for ever to repeat itself.
  constexpr std::int64_t work_a_run = 40'000'000;
  const std::size_t batch = 4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  Explored all{.stop = Stop::random_runs};
  const StateGraph no_graph{""};
  for (std::uint64_t first = runs.shard; first < runs.count; first += batch * runs.shards) {
    std::vector<Explored> found(
        std::min<std::uint64_t>(batch, (runs.count - first - 1) / runs.shards + 1));
    tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t nth) {
      std::int64_t work = work_a_run;
      found[nth] = random_run(file, mechanics, limits,
                              {file.explore, runs.seed, first + nth * runs.shards}, work);
    });
    for (Explored& run : found) {
      add_run(all, std::move(run));
      if (all.has_failed()) return all;
    }
    if (!limits.go_on(no_graph)) return all.stop = Stop::interrupted, all;
  }
  return all;
}

}  // namespace floorproof::explore
