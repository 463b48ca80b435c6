#include "engines/lanes/plain.hpp"

#include "engines/lanes/kernels/chained.hpp"

namespace floorproof::lanes {

bool PlainBelts::insert(BeltId id, KindId kind, Micrometres at) {
  check_place(at, shape_.length);
  Belt& belt = belts_.at(number(id));
  std::vector<Micrometres>& positions = belt.positions;
  auto behind = positions.end();
  while (behind != positions.begin() && behind[-1] < at) --behind;
  if ((behind != positions.begin() && !apart(behind[-1], at, shape_.spacing)) ||
      (behind != positions.end() && !apart(*behind, at, shape_.spacing)))
    return false;
  belt.kinds.insert(belt.kinds.begin() + (behind - positions.begin()), kind);
  positions.insert(behind, at);
  return true;
}

void PlainBelts::advance(std::int64_t frames) {
  if (frames <= 0) return;
  const Micrometres reach = pace_.reach(frames);
  const Micrometres length = shape_.length;
  const Micrometres spacing = shape_.spacing;
  for (std::size_t i = 0; i < belts_.size(); ++i) {
    Belt& belt = belts_[i];
    Micrometres ahead = belt.blocked ? length + spacing : chained::open_end(length, reach, spacing);
    for (Micrometres& position : belt.positions)
      ahead = position = follow(position, reach, ahead, spacing);
    for (; !belt.blocked && !belt.positions.empty() && length <= belt.positions.front();
         ++belt.left)
      remove(id_at<BeltId>(i), 0);
  }
}

bool PlainBelts::unload(BeltId id) {
  const Belt& belt = belts_.at(number(id));
  return !belt.positions.empty() && belt.positions.front() == shape_.length && remove(id, 0);
}

bool PlainBelts::remove(BeltId id, std::size_t place) {
  Belt& belt = belts_.at(number(id));
  if (place >= belt.kinds.size()) return false;
  belt.positions.erase(belt.positions.begin() + static_cast<std::ptrdiff_t>(place));
  belt.kinds.erase(belt.kinds.begin() + static_cast<std::ptrdiff_t>(place));
  return true;
}

LaneState PlainBelts::observe(BeltId id) const {
  const Belt& belt = belts_.at(number(id));
  LaneState state{.left = belt.left};
  state.stacks.reserve(belt.kinds.size());
  for (std::size_t i = 0; i < belt.kinds.size(); ++i)
    state.stacks.push_back({belt.kinds[i], belt.positions[i]});
  return state;
}

}  // namespace floorproof::lanes
