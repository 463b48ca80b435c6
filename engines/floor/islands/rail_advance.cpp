// Moving the stacks of the rail networks that have stopped coasting (rail/advance).
#include <utility>

#include "engines/floor/islands/signals.hpp"

namespace floorproof::fast {
namespace {

class Traffic {
 public:
  Traffic(const IslandPass& island_pass, NetId id)
      : island_pass_{island_pass}, net_{island_pass.island.rails[id]}, signals_{island_pass, id} {}

  void move() {
    signals_.coast(island_pass_.pass.rail_before());
    net_.moved_to = island_pass_.pass.rail;
    for (Track& track : net_.tracks)
      for (RailStack& rail_stack : track.rail_stacks)
        rail_stack.reach = rail_stack.at + island_pass_.pass.span.rail;
    for (bool freed = true; freed;) {
      freed = false;
      for (const TrackId track : net_.downstream_first) freed = visit(net_.tracks[track]) || freed;
    }
    signals_.set_alarm();
  }

 private:
  /// Returns whether a stack left the track or a turn was given.
  bool visit(Track& track) {
    bool freed = false;
    while (!track.rail_stacks.empty()) {
      Track* const join = advance(track);
      if (!(join == nullptr ? leave(track) : signals_.give_turn(*join))) break;
      freed = true;
    }
    return freed;
  }

  /// Returns the join that holds the front back, or null.
  Track* advance(Track& track) {
    Track* const join = signals_.barrier(track);
    Micrometres limit = join == nullptr ? signals_.clear_to(track) : signals_.stop_line(track);
    for (RailStack& rail_stack : track.rail_stacks) {
      rail_stack.at = std::max(rail_stack.at, std::min(rail_stack.reach, limit));
      limit = rail_stack.at - island_pass_.pass.spacing;
    }
    return join;
  }

  RailStack detach(Track& track) const {
    const RailStack front = track.rail_stacks.front();
    track.rail_stacks.erase(track.rail_stacks.begin());
    track.departed = front.reach;
    track.departed_in = island_pass_.pass.number;
    return front;
  }

  bool leave(Track& track) {
    if (track.rail_stacks.front().at < track.length) return false;
    const std::optional<Side> side = signals_.way(track, track.rail_stacks.front().route);
    if (!side) return false;
    if (const MachineId machine = track.ports[*side]; machine != none<MachineId>) {
      // rail/deliver
      const KindId kind = detach(track).kind;
      island_pass_.reserve(machine, Flow::in, {kind, -one_unit});
      island_pass_.deliver(machine, {kind, one_unit});
      return true;
    }
    if (track.exits[*side] == none<TrackId>) return false;

    // rail/pass
    Track& next = net_.tracks[track.exits[*side]];
    if (!next.rail_stacks.empty() && next.rail_stacks.back().at < island_pass_.pass.spacing)
      return false;
    RailStack rail_stack = detach(track);
    rail_stack.reach -= std::exchange(rail_stack.at, {});
    next.rail_stacks.push_back(rail_stack);
    next.turn.held = false;
    advance(next);
    return true;
  }

  const IslandPass& island_pass_;
  RailNet& net_;
  Signals signals_;
};

}  // namespace

void advance_rails(const IslandPass& island_pass) {
  if (island_pass.wake_times.rails > island_pass.pass.rail) return;
  Island& island = island_pass.island;
  island_pass.wake_times.rails = never<Micrometres>;
  for (const NetId id : island.rails.oldest_first()) {
    const bool is_due = island.rail_due[id] <= island_pass.pass.rail;
    const bool works = is_due && island_pass.pass.number >= island.rails[id].works_from;
    if (is_due && !works) island.rails[id].moved_to = island_pass.pass.rail;
    if (works)
      Traffic{island_pass, id}.move();
    else
      island_pass.wake_times.rails = std::min(island_pass.wake_times.rails, island.rail_due[id]);
  }
}

}  // namespace floorproof::fast
