#include "engines/lanes/gaps.hpp"

#include "engines/lanes/kernels/gaps.hpp"

namespace floorproof::lanes {
namespace {

/// The cached gap of a belt with nothing left to move. If it ever shuts it is set again.
constexpr Micrometres idle_gap{std::int64_t{1} << 62};

}  // namespace

GapBelts::GapBelts(const LaneShape& shape, std::size_t count, GapFlaw flaw, CpuPath path)
    : shape_{checked(shape)},
      flaw_{flaw},
      scans_{scans_for(path)},
      belts_(count, {.span = -shape.spacing}),
      cached_(in_whole_groups(count), idle_gap),
      shut_(cached_.size()) {}

void GapBelts::uncache(Belt& belt, Micrometres cached) {
  if (belt.index == belt.stacks.size()) return;
  belt.stacks[belt.index].set_length(cached);
  belt.span += cached;
}

Micrometres GapBelts::cache(Belt& belt) {
  if (belt.index == belt.stacks.size()) return idle_gap;
  const Micrometres cached = belt.stacks[belt.index].length();
  belt.span -= cached;
  return cached;
}

bool GapBelts::load(BeltId id, KindId kind) {
  Belt& belt = belts_.at(number(id));
  Micrometres& cached = cached_[number(id)];
  const bool idle = belt.index == belt.stacks.size();
  const Micrometres moving = idle ? Micrometres{} : cached;
  const Micrometres room = gap::between(belt.span + moving, shape_.length, shape_.spacing);
  if (!gap::fits(room)) return false;
  make_room(belt.stacks);
  belt.stacks.push_back({room, kind});
  prefetch_after(belt.stacks.back());
  belt.span = shape_.length - moving;
  if (idle) cached = cache(belt);
  return true;
}

// No stack fits in a gap of zero, so the index stays where it is.
bool GapBelts::insert(BeltId id, KindId kind, Micrometres at) {
  check_place(at, shape_.length);
  Belt& belt = belts_.at(number(id));
  uncache(belt, cached_[number(id)]);
  const Micrometres distance = shape_.length - at;
  Micrometres ahead = -shape_.spacing;
  Micrometres behind;
  std::size_t place = 0;
  for (; place < belt.stacks.size(); ++place, ahead = behind) {
    behind = gap::distance_behind(ahead, belt.stacks[place].length(), shape_.spacing);
    if (distance < behind) break;
  }
  const bool last = place == belt.stacks.size();
  const Micrometres before = gap::between(ahead, distance, shape_.spacing);
  const Micrometres after = gap::between(distance, behind, shape_.spacing);
  const bool fits = gap::fits(before) && (last || gap::fits(after));
  if (fits) {
    if (last)
      belt.span = distance;
    else
      belt.stacks[place].set_length(after);
    make_room(belt.stacks);
    belt.stacks.insert(iterator_at(belt.stacks, place), {before, kind});
  }
  cached_[number(id)] = cache(belt);
  return fits;
}

Micrometres GapBelts::pack(Belt& belt, Micrometres shut) const {
  while (belt.index < belt.stacks.size() && gap::is_shut(shut)) {
    belt.stacks[belt.index++].set_length({});
    const Micrometres leftover =
        flaw_ == GapFlaw::leftover_dropped ? Micrometres{} : gap::overrun(shut);
    shut = gap::narrowed(cache(belt), leftover);
  }
  return belt.index < belt.stacks.size() ? shut : idle_gap;
}

inline Micrometres GapBelts::drain(Belt& belt, Micrometres shut) const {
  while (belt.stacks.size() > 1) {
    belt.stacks.pop_front();
    ++belt.left;
    prefetch_after(belt.stacks.front());
    const Micrometres next = belt.stacks.front().length();
    belt.span -= next + shape_.spacing;
    shut = gap::joined(shut, next, shape_.spacing);
    if (!gap::is_shut(shut)) return shut;
  }
  belt.left += std::ssize(belt.stacks);
  belt.stacks.clear();
  belt.span = -shape_.spacing;
  return idle_gap;
}

void GapBelts::advance(std::int64_t frames) {
  if (frames <= 0) return;
  const Micrometres reach = pace_.reach(frames);
  for (const BeltId id :
       std::span{shut_.data(), scans_.narrow_gaps(cached_, reach, shut_.data())}) {
    Micrometres& cached = cached_[number(id)];
    if (number(id) >= belts_.size()) [[unlikely]] {
      cached = idle_gap;  // It only fills the last group.
      continue;
    }
    Belt& belt = belts_[number(id)];
    cached = belt.blocked ? pack(belt, cached) : drain(belt, cached);
  }
}

void GapBelts::block(BeltId id, bool blocked) {
  Belt& belt = belts_.at(number(id));
  belt.blocked = blocked;
  if (blocked) return;
  uncache(belt, cached_[number(id)]);
  belt.index = 0;
  cached_[number(id)] = cache(belt);
}

bool GapBelts::unload(BeltId id) {
  const Belt& belt = belts_.at(number(id));
  return !belt.stacks.empty() &&
         gap::is_shut(belt.index == 0 ? cached_[number(id)] : belt.stacks.front().length()) &&
         remove(id, 0);
}

bool GapBelts::remove(BeltId id, std::size_t place) {
  Belt& belt = belts_.at(number(id));
  if (place >= belt.stacks.size()) return false;
  uncache(belt, cached_[number(id)]);
  const auto gone = iterator_at(belt.stacks, place);
  if (place + 1 == belt.stacks.size())
    belt.span -= gone->length() + shape_.spacing;
  else
    gone[1].set_length(gap::joined(gone->length(), gone[1].length(), shape_.spacing));
  belt.stacks.rerase(gone);
  const auto next_index = flaw_ == GapFlaw::index_moves_one_way
                              ? gap::index_as_written<std::int64_t>
                              : gap::index_after_removal<std::int64_t>;
  belt.index = static_cast<std::size_t>(
      next_index(static_cast<std::int64_t>(belt.index), static_cast<std::int64_t>(place)));
  cached_[number(id)] = cache(belt);
  return true;
}

LaneState GapBelts::observe(BeltId id) const {
  const Belt& belt = belts_.at(number(id));
  LaneState state{.left = belt.left};
  state.stacks.reserve(belt.stacks.size());
  Micrometres distance = -shape_.spacing;
  for (const PackedStack& stack : belt.stacks) {
    const bool is_cached = state.stacks.size() == belt.index;
    distance = gap::distance_behind(distance, is_cached ? cached_[number(id)] : stack.length(),
                                    shape_.spacing);
    state.stacks.push_back({stack.kind(), shape_.length - distance});
  }
  return state;
}

}  // namespace floorproof::lanes
