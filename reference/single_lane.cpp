#include "reference/single_lane.hpp"

#include <algorithm>
#include <utility>

#include "reference/carriers/landing.hpp"

namespace floorproof::reference {

void SingleLane::reset(const LaneShape& shape) {
  shape_ = shape;
  state_ = {};
  blocked_ = true;
}

bool SingleLane::insert(KindId kind, Micrometres at) {
  std::vector<LaneStack>& stacks = state_.stacks;
  const auto behind =
      std::ranges::partition_point(stacks, [&](const LaneStack& stack) { return stack.at >= at; });
  Neighbours near;
  if (behind != stacks.begin()) near.ahead = std::prev(behind)->at;
  if (behind != stacks.end()) near.behind = behind->at;
  if (!landing_among(kernels_, {at, {}}, near, shape_.length, shape_.spacing)) return false;
  stacks.insert(behind, {kind, at});
  return true;
}

void SingleLane::advance(std::int64_t frames) {
  // Once a frame changes nothing, no later one will.
  for (bool has_changed = true; frames > 0 && std::exchange(has_changed, false); --frames) {
    std::vector<Micrometres> budgets(state_.stacks.size(), shape_.travel);
    while (true) {
      Micrometres ahead = kernel::stop_at(shape_.length, shape_.spacing);
      auto budget = budgets.begin();
      for (LaneStack& stack : state_.stacks) {
        const auto motion = kernels_.advance({stack.at, *budget}, ahead, shape_.spacing);
        has_changed = has_changed || motion.position != stack.at;
        ahead = stack.at = motion.position;
        *budget++ = motion.budget;
      }
      if (blocked_ || !unload()) break;
      budgets.erase(budgets.begin());
      ++state_.left;
      has_changed = true;
    }
  }
}

bool SingleLane::remove(std::size_t place) {
  if (place >= state_.stacks.size()) return false;
  state_.stacks.erase(state_.stacks.begin() + static_cast<std::ptrdiff_t>(place));
  return true;
}

}  // namespace floorproof::reference
