#include "engines/floor/islands/signals.hpp"

#include <utility>

namespace floorproof::fast {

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

void Signals::coast(RailNet& net, Micrometres odometer) const {
  const Micrometres travel = odometer - std::exchange(net.moved_to, odometer);
  if (travel == Micrometres{}) return;
  for (const TrackId id : net.tracks)
    for (RailStack& rail_stack : tracks_[id].rail_stacks) rail_stack.at += travel;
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

void Signals::set_alarm(NetId id) const {
  Micrometres& due = island_pass_.island.rail_due[id];
  due = never<Micrometres>;
  for (const TrackId track : island_pass_.island.rails[id].tracks)
    if (!tracks_[track].rail_stacks.empty())
      due = std::min(due, island_pass_.pass.rail + free_travel(tracks_[track]));
  island_pass_.wake_times.rails = std::min(island_pass_.wake_times.rails, due);
}

}  // namespace floorproof::fast
