// Moving the stacks of the rail networks that have stopped coasting (rail/advance).
#include <utility>

#include "engines/floor/islands/signals.hpp"

namespace floorproof::fast {
namespace {

class Traffic {
 public:
  explicit Traffic(const Shift& shift) : shift_{shift}, signals_{shift} {}

  void move(NetId id) {
    RailNet& net = shift_.island.rails[id];
    signals_.coast(net, shift_.pass.rail_before());
    net.moved_to = shift_.pass.rail;
    for (const TrackId track : net.tracks)
      for (Wagon& wagon : shift_.island.tracks[track].wagons)
        wagon.reach = wagon.at + shift_.pass.span.rail;
    for (bool freed = true; freed;) {
      freed = false;
      for (const TrackId track : net.tracks) freed = visit(shift_.island.tracks[track]) || freed;
    }
    signals_.set_alarm(id);
  }

 private:
  /// Returns whether a stack left the track or a turn was given.
  bool visit(Track& track) {
    bool freed = false;
    while (!track.wagons.empty()) {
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
    for (Wagon& wagon : track.wagons) {
      wagon.at = std::max(wagon.at, std::min(wagon.reach, limit));
      limit = wagon.at - shift_.pass.spacing;
    }
    return join;
  }

  Wagon detach(Track& track) const {
    const Wagon front = track.wagons.front();
    track.wagons.erase(track.wagons.begin());
    track.departed = front.reach;
    track.departed_in = shift_.pass.number;
    return front;
  }

  bool leave(Track& track) {
    if (track.wagons.front().at < track.length) return false;
    const std::optional<Side> side = signals_.way(track, track.wagons.front().route);
    if (!side) return false;
    if (const MachineId machine = track.ports[*side]; machine != none<MachineId>) {
      // rail/deliver
      const KindId kind = detach(track).kind;
      shift_.reserve(machine, Flow::in, {kind, -one_unit});
      shift_.deliver(machine, {kind, one_unit});
      return true;
    }
    if (track.exits[*side] == none<TrackId>) return false;

    // rail/pass
    Track& next = shift_.island.tracks[track.exits[*side]];
    if (!next.wagons.empty() && next.wagons.back().at < shift_.pass.spacing) return false;
    Wagon wagon = detach(track);
    wagon.reach -= std::exchange(wagon.at, {});
    next.wagons.push_back(wagon);
    next.turn.held = false;
    advance(next);
    return true;
  }

  const Shift& shift_;
  Signals signals_;
};

}  // namespace

void advance_rails(const Shift& shift) {
  if (shift.alarm.rails > shift.pass.rail) return;
  Island& island = shift.island;
  shift.alarm.rails = never<Micrometres>;
  for (const NetId id : island.rails.ids()) {
    const bool works = shift.pass.number >= island.rails[id].works_from;
    if (!works) island.rails[id].moved_to = shift.pass.rail;
    if (works && island.rail_due[id] <= shift.pass.rail)
      Traffic{shift}.move(id);
    else
      shift.alarm.rails = std::min(shift.alarm.rails, island.rail_due[id]);
  }
}

}  // namespace floorproof::fast
