#include "reference/orders/journal.hpp"

namespace floorproof::orders {

void Journal::begin(const Works& works, SlotId slot, Activity activity) {
  auto& [stint, earlier] = open_[slot];
  stint.to = works.now;
  if (stint.activity == Activity::working ||
      (stint.activity != Activity::free && stint.to > stint.from)) {
    earlier.push_back(stints.size());
    stints.push_back(stint);
  }
  if (stint.activity == Activity::free) earlier.clear();
  stint = {works.slots[slot].value_or(OperationId{}), slot, activity, works.now};
}

void Journal::lose(const Works& works, SlotId slot) {
  begin(works, slot, Activity::free);
  for (const std::size_t place : open_[slot].earlier) stints[place].lost = true;
}

void Journal::close(const Works& works) {
  for (const auto& [slot, open] : open_) begin(works, slot, Activity::free);
}

}  // namespace floorproof::orders
