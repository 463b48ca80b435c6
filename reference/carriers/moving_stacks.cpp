#include "reference/carriers/moving_stacks.hpp"

#include <algorithm>

namespace floorproof::reference {
namespace {

auto first_before(const std::vector<MovingStack>& queue, Micrometres place) {
  return std::ranges::partition_point(
      queue, [&](const MovingStack& moving) { return moving.motion.position >= place; });
}

}  // namespace

void gather(const Sections& sections, const LaneSet& set, Cargo& cargo, Micrometres budget) {
  for (const LaneId id : set.lanes.ids()) {
    const std::vector<SectionId>& parts = set.lanes[id].sections;
    for (auto section = parts.rbegin(); section != parts.rend(); ++section) {
      for (const Stack& stack : cargo.on_section[*section])
        cargo.moving[id].queue.push_back(
            {stack, {sections.tile_positions[stack.tile].start + stack.offset, budget}});
      cargo.on_section[*section].clear();
    }
  }
}

void scatter(const Sections& sections, const LaneSet& set, Cargo& cargo) {
  for (const LaneId id : set.lanes.ids()) {
    MovingStacks& on_lane = cargo.moving[id];
    for (MovingStack& moving : on_lane.queue) {
      moving.stack.tile = tile_at(set.lanes[id], moving.motion.position);
      const TilePosition& tile_position = sections.tile_positions[moving.stack.tile];
      moving.stack.offset = moving.motion.position - tile_position.start;
      cargo.on_section[tile_position.section].push_back(moving.stack);
    }
    on_lane.queue.clear();
  }
}

MovingStack take_front(MovingStacks& on_lane) {
  const MovingStack front = on_lane.queue.front();
  on_lane.departed = front.motion.position + front.motion.budget;
  on_lane.queue.erase(on_lane.queue.begin());
  return front;
}

void forget_departures(Cargo& cargo) {
  for (MovingStacks& on_lane : cargo.moving) on_lane.departed.reset();
}

TileId tile_at(const Lane& lane, Micrometres position) {
  const Micrometres start =
      kernel::tile_start(kernel::at_least_zero(position), lane.length(), cell_length);
  return lane.tiles[static_cast<std::size_t>(start / cell_length)];
}

Entity entity_of(const Lane& lane) {
  return lane.splitter ? Entity{*lane.splitter} : Entity{lane.tiles.front()};
}

bool advance_queue(const Context& context, std::vector<MovingStack>& queue, Micrometres horizon) {
  const Micrometres spacing = context.setup.rules.spacing();
  bool moved = false;
  Micrometres ahead = horizon;
  for (MovingStack& moving : queue) {
    const Motion motion = context.kernels.advance(moving.motion, ahead, spacing);
    moved = moved || motion.position != moving.motion.position;
    moving.motion = motion;
    ahead = motion.position;
  }
  return moved;
}

Neighbours neighbours_of(const std::vector<MovingStack>& queue, Micrometres place,
                         Neighbours beyond) {
  const auto behind = first_before(queue, place);
  return {behind == queue.begin() ? beyond.ahead : std::prev(behind)->motion.position,
          behind == queue.end() ? beyond.behind : behind->motion.position};
}

void join_queue(std::vector<MovingStack>& queue, const MovingStack& moving) {
  queue.insert(first_before(queue, moving.motion.position), moving);
}

std::optional<Side> next_in_turn(const Context& context, Side last, EnumSet<Side> waiting) {
  const std::int64_t side = context.kernels.next_in_turn(
      static_cast<std::int64_t>(last), {waiting.has(Side::north), waiting.has(Side::east),
                                        waiting.has(Side::south), waiting.has(Side::west)});
  return side < 0 ? std::nullopt : std::optional{id_at<Side>(side)};
}

}  // namespace floorproof::reference
