// A dependency table as a graph: its orders, its stages, and what pruning does to it.
#pragma once

#include "spec/rules/precedence.hpp"

namespace floorproof::schedule {

/// How many orders the table allows, leaving out the processors around the chain. None if they are
/// too many to count.
std::optional<std::int64_t> count_orders(const Schedule& schedule);

/// Each entry in the earliest stage that it can run in. Those in one stage are unordered.
std::vector<std::vector<EntryId>> stages_of(const Schedule& schedule);
std::vector<EntryId> longest_chain(const Schedule& schedule);

/// The pairs that stay ordered whatever is pruned: some path between them has no prunable entry.
std::vector<Dependency> lasting_pairs(const Schedule& schedule);
/// Prunable entries whose loss leaves an ordered pair unordered, with none to spare.
std::vector<EntryId> pruning_that_frees(const Schedule& schedule, Dependency pair);
/// The table without these entries and their dependencies.
Schedule without_entries(const Schedule& schedule, const std::vector<EntryId>& dropped);

struct Repair {
  std::vector<Dependency> added;
  /// False if the search gave up before it could rule out a smaller set.
  bool smallest = true;
};
/// The fewest dependencies, each in the simulator's order, that put all these pairs in that order.
/// The table must have none against it.
Repair order_pairs(const Schedule& schedule, std::vector<Dependency> pairs);

}  // namespace floorproof::schedule
