#include "reference/rails/rail_lanes.hpp"

#include "reference/rails/routes.hpp"

namespace floorproof::reference {

bool is_join(const Lane& lane) {
  return std::ranges::count_if(lane.entries, [](const LaneEnd& entry) {
           return std::holds_alternative<LaneId>(entry);
         }) > 1;
}

const RailNetwork& RailLanes::network_of(LaneId lane) const {
  const TileLink& link = view_.read<TileLinks>()[set_.lanes[lane].tiles.front()];
  return view_.read<RailNetworks>().all[link.network.value()];
}

std::optional<Side> RailLanes::way_out(LaneId lane, const Delivery& delivery) const {
  return rail_branch(network_of(lane), view_.read<TileLinks>()[set_.lanes[lane].tiles.back()],
                     delivery);
}

std::optional<LaneId> RailLanes::join_beyond(LaneId lane, std::optional<Side> exit) const {
  const LaneId* const next = exit ? std::get_if<LaneId>(&set_.lanes[lane].exits[*exit]) : nullptr;
  return next != nullptr && is_join(set_.lanes[*next]) ? std::optional{*next} : std::nullopt;
}

Micrometres RailLanes::stop_line(LaneId lane) const {
  return set_.lanes[lane].length() - view_.rules().spacing();
}

Micrometres RailLanes::horizon(LaneId lane) const {
  const Micrometres length = set_.lanes[lane].length();
  Micrometres nearest = kernel::stop_at(length, view_.rules().spacing());
  for (const LaneEnd& exit : set_.lanes[lane].exits)
    if (const auto* const next = std::get_if<LaneId>(&exit); next && !queue_on(*next).empty())
      nearest = std::min(nearest, length + queue_on(*next).back().motion.position);
  return nearest;
}

std::optional<Micrometres> RailLanes::nearest_behind(LaneId lane) const {
  std::optional<Micrometres> nearest;
  for (const LaneEnd& entry : set_.lanes[lane].entries)
    if (const auto* const from = std::get_if<LaneId>(&entry); from && !queue_on(*from).empty()) {
      const Micrometres front =
          queue_on(*from).front().motion.position - set_.lanes[*from].length();
      nearest = std::max(nearest.value_or(front), front);
    }
  return nearest;
}

EnumSet<Side> RailLanes::waiting_at(LaneId join) const {
  EnumSet<Side> waiting;
  for (const Side side : all_sides) {
    const auto* const from = std::get_if<LaneId>(&set_.lanes[join].entries[side]);
    if (from == nullptr || queue_on(*from).empty()) continue;
    const MovingStack& front = queue_on(*from).front();
    if (front.motion.position >= stop_line(*from) &&
        way_out(*from, front.stack.delivery) == opposite(side))
      waiting.add(side);
  }
  return waiting;
}

/// Rule rail/join (definition, stated, §4.8). Rails that meet at a join take turns to send a stack
/// through it.
std::optional<Side> RailLanes::rail_join(LaneId join) const {
  // Clockwise from the entry that had the last turn, which so comes last.
  return next_in_turn(view_.context(), turn(join).last, waiting_at(join));
}

/// Rule rail/turn (step, assumed, §4.8). Each entry to a join has a stop line a spacing before it,
/// which only the holder of the turn may pass. A free turn goes clockwise to the next entry with a
/// stack at its line, north first. It is given as soon as a run is visited whose front comes to its
/// line, before later runs have advanced, and that run then advances again. A turn survives a
/// rebuild. It is free again once its holder has no stack at or past the line that is bound for the
/// join. At a branch, a line holds only a stack whose route enters that join.
bool RailLanes::rail_turn(LaneId join) const {
  const EnumSet<Side> waiting = waiting_at(join);
  if (turn(join).held && waiting.has(turn(join).last)) return false;
  const std::optional<Side> next = rail_join(join);
  if (!next) return false;
  turn(join) = {.last = *next, .held = true};
  view_.fire({.rule = "rail/turn"_rule,
              .subject = entity_of(set_.lanes[join]),
              .side = *next,
              .waiting = waiting});
  return true;
}

}  // namespace floorproof::reference
