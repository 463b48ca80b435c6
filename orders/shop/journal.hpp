// What a run tells those who watch it. No processor reads it.
#pragma once

#include <stdexcept>

#include "orders/shop/shop_state.hpp"

namespace floorproof::orders {

/// A law was broken. The state is of no use afterwards.
class Breach : public std::runtime_error {
 public:
  Breach(RuleId broken, const std::string& detail) : std::runtime_error{detail}, rule{broken} {}
  RuleId rule;
};

/// What a slot is doing.
enum class Activity : std::uint8_t { free, waiting, working, unpowered, exporting };

/// A stretch of time that one operation spent in one slot.
struct WorkInterval {
  OperationId operation{};
  SlotId slot{};
  Activity activity = Activity::free;
  Microseconds from{};
  Microseconds to{};
  /// Its machine was destroyed before the operation was done.
  bool lost = false;
  bool operator==(const WorkInterval&) const = default;
};

class Journal {
 public:
  void fire(RuleId rule) { ++fired[number(rule)]; }
  /// Ends what the slot was doing, and begins this.
  void begin(const ShopState& state, SlotId slot, Activity activity);
  /// Marks as lost all that the slot has done for its present operation.
  void lose(const ShopState& state, SlotId slot);
  /// Ends all that is still going on.
  void close(const ShopState& state);

  std::array<std::int64_t, rule_names.size()> fired{};
  /// Without those that took no time, unless they were work or were going on at the end.
  std::vector<WorkInterval> intervals;
  /// When the last product came to its bin.
  Microseconds makespan{};
  /// Operations whose work remaining has been worked out.
  std::int64_t graph_visits = 0;
  std::int64_t most_parts = 0;

 private:
  struct Open {
    WorkInterval interval;
    /// Where its operation's earlier intervals in this slot are.
    std::vector<std::size_t> earlier;
  };
  std::map<SlotId, Open> open_;
};

}  // namespace floorproof::orders
