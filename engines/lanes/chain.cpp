// Building a chain, editing it and looking at it. chain_update.cpp moves it.
#include "engines/lanes/chain.hpp"

#include <algorithm>

namespace floorproof::lanes {
namespace {

LaneShape shape_of(Micrometres spacing, Micrometres travel, const std::vector<Link>& links) {
  LaneShape shape{{}, spacing, travel};
  for (const Link& link : links) {
    if (std::min(link.length.value, link.delay_frames) != 0 ||
        std::max(link.length.value, link.delay_frames) == 0)
      throw std::invalid_argument{"a chain's lane needs a length or a delay, and not both"};
    if (longest_lane - shape.length < link.length)
      throw std::invalid_argument{"a chain's lanes must add up to a length within the floor"};
    shape.length += link.length;
  }
  return checked(shape);
}

/// Their boundaries do not line up with the stacks of a queue.
std::vector<Link> belt_links(const LaneShape& shape) {
  constexpr std::int64_t most_links = 16;
  const Micrometres each{
      std::max(shape.spacing.value * 3 / 2, shape.length.value / most_links + 1)};
  std::vector<Link> links;
  for (Micrometres rest = shape.length; Micrometres{} < rest; rest -= each)
    links.push_back({.length = std::min(each, rest)});
  return links;
}

}  // namespace

Chain::Chain(Micrometres spacing, Micrometres travel, const std::vector<Link>& links,
             ChainFlaw flaw)
    : shape_{shape_of(spacing, travel, links)}, flaw_{flaw} {
  for (const Link& link : links) {
    Lane lane{link};
    if (!lanes_.empty()) {
      Lane& before = lanes_.back();
      before.ends_run = before.delays() || lane.delays();
      lane.start = before.start + before.length;
      lane.run = before.run + (before.ends_run ? 1 : 0);
    }
    lanes_.push_back(std::move(lane));
  }
}

Chain::Chain(const LaneShape& shape, ChainFlaw flaw)
    : Chain{shape.spacing, shape.travel, belt_links(checked(shape)), flaw} {
  set_detail(0);
}

void Chain::add_hook(LinkId link, AcceptHook hook) {
  if (!hook) throw std::invalid_argument{"the hook is empty"};
  catch_up();
  lanes_.at(number(link)).hooks.push_back(std::move(hook));
}

void Chain::set_detail(int level) {
  if (level < 0 || level > full_detail)
    throw std::invalid_argument{"a level of detail must be from 0 to 6"};
  catch_up();
  interval_ = std::int64_t{1} << (full_detail - level);
}

bool Chain::has_room(std::size_t link, Micrometres at) const {
  const Micrometres place = lanes_[link].start + at;
  for (const Lane& lane : lanes_) {
    if (place + shape_.spacing <= lane.start) break;
    if (lane.run != lanes_[link].run || lane.start + lane.length + shape_.spacing <= place)
      continue;
    for (const LaneStack& stack : lane.stacks)
      if (!apart(lane.start + lane.shift + stack.at, place, shape_.spacing)) return false;
  }
  return true;
}

bool Chain::accepts(std::size_t link) const {
  return link == lanes_.size() ? !blocked_ : has_room(link, {});
}

bool Chain::offers(std::size_t link) const {
  const Lane& lane = lanes_[link];
  return !lane.stacks.empty() && lane.remaining == 0 && chained::at_end(lane.front(), lane.length);
}

std::optional<bool> Chain::will_accept() const {
  if (has_delays() || lanes_.front().delays()) return std::nullopt;
  if (count_ == 0) return true;
  const Lane& lane =
      *std::ranges::find_if(lanes_, [](const Lane& each) { return !each.stacks.empty(); });
  Micrometres rear = lane.start + lane.rear() + shape_.travel * owed_;
  if (blocked_) rear = smaller(rear, shape_.length - shape_.spacing * (count_ - 1));
  if (shape_.spacing <= rear) return true;
  // A lane that is shorter than a spacing makes room by losing its stack.
  return blocked_ || rear < shape_.length ? std::optional{false} : std::nullopt;
}

bool Chain::load(KindId kind) {
  const std::optional<bool> known = will_accept();
  if (!known) catch_up();
  if (known ? !*known : !accepts(0)) return false;
  accept(0, {kind, -(shape_.travel * owed_)});
  ++count_;
  return true;
}

bool Chain::insert(KindId kind, Micrometres at) {
  check_place(at, shape_.length);
  catch_up();
  const auto lane = std::ranges::find_if(lanes_, [&](const Lane& each) {
    const Micrometres end = each.start + each.length;
    return !each.delays() && (at < end || (at == end && each.ends_run));
  });
  at -= lane->start;
  if (!has_room(static_cast<std::size_t>(lane - lanes_.begin()), at)) return false;
  at -= lane->shift;
  ++count_;
  make_room(lane->stacks);
  lane->stacks.insert(
      std::ranges::find_if(lane->stacks, [&](const LaneStack& stack) { return stack.at < at; }),
      {kind, at});
  return true;
}

void Chain::block(bool blocked) {
  catch_up();
  blocked_ = blocked;
}

bool Chain::unload() {
  catch_up();
  return offers(lanes_.size() - 1) && remove(0);
}

bool Chain::remove(std::size_t place) {
  catch_up();
  for (auto lane = lanes_.rbegin(); lane != lanes_.rend(); ++lane) {
    if (place < lane->stacks.size()) {
      lane->stacks.rerase(iterator_at(lane->stacks, place));
      lane->remaining = 0;
      --count_;
      return true;
    }
    place -= lane->stacks.size();
  }
  return false;
}

LaneState Chain::observe() {
  catch_up();
  LaneState state{.left = left_};
  state.stacks.reserve(static_cast<std::size_t>(count_));
  for (auto lane = lanes_.rbegin(); lane != lanes_.rend(); ++lane)
    for (const LaneStack& stack : lane->stacks)
      state.stacks.push_back({stack.kind, lane->start + lane->shift + stack.at});
  return state;
}

chained::LaneOccupancy<bool> Chain::glance(LinkId delay) {
  const std::size_t link = number(delay);
  if (!lanes_.at(link).delays() || link == 0 || link + 1 == lanes_.size() ||
      lanes_[link - 1].delays() || lanes_[link + 1].delays())
    throw std::invalid_argument{"a machine is a delay lane between two belt lanes"};
  catch_up();
  return {.input_has_stack = !lanes_[link - 1].stacks.empty(),
          .holds_stack = !lanes_[link].stacks.empty(),
          .working = lanes_[link].remaining > 0,
          .output_refused = !lanes_[link + 1].stacks.empty() && !accepts(link + 2)};
}

}  // namespace floorproof::lanes
