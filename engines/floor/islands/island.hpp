// An island: machines and carriers that are linked to nothing outside it.
//
// Only the supply and the bots reach across islands, so the other stages can run on threads. Each
// thing in an island has an alarm, and is passed over until that is due.
#pragma once

#include "engines/floor/islands/belt.hpp"
#include "engines/floor/machines/machine.hpp"
#include "spec/data/distances.hpp"

namespace floorproof::fast {

struct PortRef {
  MachineId machine = none<MachineId>;
  PortId port = none<PortId>;

  explicit operator bool() const { return machine != none<MachineId>; }
  auto operator<=>(const PortRef&) const = default;
};

/// What one side of a lane's start or end meets: a port, or else another lane.
struct LaneEnd {
  PortRef port{};
  LaneId lane = none<LaneId>;
  Side side = Side::north;
};

struct Merge {
  LaneId from{};
  Micrometres centre;
};

/// The sides that a splitter used last. West, so that north has the first turn.
struct SplitterTurns {
  Side taken = Side::west;
  Side given = Side::west;
};

/// A belt run or a splitter.
struct Lane {
  Belt belt{};
  MachineId splitter = none<MachineId>;
  SplitterTurns turns{};
  /// Oldest first.
  SmallVector<LaneEnd, 1> entries{};
  /// In the order of their sides.
  SmallVector<LaneEnd, 1> exits{};
  std::vector<Merge> merges{};
  std::vector<TileId> tiles{};

  bool splits() const { return splitter != none<MachineId>; }
};

struct RailStack {
  Micrometres at;
  /// How far its budget takes it in this pass.
  Micrometres reach;
  KindId kind{};
  MachineId to = none<MachineId>;
  RouteId route = none<RouteId>;
  Trader giver{};
};

struct Turn {
  Side last = Side::west;
  bool held = false;
};

/// A rail between junctions.
struct Track {
  /// Front first, where they stood when their network last moved.
  std::vector<RailStack> rail_stacks{};
  Micrometres length{};
  /// The run that its last tile was part of at the last rebuild.
  RunId run{};
  bool join = false;
  Turn turn{};
  BySide<TrackId> entries{{none<TrackId>, none<TrackId>, none<TrackId>, none<TrackId>}};
  BySide<TrackId> exits = entries;
  BySide<MachineId> ports{{none<MachineId>, none<MachineId>, none<MachineId>, none<MachineId>}};
  /// As on a belt.
  Micrometres departed{};
  std::int64_t departed_in = -1;
  /// The route that was last asked for, and the side that it leaves by.
  mutable RouteId asked = none<RouteId>;
  mutable std::optional<Side> way{};
  std::vector<TileId> tiles{};
  Serial age{};
};

/// A rail between junctions, as the last rebuild found it.
struct RailRun {
  std::int32_t tiles = 0;
  /// The run or the target on each side. Runs come first among the vertices.
  BySide<Distances::Vertex> exits{{none<Distances::Vertex>, none<Distances::Vertex>,
                                   none<Distances::Vertex>, none<Distances::Vertex>}};
};

struct Route {
  /// With no port, a stock, which takes through any.
  PortRef target;
  Distances::Vertex vertex{};
};

/// A port that loads a rail.
struct Dock {
  PortRef source;
  TileId tile{};
  RunId run{};
  /// To its run's end, its own included.
  std::int32_t tiles_left = 0;
  /// `none` while its tile is not linked.
  TrackId track = none<TrackId>;
  Micrometres start{};
};

/// As the last rebuild found it.
struct Net {
  /// Oldest first.
  std::vector<TileId> tiles{};
  /// network/spawn: the first pass in which it works.
  std::int64_t works_from = 0;
};

struct PipeNet : Net {
  KindId fluid = no_kind;
  bool mixed = false;
  /// Those whose port carries the fluid, oldest first.
  SmallVector<MachineId, 2> givers{};
  SmallVector<MachineId, 2> takers{};
};

struct RailNet : Net {
  /// The rail odometer that its rail stacks' positions stand for. Since then all have moved freely.
  Micrometres moved_to{};
  /// Oldest first. There are none while it is unpacked.
  Column<TrackId, Track> tracks{};
  std::vector<TrackId> downstream_first{};
  /// Sorted by target.
  std::vector<Route> routes{};
  /// Oldest first.
  std::vector<Dock> docks{};
  Column<RunId, RailRun> runs{};
  Distances distances{};
  /// An edit has put its stacks on their tiles. It must be cut again before it moves.
  bool unpacked = false;
  /// A machine that loads it also has a bot port.
  bool contested = false;

  /// How many tiles lie between the run's end and the route's target.
  std::optional<std::int32_t> tiles_beyond(RunId run, RouteId route) const {
    return distances.between(id_at<Distances::Vertex>(number(run)), routes[number(route)].vertex);
  }
};

struct DirectLink {
  PortRef giver{};
  PortRef taker{};
};

/// One byte each, so that a scan is quick.
enum class WakeFlag : std::uint8_t { asleep, awake };

struct Island {
  Column<IslandSlot, MachineId> machines;
  Column<IslandSlot, Microseconds> run_due;

  AgedPool<LaneId, Lane> lanes;
  Column<LaneId, Micrometres> lane_due;
  /// The splitters, and the runs with merges, downstream first.
  std::vector<LaneId> junctions;

  /// By the giver's age.
  AgedPool<DirectId, DirectLink> direct;
  Column<DirectId, WakeFlag> direct_wakes;
  AgedPool<NetId, PipeNet> pipes;
  Column<NetId, WakeFlag> pipe_wakes;

  AgedPool<NetId, RailNet> rails;
  Column<NetId, Micrometres> rail_due;
  Column<NetId, WakeFlag> dock_wakes;

  /// The belt tiles that have two side feeders to choose from.
  std::vector<TileId> forks;
  std::size_t contested_rails = 0;

  /// As of when its pools were last sorted.
  std::size_t size() const {
    return machines.size() + lanes.oldest_first().size() + pipes.oldest_first().size() +
           rails.oldest_first().size();
  }
};

/// The earliest of an island's alarms. These lie in one array, which is all that a frame reads of
/// an island that sleeps.
struct WakeTimes {
  Microseconds runs = never<Microseconds>;
  Micrometres belts = never<Micrometres>;
  Micrometres rails = never<Micrometres>;
  WakeFlag direct = WakeFlag::asleep;
  WakeFlag pipes = WakeFlag::asleep;
  WakeFlag docks = WakeFlag::asleep;
};

/// Something in a machine's island that sleeps until the machine gains offers, or room.
struct Watcher {
  enum class Sort : std::uint8_t { lane, direct, pipes, docks };
  Sort sort{};
  Gain gain{};
  /// Among the island's things of that sort.
  std::uint32_t place = 0;
};

/// A machine in its place on the floor.
struct Station {
  IslandId island = none<IslandId>;
  IslandSlot island_slot{};
  bool standing = true;
  bool has_bot_ports = false;
  /// Whether it is on the list of machines that have changed, on the supply's list, and on the
  /// dispatcher's.
  bool reported = false;
  bool hungry = false;
  bool outdated = false;
  /// How often the supply has looked at it.
  std::uint64_t edition = 0;
  SmallVector<Watcher, 4> watchers{};
  Machine machine;
};

using Stations = Pool<MachineId, Station>;

}  // namespace floorproof::fast
