// The proposal that keeps a merge from starving: the run that is joined gives way, in turn.
#pragma once

#include <span>

#include "reference/belts/belt_lanes.hpp"

namespace floorproof::reference {

/// The turns at one run's merges. It has no merges unless `merging` is `in_turn`.
class MergeTurns {
 public:
  MergeTurns(const BeltLanes& belts, LaneId run);

  bool is_empty() const { return merges_.empty(); }
  /// What a stack that is here must stay a spacing behind: `ahead`, or a merge that it waits for.
  /// With no position, it is about to come on at the run's start.
  std::optional<Micrometres> obstacle(std::optional<Micrometres> position,
                                      std::optional<Micrometres> ahead) const;
  /// Whether the merge's waiting stack may use a gap.
  bool belt_merge_turns(const Merge& merge) const;

  /// As `advance_queue`, but with the stop lines.
  bool advance(Micrometres horizon) const;
  void moved(std::optional<Micrometres> from, Micrometres to) const;
  void joined(const Merge& merge, Micrometres landed) const;
  /// Call it before the stacks advance.
  void end_unused_turns() const;

 private:
  MergeTurn& turn_at(const Merge& merge) const;
  Micrometres stop_line(const Merge& merge) const { return merge.centre - spacing_; }

  const BeltLanes& belts_;
  LaneId run_;
  std::span<const Merge> merges_;
  Micrometres spacing_;
};

}  // namespace floorproof::reference
