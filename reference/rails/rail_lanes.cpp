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
  return reference::way_out(network_of(lane),
                            view_.read<TileLinks>()[set_.lanes[lane].tiles.back()], delivery);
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

Micrometres RailLanes::nearest_behind(LaneId lane) const {
  Micrometres nearest = -view_.rules().spacing();
  for (const LaneEnd& entry : set_.lanes[lane].entries)
    if (const auto* const from = std::get_if<LaneId>(&entry); from && !queue_on(*from).empty())
      nearest =
          std::max(nearest, queue_on(*from).front().motion.position - set_.lanes[*from].length());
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

bool RailLanes::give_turn(LaneId join) const {
  Turn& current = turn(join);
  const EnumSet<Side> waiting = waiting_at(join);
  if (current.held && waiting.has(current.last)) return false;
  const std::optional<Side> next = next_in_turn(view_.context(), current.last, waiting);
  if (!next) return false;
  current = {*next, true};
  view_.fire({"rail/turn"_rule, entity_of(set_.lanes[join]), {}, {}, *next, waiting});
  return true;
}

}  // namespace floorproof::reference
