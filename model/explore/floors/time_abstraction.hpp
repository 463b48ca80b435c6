// Taking out of a world all that grows with time, so that a floor has finitely many states.
//
// Runs and pick-ups already hold their time left. Serials and pile ids grow only with edits.
#pragma once

#include <set>

#include "reference/context.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::explore {

class TimeAbstraction {
 public:
  /// `start` is the state that `since_mark` counts from. Throws BadInput for a condition on a map
  /// that has lifetime counters in it, or on a difference that cannot be kept.
  TimeAbstraction(const reference::Setup& setup, const Exploration& exploration, const Json& start);

  /// Waiting stamps become ranks, and the clock keeps only what decides how frames round. Lifetime
  /// counters go to zero, except that one which a condition reads counts up to just past its
  /// bounds, and those that conditions compare are lowered together. `decided` has a bit for each
  /// condition that need not be judged again.
  void apply(reference::World& world, std::uint64_t decided = 0);

 private:
  /// A total of the floor, or what one machine has consumed.
  struct Counter {
    KindId kind{};
    Total total{};
    std::optional<std::string> machine{};
    auto operator<=>(const Counter&) const = default;
  };
  using Group = std::set<Counter>;

  static std::optional<Counter> counter_at(const std::string& path, const Catalogue& catalogue);
  void compare(std::size_t number, const Exploration& exploration, const Catalogue& catalogue);
  /// Counters are of one group if a chain of undecided conditions compares them.
  const std::vector<Group>& groups(std::uint64_t decided);
  /// Null if its machine is gone.
  static Amount* value_of(const Counter& counter, reference::World& world);
  Amount cap_of(const Counter& counter) const;
  void watch(const Condition& condition, const Json& start, const Catalogue& catalogue);
  void rank_stamps(reference::World& world);
  void cap_counters(reference::World& world) const;

  /// Frames whose phases differ by this hand out the same amounts.
  std::int64_t phase_period_;
  std::int64_t most_frames_ = 0;
  Column<KindId, KindTotals> most_totals_;
  std::map<std::string, std::map<KindId, Amount>> most_consumed_;
  /// By the condition's number.
  std::map<std::size_t, Group> compared_;
  std::map<std::uint64_t, std::vector<Group>> groups_;
  std::vector<std::int64_t> stamps_;
};

}  // namespace floorproof::explore
