// What lies ahead of a rail stack, whose turn it is, and how long a network can coast.
#pragma once

#include <utility>

#include "engines/floor/islands/island_pass.hpp"

namespace floorproof::fast {

class Signals {
 public:
  Signals(const IslandPass& island_pass, NetId id)
      : island_pass_{island_pass},
        id_{id},
        net_{island_pass.island.rails[id]},
        tracks_{net_.tracks} {}

  /// The side that a route leaves the track's end by.
  std::optional<Side> way(const Track& track, RouteId route) const {
    if (route == none<RouteId>) return std::nullopt;
    if (std::exchange(track.asked, route) != route) track.way = find_way(track.run, route);
    return track.way;
  }

  /// The join on that side, or null.
  Track* join_on(const Track& track, std::optional<Side> side) const {
    if (!side || track.exits[*side] == none<TrackId>) return nullptr;
    Track& next = tracks_[track.exits[*side]];
    return next.join ? &next : nullptr;
  }

  /// The join whose stop line holds the track's front back, or null.
  Track* barrier(const Track& track) const {
    const std::optional<Side> side = way(track, track.rail_stacks.front().route);
    Track* const join = join_on(track, side);
    return join != nullptr && join->turn.held && join->turn.last == opposite(*side) ? nullptr
                                                                                    : join;
  }

  Micrometres stop_line(const Track& track) const {
    return track.length - island_pass_.pass.spacing;
  }

  /// How far its front may go: to its end, and no nearer than a spacing to any stack past that.
  Micrometres clear_to(const Track& track) const {
    Micrometres limit = track.length;
    for (const TrackId exit : track.exits)
      if (exit != none<TrackId> && !tracks_[exit].rail_stacks.empty())
        limit = std::min(limit, stop_line(track) + tracks_[exit].rail_stacks.back().at);
    return limit;
  }

  EnumSet<Side> waiting_at(const Track& join) const;
  /// rail/turn. Returns whether it was given.
  bool give_turn(Track& join) const;

  /// Adds the travel since the network last moved, in which every stack ran free.
  void coast(Micrometres odometer) const;
  /// Lets the network sleep until a stack could meet a line, an end or another stack.
  void set_alarm() const;

 private:
  std::optional<Side> find_way(RunId run, RouteId route) const;
  Micrometres free_travel(const Track& track) const;

  const IslandPass& island_pass_;
  NetId id_;
  RailNet& net_;
  Column<TrackId, Track>& tracks_;
};

}  // namespace floorproof::fast
