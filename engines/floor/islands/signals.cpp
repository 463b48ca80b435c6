#include "engines/floor/islands/signals.hpp"

#include <utility>

namespace floorproof::fast {

/// rail/branch: the first exit that is the target, or that starts a shortest way to it.
std::optional<Side> Signals::find_way(RunId run, RouteId route) const {
  const std::optional<std::int32_t> tiles = net_.tiles_beyond(run, route);
  if (!tiles) return std::nullopt;
  for (const Side side : all_sides) {
    const Distances::Vertex exit = net_.runs[run].exits[side];
    if (exit == net_.routes[number(route)].vertex) return side;
    if (const auto next = id_at<RunId>(number(exit));
        number(next) < net_.runs.size() &&
        net_.tiles_beyond(next, route) == *tiles - net_.runs[next].tiles)
      return side;
  }
  return std::nullopt;
}

EnumSet<Side> Signals::waiting_at(const Track& join) const {
  EnumSet<Side> waiting;
  for (const Side side : all_sides) {
    if (join.entries[side] == none<TrackId>) continue;
    const Track& entry = tracks_[join.entries[side]];
    if (!entry.rail_stacks.empty() && entry.rail_stacks.front().at >= stop_line(entry) &&
        way(entry, entry.rail_stacks.front().route) == opposite(side))
      waiting.add(side);
  }
  return waiting;
}

bool Signals::give_turn(Track& join) const {
  const EnumSet<Side> waiting = waiting_at(join);
  if (waiting.empty() || (join.turn.held && waiting.has(join.turn.last))) return false;
  join.turn = {side_after(join.turn.last, waiting), true};
  return true;
}

void Signals::coast(Micrometres odometer) const {
  const Micrometres travel = odometer - std::exchange(net_.moved_to, odometer);
  if (travel == Micrometres{}) return;
  for (Track& track : tracks_)
    for (RailStack& rail_stack : track.rail_stacks) rail_stack.at += travel;
}

Micrometres Signals::free_travel(const Track& track) const {
  const auto too_close = [&](const RailStack& ahead, const RailStack& next) {
    return ahead.at - next.at < island_pass_.pass.spacing;
  };
  if (std::ranges::adjacent_find(track.rail_stacks, too_close) != track.rail_stacks.end())
    return {};
  return (barrier(track) == nullptr ? clear_to(track) : stop_line(track)) -
         track.rail_stacks.front().at;
}

void Signals::set_alarm() const {
  Micrometres& due = island_pass_.island.rail_due[id_];
  due = never<Micrometres>;
  for (const Track& track : tracks_)
    if (!track.rail_stacks.empty())
      due = std::min(due, island_pass_.pass.rail + free_travel(track));
  island_pass_.wake_times.rails = std::min(island_pass_.wake_times.rails, due);
}

}  // namespace floorproof::fast
