#include "engines/floor/islands/signals.hpp"

#include <utility>

#include "engines/floor/islands/turns.hpp"

namespace floorproof::fast {

EnumSet<Side> Signals::waiting_at(const Track& join) const {
  EnumSet<Side> waiting;
  for (const Side side : all_sides) {
    if (join.entries[side] == none<TrackId>) continue;
    const Track& entry = tracks_[join.entries[side]];
    if (!entry.wagons.empty() && entry.wagons.front().at >= stop_line(entry) &&
        way(entry, entry.wagons.front().route) == opposite(side))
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
    for (Wagon& wagon : tracks_[id].wagons) wagon.at += travel;
}

Micrometres Signals::free_travel(const Track& track) const {
  const auto too_close = [&](const Wagon& ahead, const Wagon& next) {
    return ahead.at - next.at < shift_.pass.spacing;
  };
  if (std::ranges::adjacent_find(track.wagons, too_close) != track.wagons.end()) return {};
  return (barrier(track) == nullptr ? clear_to(track) : stop_line(track)) - track.wagons.front().at;
}

void Signals::set_alarm(NetId id) const {
  Micrometres& due = shift_.island.rail_due[id];
  due = never<Micrometres>;
  for (const TrackId track : shift_.island.rails[id].tracks)
    if (!tracks_[track].wagons.empty())
      due = std::min(due, shift_.pass.rail + free_travel(tracks_[track]));
  shift_.alarm.rails = std::min(shift_.alarm.rails, due);
}

}  // namespace floorproof::fast
