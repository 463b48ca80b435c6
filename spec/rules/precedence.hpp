// The orders that a dependency table allows.
#pragma once

#include <map>

#include "spec/rules/outside.hpp"

namespace floorproof {

/// What must run before what, directly or through others.
class PartialOrder {
 public:
  PartialOrder(std::size_t entries, const std::vector<Dependency>& dependencies);
  explicit PartialOrder(const Schedule& schedule)
      : PartialOrder{schedule.entries.size(), schedule.dependencies} {}

  IdRange<EntryId> ids() const { return later_.ids(); }
  bool before(EntryId first, EntryId second) const { return later_[first][number(second)]; }
  bool ordered(EntryId a, EntryId b) const { return before(a, b) || before(b, a); }
  void add(Dependency dependency);

 private:
  Column<EntryId, std::vector<bool>> later_;
};

/// The entries along a shortest path, both ends included; empty if there is none. From an entry to
/// itself, that is a cycle.
std::vector<EntryId> path_between(const std::vector<Dependency>& dependencies, EntryId from,
                                  EntryId to);

/// A table's entries stand in the simulator's order, which is the chain's whatever a file lists
/// first. An entry that models nothing goes after the last that it follows.
Schedule in_simulator_order(Schedule table);

/// The chain's own declarations.
const Schedule& built_in_schedule();
/// With the processors around it.
const Schedule& whole_schedule();

/// As the table says, or else as the design does. A processor of the user's own is on a worker.
bool is_on_game_thread(const ScheduleEntry& entry);

/// A table as it bears on the reference's processors.
struct Precedence {
  explicit Precedence(const Schedule& schedule);

  /// The whole chain, with the listed processors in this order.
  Order with_unlisted(const std::vector<ProcessorId>& order) const;
  Order simulator_order() const { return with_unlisted(listed); }
  bool before(ProcessorId first, ProcessorId second) const {
    return after[number(second)].has(first);
  }

  /// Those that the table lists, in the simulator's order.
  std::vector<ProcessorId> listed;
  /// For each of them, all that it must follow.
  std::array<EnumSet<ProcessorId>, processor_count> after{};
  /// A processor that the table leaves out runs straight after the last listed one that the chain
  /// has it follow, or else first of all.
  std::array<std::vector<ProcessorId>, processor_count> trailing{};
  std::vector<ProcessorId> leading;
  /// For each modelled sync processor that the table lists, all that it must follow.
  std::map<OutsideId, EnumSet<ProcessorId>> syncs;

  /// Whether it lists both, and lets the second run before the first.
  bool may_reverse(RacingPair pair) const;
};

const Precedence& built_in_precedence();

}  // namespace floorproof
