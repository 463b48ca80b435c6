// What worker threads could gain from a table (§8).
#pragma once

#include "model/schedule/conflicts.hpp"

namespace floorproof::schedule {

/// Costs are microseconds if the table gives any. Otherwise each processor costs 1.
struct Workload {
  bool is_measured = false;
  std::int64_t total = 0;
  std::vector<EntryId> game_thread{};
  std::int64_t game_thread_cost = 0;
  /// The costliest chain of dependencies.
  std::vector<EntryId> critical_path{};
  std::int64_t critical_cost = 0;
  /// Those of it on the game thread that come straight after a worker's.
  std::vector<EntryId> hand_overs{};
  /// The pairs that Mass may run at once: unordered, sharing no fragment that either writes, and
  /// not both on the game thread.
  std::vector<Dependency> at_once{};
  /// No two of these can run at once, so no frame is shorter than their cost.
  std::vector<EntryId> one_at_a_time{};
  std::int64_t least_cost = 0;

  /// However many workers there are.
  double most_gain() const {
    return least_cost == 0 ? 1 : static_cast<double>(total) / static_cast<double>(least_cost);
  }
};

Workload workload_of(const Schedule& schedule, const Conflicts& conflicts);

}  // namespace floorproof::schedule
