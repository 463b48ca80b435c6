// Taking out of a world all that grows with time, so that a floor has finitely many states.
//
// Runs and pick-ups already hold their time left. Serials and pile ids grow only with edits.
#pragma once

#include "reference/context.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::explore {

class TimeAbstraction {
 public:
  /// `start` is the state that `since_mark` counts from. Throws BadInput for a condition on a map
  /// that has lifetime counters in it.
  TimeAbstraction(const reference::Setup& setup, const std::vector<Condition>& conditions,
                  const Json& start);

  /// Waiting stamps become ranks, and the clock keeps only what decides how frames round. Lifetime
  /// counters go to zero, except that one which a condition reads counts up to just past its
  /// bounds.
  void apply(reference::World& world);

 private:
  void watch(const Condition& condition, const Json& start, const Catalogue& catalogue);
  void rank_stamps(reference::World& world);
  void cap_counters(reference::World& world) const;

  /// Frames whose phases differ by this hand out the same amounts.
  std::int64_t phase_period_;
  std::int64_t most_frames_ = 0;
  Column<KindId, KindTotals> most_totals_;
  std::map<std::string, std::map<KindId, Amount>> most_consumed_;
  std::vector<std::int64_t> stamps_;
};

}  // namespace floorproof::explore
