#include "engines/lanes/timestamps.hpp"

#include <algorithm>
#include <limits>

namespace floorproof::lanes {
namespace {

constexpr Micrometres never_due{std::numeric_limits<std::int64_t>::max()};

}  // namespace

StampBelts::StampBelts(const LaneShape& shape, std::size_t count, const StampOptions& options)
    : shape_{checked(shape)},
      options_{options},
      belts_(count, {.length = shape.length}),
      due_(in_whole_groups(count), never_due),
      leaving_(due_.size()) {
  if (options.period.value < 1 || options.period.value > stamp::longest_period)
    throw std::invalid_argument{"the clock's period must be from 1 to 2^44 micrometres"};
  // The first wrap comes after one length, so that every test meets it.
  clock_ = larger(options.period - shape.length, Micrometres{});
}

Micrometres StampBelts::distance_of(const Belt& belt, std::size_t place) const {
  return stamp::distance(belt.stacks[place].length(), belt.head,
                         shape_.spacing * static_cast<std::int64_t>(place), now_of(belt));
}

inline Micrometres StampBelts::due_of(const Belt& belt) const {
  if (belt.blocked || belt.stacks.empty()) return never_due;
  return stamp::departure(belt.stacks.front().length(), belt.head) - belt.offset;
}

inline void StampBelts::pop_front(Belt& belt) const {
  prefetch_after(belt.stacks.front());
  belt.stacks.pop_front();
  if (!options_.as_written) belt.head = stamp::head_behind(belt.head, shape_.spacing);
}

void StampBelts::restamp(Belt& belt, std::size_t first) const {
  if (options_.as_written) return;
  for (std::size_t place = first; place < belt.stacks.size(); ++place)
    belt.stacks[place].set_length(stamp::arrival_from(distance_of(belt, place), now_of(belt)));
}

bool StampBelts::load(BeltId id, KindId kind) {
  Belt& belt = belts_.at(number(id));
  if (belt.stacks.empty()) return insert(id, kind, {});
  const Micrometres rear =
      stamp::distance(belt.stacks.back().length(), belt.head,
                      shape_.spacing * (std::ssize(belt.stacks) - 1), now_of(belt));
  if (!apart(rear, belt.length, shape_.spacing)) return false;
  make_room(belt.stacks);
  belt.stacks.push_back({stamp::arrival_from(belt.length, now_of(belt)), kind});
  prefetch_after(belt.stacks.back());
  return true;
}

bool StampBelts::insert(BeltId id, KindId kind, Micrometres at) {
  Belt& belt = belts_.at(number(id));
  check_place(at, belt.length);
  const Micrometres distance = belt.length - at;
  std::size_t place = belt.stacks.size();
  while (place > 0 && distance < distance_of(belt, place - 1)) --place;
  if ((place > 0 && !apart(distance_of(belt, place - 1), distance, shape_.spacing)) ||
      (place < belt.stacks.size() && !apart(distance_of(belt, place), distance, shape_.spacing)))
    return false;
  // A new front takes the head from a queue that may be moving by it.
  if (place == 0) {
    restamp(belt, 0);
    belt.head = now_of(belt);
  }
  make_room(belt.stacks);
  belt.stacks.insert(iterator_at(belt.stacks, place),
                     {stamp::arrival_from(distance, now_of(belt)), kind});
  due_[number(id)] = due_of(belt);
  return true;
}

void StampBelts::advance(std::int64_t frames) {
  if (frames <= 0) return;
  const Micrometres now = clock_ += pace_.reach(frames);
  for (const BeltId id : std::span{leaving_.data(), scans_.find_due(due_, now, leaving_.data())}) {
    Belt& belt = belts_[number(id)];
    Micrometres due;
    do {
      pop_front(belt);
      ++belt.left;
      due = due_of(belt);
    } while (stamp::has_come(due, now));
    due_[number(id)] = due;
  }
  if (stamp::has_come(options_.period, now)) wrap();
}

void StampBelts::rebase(Belt& belt) const {
  const Micrometres now = now_of(belt);
  for (PackedStack& stack : belt.stacks) stack.set_length(stamp::rebased(stack.length(), now));
  belt.head = stamp::rebased(belt.head, now);
  belt.offset = -clock_;
}

void StampBelts::wrap() {
  for (std::size_t i = 0; i < belts_.size(); ++i) {
    rebase(belts_[i]);
    belts_[i].offset = {};
    due_[i] = due_of(belts_[i]);
  }
  clock_ = {};
  ++wraps_;
}

void StampBelts::block(BeltId id, bool blocked) {
  Belt& belt = belts_.at(number(id));
  belt.blocked = blocked;
  belt.head = stamp::released(belt.head, now_of(belt));
  due_[number(id)] = due_of(belt);
}

bool StampBelts::unload(BeltId id) {
  const Belt& belt = belts_.at(number(id));
  return !belt.stacks.empty() && distance_of(belt, 0) == Micrometres{} && remove(id, 0);
}

bool StampBelts::remove(BeltId id, std::size_t place) {
  Belt& belt = belts_.at(number(id));
  if (place >= belt.stacks.size()) return false;
  if (place == 0) {
    belt.head = stamp::released(belt.head, now_of(belt));
    pop_front(belt);
  } else {
    restamp(belt, place + 1);
    belt.stacks.erase(iterator_at(belt.stacks, place));
  }
  due_[number(id)] = due_of(belt);
  return true;
}

void StampBelts::resize(Belt& belt, Micrometres by) {
  if (by <= -belt.length || longest_lane - belt.length < by)
    throw std::invalid_argument{"a belt's length must stay above zero, and within the floor"};
  belt.length += by;
  shape_.length = larger(shape_.length, belt.length);
  pace_ = {shape_.travel, shape_.length};
}

std::vector<KindId> StampBelts::move_end(BeltId id, Micrometres by) {
  Belt& belt = belts_.at(number(id));
  resize(belt, by);
  belt.head = stamp::released(belt.head, now_of(belt));
  std::vector<KindId> cut;
  while (!belt.stacks.empty() && distance_of(belt, 0) < -by) {
    cut.push_back(belt.stacks.front().kind());
    pop_front(belt);
  }
  belt.offset = stamp::offset_after(belt.offset, by);
  if (options_.period < larger(belt.offset, -belt.offset)) rebase(belt);
  due_[number(id)] = due_of(belt);
  return cut;
}

std::vector<KindId> StampBelts::move_start(BeltId id, Micrometres by) {
  Belt& belt = belts_.at(number(id));
  resize(belt, by);
  std::vector<KindId> cut;
  while (!belt.stacks.empty() && belt.length < distance_of(belt, belt.stacks.size() - 1)) {
    cut.push_back(belt.stacks.back().kind());
    belt.stacks.pop_back();
  }
  std::ranges::reverse(cut);
  due_[number(id)] = due_of(belt);
  return cut;
}

LaneState StampBelts::observe(BeltId id) const {
  const Belt& belt = belts_.at(number(id));
  LaneState state{.left = belt.left};
  state.stacks.reserve(belt.stacks.size());
  for (std::size_t place = 0; place < belt.stacks.size(); ++place)
    state.stacks.push_back({belt.stacks[place].kind(), belt.length - distance_of(belt, place)});
  return state;
}

}  // namespace floorproof::lanes
