#include "reference/carriers/hands.hpp"

#include <algorithm>

namespace floorproof::reference {
namespace {

auto first_before(const std::vector<Rider>& riders, Micrometres gate) {
  return std::ranges::partition_point(
      riders, [&](const Rider& rider) { return rider.motion.position >= gate; });
}

}  // namespace

void gather(const Sections& sections, const LaneSet& set, Cargo& cargo, Micrometres budget) {
  for (const LaneId id : set.lanes.ids()) {
    const std::vector<SectionId>& parts = set.lanes[id].sections;
    for (auto section = parts.rbegin(); section != parts.rend(); ++section) {
      for (const Stack& stack : cargo.on_section[*section])
        cargo.in_hand[id].riders.push_back(
            {stack, {sections.seats[stack.tile].start + stack.offset, budget}});
      cargo.on_section[*section].clear();
    }
  }
}

void scatter(const Sections& sections, const LaneSet& set, Cargo& cargo) {
  for (const LaneId id : set.lanes.ids()) {
    Hand& hand = cargo.in_hand[id];
    for (Rider& rider : hand.riders) {
      rider.stack.tile = tile_at(set.lanes[id], rider.motion.position);
      const Seat& seat = sections.seats[rider.stack.tile];
      rider.stack.offset = rider.motion.position - seat.start;
      cargo.on_section[seat.section].push_back(rider.stack);
    }
    hand.riders.clear();
  }
}

Rider take_front(Hand& hand) {
  const Rider front = hand.riders.front();
  hand.departed = front.motion.position + front.motion.budget;
  hand.riders.erase(hand.riders.begin());
  return front;
}

void forget_departures(Cargo& cargo) {
  for (Hand& hand : cargo.in_hand) hand.departed.reset();
}

TileId tile_at(const Lane& lane, Micrometres position) {
  const Micrometres start =
      kernel::tile_start(kernel::at_least_zero(position), lane.length(), cell_length);
  return lane.tiles[static_cast<std::size_t>(start / cell_length)];
}

Entity entity_of(const Lane& lane) {
  return lane.splitter ? Entity{*lane.splitter} : Entity{lane.tiles.front()};
}

bool advance_file(const Context& context, std::vector<Rider>& riders, Micrometres horizon) {
  const Micrometres spacing = context.setup.rules.spacing();
  bool moved = false;
  Micrometres ahead = horizon;
  for (Rider& rider : riders) {
    const Motion motion = context.kernels.advance(rider.motion, ahead, spacing);
    moved = moved || motion.position != rider.motion.position;
    rider.motion = motion;
    ahead = motion.position;
  }
  return moved;
}

Neighbours neighbours_of(const std::vector<Rider>& riders, Micrometres gate, Neighbours beyond) {
  const auto behind = first_before(riders, gate);
  return {behind == riders.begin() ? beyond.ahead : std::prev(behind)->motion.position,
          behind == riders.end() ? beyond.behind : behind->motion.position};
}

void join_file(std::vector<Rider>& riders, const Rider& rider) {
  riders.insert(first_before(riders, rider.motion.position), rider);
}

std::optional<Side> next_in_turn(const Context& context, Side last, EnumSet<Side> waiting) {
  const std::int64_t side = context.kernels.next_in_turn(
      static_cast<std::int64_t>(last), {waiting.has(Side::north), waiting.has(Side::east),
                                        waiting.has(Side::south), waiting.has(Side::west)});
  return side < 0 ? std::nullopt : std::optional{id_at<Side>(side)};
}

}  // namespace floorproof::reference
