#include "orders/shop/journal.hpp"

namespace floorproof::orders {

void Journal::begin(const ShopState& state, SlotId slot, Activity activity) {
  auto& [interval, earlier] = open_[slot];
  interval.to = state.now;
  if (interval.activity == Activity::working ||
      (interval.activity != Activity::free && interval.to > interval.from)) {
    earlier.push_back(intervals.size());
    intervals.push_back(interval);
  }
  if (interval.activity == Activity::free) earlier.clear();
  interval = {state.slots[slot].value_or(OperationId{}), slot, activity, state.now};
}

void Journal::lose(const ShopState& state, SlotId slot) {
  begin(state, slot, Activity::free);
  for (const std::size_t place : open_[slot].earlier) intervals[place].lost = true;
}

void Journal::close(const ShopState& state) {
  for (const auto& [slot, open] : open_) {
    // It has taken no time yet, but it is what the book stopped at.
    const WorkInterval last = open.interval;
    begin(state, slot, Activity::free);
    if (last.activity != Activity::free && last.activity != Activity::working &&
        last.from == state.now)
      intervals.emplace_back(last).to = state.now;
  }
}

}  // namespace floorproof::orders
