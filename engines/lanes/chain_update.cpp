// Moving a chain. Belt lanes take any number of frames in one step. A delay lane takes and gives
// only at a frame's end, so an update is cut at each frame where one might.
#include <limits>
#include <span>

#include "engines/lanes/chain.hpp"

namespace floorproof::lanes {
namespace {

constexpr std::int64_t no_frame = std::numeric_limits<std::int64_t>::max();

}  // namespace

void Chain::catch_up() { update(std::exchange(owed_, 0)); }

void Chain::update(std::int64_t frames) {
  while (frames > 0) {
    const std::int64_t step = smaller(frames, quiet_frames());
    const bool moved = move(step);
    const bool handed = has_delays() && hand_over_at_delays();
    if (!moved && !handed) return;
    frames -= step;
  }
}

std::int64_t Chain::frames_until_room(std::size_t link) const {
  if (accepts(link)) return 1;
  // Another lane's hand-over must come first, and that cuts the update itself.
  if (link == lanes_.size() || lanes_[link].delays()) return no_frame;
  const Micrometres start = lanes_[link].start;
  while (lanes_[link].stacks.empty()) ++link;
  const Micrometres rear = lanes_[link].start + lanes_[link].rear() - start;
  // The rear of a run that is shorter than a spacing makes room by leaving.
  const bool may_leave = lanes_[link].run == lanes_.back().run && !blocked_;
  const Micrometres mark =
      may_leave ? smaller(shape_.spacing, shape_.length - start) : shape_.spacing;
  return frames_to_cover((mark - rear).value, shape_.travel.value);
}

std::int64_t Chain::frames_until_offer(std::size_t link) const {
  const Lane& last = lanes_[link];
  for (++link; link-- > 0 && lanes_[link].run == last.run;)
    if (const Lane& lane = lanes_[link]; !lane.stacks.empty())
      return frames_to_cover((last.start + last.length - lane.start - lane.front()).value,
                             shape_.travel.value);
  return no_frame;
}

std::int64_t Chain::quiet_frames() const {
  std::int64_t quiet = no_frame;
  if (!has_delays()) return quiet;
  for (std::size_t link = 0; link < lanes_.size(); ++link) {
    const Lane& lane = lanes_[link];
    if (!lane.delays()) continue;
    if (!lane.stacks.empty())
      quiet = smaller(quiet, lane.remaining > 0 ? lane.remaining : frames_until_room(link + 1));
    else if (link > 0 && !lanes_[link - 1].delays())
      quiet = smaller(quiet, frames_until_offer(link - 1));
  }
  return quiet;
}

bool Chain::move_stacks(Lane& lane, Micrometres reach, Micrometres& ahead) const {
  const Micrometres spacing = shape_.spacing;
  if (lane.stacks.empty()) return false;
  // Stacks are a spacing apart. So all go as far as the front does, if it is free or they are
  // packed.
  const Micrometres travel = follow(lane.front(), reach, ahead, spacing) - lane.front();
  if (flaw_ == ChainFlaw::none &&
      (travel == reach || lane.front() - lane.rear() == spacing * (std::ssize(lane.stacks) - 1))) {
    lane.shift += travel;
    ahead = lane.rear();
    return travel != Micrometres{};
  }
  const Micrometres shift = std::exchange(lane.shift, {});
  Micrometres last = ahead;
  Micrometres moved;
  for (const auto& [first, count] : {lane.stacks.array_one(), lane.stacks.array_two()})
    for (LaneStack& stack : std::span{first, count}) {
      stack.at += shift;
      last = follow(stack.at, reach, last, spacing);
      if (flaw_ != ChainFlaw::none) [[unlikely]] {
        if (flaw_ == ChainFlaw::leftover_dropped && !lane.ends_run)
          last = smaller(last, lane.length);
        if (flaw_ == ChainFlaw::one_hand_over && &stack != &lane.stacks.front())
          last = smaller(last, lane.length - Micrometres{1});
      }
      moved = larger(moved, last - std::exchange(stack.at, last));
    }
  ahead = last;
  return moved != Micrometres{};
}

bool Chain::move(std::int64_t frames) {
  const Micrometres reach = pace_.reach(frames);
  bool changed = false;
  Micrometres ahead;
  for (std::size_t link = lanes_.size(); link-- > 0;) {
    Lane& lane = lanes_[link];
    if (lane.delays()) {
      changed = changed || lane.remaining > 0;
      lane.remaining = chained::counted_down(lane.remaining, frames);
      continue;
    }
    if (!lane.ends_run)
      ahead = chained::seen_from_behind(ahead, lane.length);
    else if (link + 1 == lanes_.size() && !blocked_)
      ahead = chained::open_end(lane.length, reach, shape_.spacing);
    else
      ahead = lane.length + shape_.spacing;
    const bool moved = move_stacks(lane, reach, ahead);
    changed = pass_on(link) || moved || changed;
  }
  return changed;
}

/// Hands on what has run past a belt lane's end, through as many lanes as its travel reaches.
bool Chain::pass_on(std::size_t link) {
  bool passed = false;
  for (; link < lanes_.size() && offers(link); ++link) {
    Lane& lane = lanes_[link];
    if (lane.ends_run && (blocked_ || link + 1 < lanes_.size())) break;
    for (passed = true; offers(link); lane.stacks.pop_front()) {
      accept(link + 1,
             {lane.stacks.front().kind, chained::carried_over(lane.front(), lane.length)});
    }
  }
  return passed;
}

bool Chain::hand_over_at_delays() {
  bool handed = false;
  for (std::size_t link = lanes_.size(); link-- > 0;) {
    Lane& lane = lanes_[link];
    if (!lane.ends_run || !offers(link) || !accepts(link + 1)) continue;
    accept(link + 1, {lane.stacks.front().kind, {}});
    lane.stacks.pop_front();
    handed = true;
  }
  return handed;
}

void Chain::accept(std::size_t link, LaneStack stack) {
  if (link == lanes_.size()) {
    ++left_;
    --count_;
    return;
  }
  Lane& lane = lanes_[link];
  for (const AcceptHook& hook : lane.hooks) hook(stack.kind);
  if (lane.stacks.empty()) lane.shift = {};
  make_room(lane.stacks);
  lane.stacks.push_back({stack.kind, stack.at - lane.shift});
  lane.remaining = lane.delay_frames;
}

}  // namespace floorproof::lanes
