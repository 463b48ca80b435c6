// Moving the stacks of the rail networks that have stopped coasting (rail/advance).
#include <utility>

#include "engines/floor/islands/signals.hpp"

namespace floorproof::fast {
namespace {

class Round {
 public:
  explicit Round(const Shift& shift) : shift_{shift}, signals_{shift} {}

  RailRound run() {
    for (const TrackId id : shift_.island.moving) visit(shift_.island.tracks[id]);
    ++shift_.island.rounds;
    return outcome_;
  }

 private:
  void visit(Track& track) {
    while (!track.wagons.empty()) {
      Track* const join = advance(track);
      if (!(join == nullptr ? leave(track) : signals_.give_turn(*join))) return;
      outcome_.freed = true;
    }
  }

  /// Returns the join that holds the front back, or null.
  Track* advance(Track& track) {
    Track* const join = signals_.barrier(track);
    Micrometres limit = join == nullptr ? signals_.clear_to(track) : signals_.stop_line(track);
    bool moved = false;
    for (Wagon& wagon : track.wagons) {
      const Micrometres to = std::min(wagon.reach, limit);
      moved = moved || to > wagon.at;
      wagon.at = std::max(wagon.at, to);
      limit = wagon.at - shift_.pass.spacing;
    }
    if (moved && shift_.island.rails[track.net].has_loop) outcome_.restless = true;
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
  RailRound outcome_;
};

/// Gives each stack of the networks that are due its budget, and lists their tracks.
void start_moving(const Shift& shift, Few<NetId, 4>& nets) {
  Island& island = shift.island;
  shift.alarm.rails = never<Micrometres>;
  for (const NetId id : island.rails.ids()) {
    RailNet& net = island.rails[id];
    const bool works = shift.pass.number >= net.works_from;
    if (!works) net.moved_to = shift.pass.rail;
    if (!works || island.rail_due[id] > shift.pass.rail) {
      shift.alarm.rails = std::min(shift.alarm.rails, island.rail_due[id]);
      continue;
    }
    nets.push_back(id);
    Signals{shift}.coast(net, shift.pass.rail_before());
    net.moved_to = shift.pass.rail;
    for (const TrackId track : net.tracks) {
      island.moving.push_back(track);
      for (Wagon& wagon : island.tracks[track].wagons)
        wagon.reach = wagon.at + shift.pass.span.rail;
    }
  }
  if (shift.choices.rail_order == RailOrder::whole_floor)
    std::ranges::sort(island.moving, {}, [&](TrackId id) { return island.tracks[id].rank; });
}

}  // namespace

RailRound advance_rails(const Shift& shift) {
  if (shift.alarm.rails > shift.pass.rail) return {};
  shift.island.moving.clear();
  shift.island.rounds = 0;
  Few<NetId, 4> nets;
  start_moving(shift, nets);
  RailRound last{.freed = true};
  while (last.freed) last = Round{shift}.run();
  for (const NetId id : nets) Signals{shift}.set_alarm(id);
  return last;
}

RailRound advance_rails_again(const Shift& shift) {
  const RailRound outcome = Round{shift}.run();
  for (const TrackId id : shift.island.moving)
    shift.island.rail_due[shift.island.tracks[id].net] = shift.alarm.rails = {};
  return outcome;
}

}  // namespace floorproof::fast
