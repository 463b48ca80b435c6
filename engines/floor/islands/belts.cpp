// One pass of an island's belts and splitters (belt/order). Only hand-overs take any work.
#include "engines/floor/islands/island_pass.hpp"

namespace floorproof::fast {
namespace {

class Belts {
 public:
  explicit Belts(const IslandPass& island_pass)
      : island_pass_{island_pass},
        pass_{island_pass.pass},
        lanes_{island_pass.island.lanes},
        due_{island_pass.island.lane_due} {}

  void move() {
    const std::vector<LaneId>& oldest_first = island_pass_.island.lanes.oldest_first();
    for (const LaneId id : oldest_first)
      if (is_awake(id) && !lanes_[id].splits()) deliver_fronts(id);
    for (const LaneId id : island_pass_.island.junctions) {
      if (!is_awake(id)) continue;
      if (lanes_[id].splits()) {
        give_in_turn(id);
        take_in_turn(id, false);
      }
      for (const Merge& merge : lanes_[id].merges) try_merge(id, merge);
    }
    for (const LaneId id : oldest_first)
      if (is_awake(id)) lanes_[id].splits() ? take_in_turn(id, true) : load_run(id);

    Micrometres earliest = never<Micrometres>;
    for (const LaneId id : due_.ids()) {
      if (is_awake(id)) due_[id] = next_work(lanes_[id]);
      earliest = std::min(earliest, due_[id]);
    }
    island_pass_.wake_times.belts = earliest;
  }

 private:
  bool is_awake(LaneId id) const { return due_[id] <= pass_.belt; }

  /// A stack came or went. A splitter, or a run that is merged into, works for the runs it meets.
  void wake_around(LaneId id) {
    due_[id] = {};
    const Lane& lane = lanes_[id];
    for (const auto* const ends : {&lane.entries, &lane.exits})
      for (const LaneEnd& end : *ends)
        if (!end.port && (!lane.splits() || lanes_[end.lane].splits())) due_[end.lane] = {};
  }

  bool has_room(PortRef port, KindId kind) const {
    const Machine& machine = island_pass_.machine(port.machine);
    return machine.room(kind) >= one_unit && machine.uses_port(Flow::in, kind, port.port);
  }
  KindId offered(PortRef port) const {
    return island_pass_.machine(port.machine).next_solid(port.port);
  }

  void leave(LaneId id) {
    lanes_[id].belt.pop(pass_);
    wake_around(id);
  }

  void enter(LaneId id, KindId kind, Micrometres budget) {
    lanes_[id].belt.push(kind, budget, pass_);
    wake_around(id);
  }

  void hand_to(LaneId from, const LaneEnd& to) {
    const Belt& belt = lanes_[from].belt;
    if (to.port)
      island_pass_.deliver(to.port.machine, {belt.front_kind(), one_unit});
    else
      enter(to.lane, belt.front_kind(), belt.leftover(pass_));
    leave(from);
  }

  /// Returns whether the port had anything to give.
  bool load(LaneId id, PortRef port) {
    const KindId kind = offered(port);
    if (kind == no_kind) return false;
    island_pass_.take(port.machine, {kind, one_unit});
    enter(id, kind, pass_.span.belt);
    return true;
  }

  /// belt/deliver
  void deliver_fronts(LaneId id) {
    Belt& belt = lanes_[id].belt;
    for (const LaneEnd& exit : lanes_[id].exits)
      while (exit.port && belt.front_waits(pass_) && has_room(exit.port, belt.front_kind()))
        hand_to(id, exit);
  }

  /// belt/load
  void load_run(LaneId id) {
    for (const LaneEnd& entry : lanes_[id].entries)
      while (entry.port && lanes_[id].belt.accepts(pass_))
        if (!load(id, entry.port)) break;
  }

  void try_merge(LaneId id, const Merge& merge) {
    Belt& from = lanes_[merge.from].belt;
    if (!from.front_waits(pass_) ||
        !lanes_[id].belt.merge(from.front_kind(), merge.centre, from.leftover(pass_), pass_))
      return;
    wake_around(id);
    leave(merge.from);
  }

  EnumSet<Side> waiting_inputs(const Lane& splitter) {
    EnumSet<Side> waiting;
    for (const LaneEnd& entry : splitter.entries)
      if (entry.port ? offered(entry.port) != no_kind : lanes_[entry.lane].belt.front_waits(pass_))
        waiting.add(entry.side);
    return waiting;
  }

  /// A splitter keeps to its turns. A run is kept for an older port that has something to load.
  bool accepts_from(const LaneEnd& exit, LaneId splitter) {
    Lane& next = lanes_[exit.lane];
    if (!next.belt.accepts(pass_)) return false;
    if (next.splits())
      return side_after(next.turns.taken, waiting_inputs(next)) == opposite(exit.side);
    for (const LaneEnd& entry : next.entries) {
      if (entry.lane == splitter) break;
      if (entry.port && offered(entry.port) != no_kind) return false;
    }
    return true;
  }

  static const LaneEnd& end_on(const SmallVector<LaneEnd, 1>& ends, Side side) {
    return *std::find_if(ends.begin(), ends.end(),
                         [&](const LaneEnd& end) { return end.side == side; });
  }

  /// splitter/give and splitter/priority
  void give_in_turn(LaneId id) {
    Lane& lane = lanes_[id];
    while (lane.belt.front_waits(pass_)) {
      EnumSet<Side> open;
      for (const LaneEnd& exit : lane.exits)
        if (exit.port ? has_room(exit.port, lane.belt.front_kind()) : accepts_from(exit, id))
          open.add(exit.side);
      if (open.empty()) return;
      std::optional<Side> side = island_pass_.machine(lane.splitter).settings().priority_side;
      if (!side || !open.has(*side)) side = lane.turns.given = side_after(lane.turns.given, open);
      const LaneEnd& exit = end_on(lane.exits, *side);
      if (!exit.port) lanes_[exit.lane].turns.taken = opposite(*side);
      hand_to(id, exit);
    }
  }

  /// splitter/take
  void take_in_turn(LaneId id, bool machines_load) {
    Lane& lane = lanes_[id];
    while (lane.belt.accepts(pass_)) {
      const EnumSet<Side> waiting = waiting_inputs(lane);
      if (waiting.empty()) return;
      const LaneEnd& entry = end_on(lane.entries, side_after(lane.turns.taken, waiting));
      if (entry.port ? !machines_load : lanes_[entry.lane].splits()) return;
      lane.turns.taken = entry.side;
      if (entry.port)
        load(id, entry.port);
      else
        hand_to(entry.lane, {.lane = id});
    }
  }

  // The odometer's reading before which the lane has no work, unless something wakes it.

  Micrometres next_giving(const Lane& lane) const {
    const Micrometres arrives = lane.belt.arrives_at();
    // Room is looked at only once it is needed, which is as quick as looking now.
    if (arrives > pass_.belt) return lane.exits.empty() ? never<Micrometres> : arrives;
    Micrometres opens = never<Micrometres>;
    for (const LaneEnd& exit : lane.exits) {
      if (exit.port && has_room(exit.port, lane.belt.front_kind())) return {};
      if (lane.splits() && !exit.port)
        opens = std::min(opens, lanes_[exit.lane].belt.opens_at(pass_.spacing));
    }
    return opens;
  }

  Micrometres next_taking(const Lane& lane) const {
    const Micrometres opens = lane.belt.opens_at(pass_.spacing);
    if (opens == never<Micrometres>) return opens;
    Micrometres comes = never<Micrometres>;
    for (const LaneEnd& entry : lane.entries) {
      if (entry.port && offered(entry.port) != no_kind) return opens;
      if (lane.splits() && !entry.port && !lanes_[entry.lane].splits())
        comes = std::min(comes, lanes_[entry.lane].belt.arrives_at());
    }
    return std::max(opens, comes);
  }

  Micrometres next_work(const Lane& lane) const {
    Micrometres next = std::min(next_giving(lane), next_taking(lane));
    for (const Merge& merge : lane.merges)
      if (!lane.belt.is_shut_at(merge.centre, pass_))
        next = std::min(next, lanes_[merge.from].belt.arrives_at());
    return next;
  }

  const IslandPass& island_pass_;
  const Pass& pass_;
  Column<LaneId, Lane>& lanes_;
  Column<LaneId, Micrometres>& due_;
};

}  // namespace

void move_belts(const IslandPass& island_pass) {
  if (island_pass.wake_times.belts <= island_pass.pass.belt) Belts{island_pass}.move();
}

}  // namespace floorproof::fast
