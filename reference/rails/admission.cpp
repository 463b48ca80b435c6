#include "reference/rails/admission.hpp"

#include <queue>
#include <set>

namespace floorproof::reference {
namespace {

using RunGraph = Column<RailRunId, std::set<RailRunId>>;

/// For each run, those whose rear can hold up its front. They are its exits and, since a front may
/// wait for another's turn at a join, the exits of each run that shares an exit with it.
RunGraph runs_waited_for(const RailNetwork& network) {
  RunGraph exits(network.runs.size());
  RunGraph feeders(network.runs.size());
  for (const RailRunId run : network.runs.ids())
    for (const auto& exit : network.runs[run].exits)
      if (const auto* const next = std::get_if<RailRunId>(&exit)) {
        exits[run].insert(*next);
        feeders[*next].insert(run);
      }
  RunGraph waited_for(network.runs.size());
  for (const RailRunId run : network.runs.ids())
    for (const RailRunId next : exits[run])
      for (const RailRunId rival : feeders[next])
        waited_for[run].insert(exits[rival].begin(), exits[rival].end());
  return waited_for;
}

/// For each run that `from` can come to wait for, the fewest stacks that pass the wait on so far.
std::map<RailRunId, std::int64_t> stacks_to_reach(const RailNetwork& network, const RunGraph& graph,
                                                  RailRunId from, Micrometres spacing) {
  using Chain = std::pair<std::int64_t, RailRunId>;
  std::priority_queue<Chain, std::vector<Chain>, std::greater<>> open;
  const auto extend = [&](std::int64_t stacks, RailRunId last) {
    for (const RailRunId next : graph[last]) {
      const Micrometres length = cell_length * network.runs[next].tiles;
      open.emplace(stacks + static_cast<std::int64_t>(length / spacing), next);
    }
  };
  std::map<RailRunId, std::int64_t> fewest;
  for (extend(0, from); !open.empty();) {
    const auto [stacks, run] = open.top();
    open.pop();
    if (fewest.emplace(run, stacks).second) extend(stacks, run);
  }
  return fewest;
}

/// Whether the rest of its route, from this lane on, has a run of the loop.
bool crosses(const RailLanes& rails, LaneId lane, const Delivery& delivery, const RailLoop& loop) {
  while (!std::ranges::binary_search(loop.runs, rails.run_of(lane))) {
    const std::optional<Side> way = rails.way_out(lane, delivery);
    const LaneId* const next = way ? std::get_if<LaneId>(&rails[lane].exits[*way]) : nullptr;
    if (next == nullptr) return false;
    lane = *next;
  }
  return true;
}

}  // namespace

std::vector<RailLoop> find_loops(const RailNetwork& network, Micrometres spacing) {
  const RunGraph graph = runs_waited_for(network);
  Column<RailRunId, std::map<RailRunId, std::int64_t>> fewest;
  for (const RailRunId run : network.runs.ids())
    fewest.push_back(stacks_to_reach(network, graph, run, spacing));
  std::vector<RailLoop> loops;
  for (const RailRunId run : network.runs.ids()) {
    if (!fewest[run].contains(run)) continue;
    RailLoop loop{.stacks_to_fill = fewest[run].at(run)};
    for (const auto& [other, stacks] : fewest[run]) {
      if (!fewest[other].contains(run)) continue;
      loop.runs.push_back(other);
      loop.stacks_to_fill = std::min(loop.stacks_to_fill, fewest[other].at(other));
    }
    if (loop.runs.front() == run) loops.push_back(std::move(loop));
  }
  return loops;
}

/// Rule rail/admit (definition, proposed, §4.8). If `rail_admission` is `below_loop_limit`, a stack
/// is loaded only if each loop on its route will still have too few to fill it. Every stack that is
/// on the loop, or whose route leads to it, counts. A loop is a cycle of runs, each of which can
/// hold up the one before, and it is filled by as many stacks as each has whole spacings. Cycles
/// that share a run are one loop, with the limit of the smallest.
bool rail_admit(const RailLanes& rails, LaneId start, const Delivery& delivery) {
  const RailNetwork& network = rails.network_of(start);
  return std::ranges::all_of(network.loops, [&](const RailLoop& loop) {
    if (!crosses(rails, start, delivery, loop)) return true;
    std::int64_t stacks = 1;
    for (const LaneId lane : rails.set().lanes.ids())
      for (const MovingStack& other : rails.queue_on(lane))
        if (&rails.network_of(lane) == &network && crosses(rails, lane, other.stack.delivery, loop))
          ++stacks;
    return stacks < loop.stacks_to_fill;
  });
}

}  // namespace floorproof::reference
