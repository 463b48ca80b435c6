// An island: machines and carriers that are linked to each other and to nothing else.
//
// Only the supply and the bots reach across islands, so the other stages can run on threads. Each
// thing in an island has an alarm, and is passed over until that is due.
#pragma once

#include "engines/floor/islands/belt.hpp"
#include "engines/floor/machines/machine.hpp"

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

/// Where a run's tiles stand in `Island::run_tiles`.
struct TileRange {
  std::size_t first = 0;
  std::size_t count = 0;

  std::int64_t size() const { return static_cast<std::int64_t>(count); }
};

/// A belt run or a splitter.
struct Lane {
  Belt belt;
  MachineId splitter = none<MachineId>;
  SplitterTurns turns{};
  /// Oldest first.
  SmallVector<LaneEnd, 1> entries{};
  /// In the order of their sides.
  SmallVector<LaneEnd, 1> exits{};
  std::vector<Merge> merges{};
  TileRange tiles{};
  Serial age{};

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
  NetId net{};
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
  TileRange tiles{};
  Serial age{};
};

/// From the end of one run toward one destination.
struct Hop {
  /// Below zero if there is no way.
  std::int32_t tiles = -1;
  Side side = Side::north;
};

struct Route {
  /// With no port, a stock, which takes through any.
  PortRef target;
  Column<RunId, Hop> hops{};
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
  Serial oldest{};
  std::int64_t tiles = 0;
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
  /// Downstream first.
  std::vector<TrackId> tracks{};
  /// Sorted by target.
  std::vector<Route> routes{};
  /// Oldest first.
  std::vector<Dock> docks{};
};

struct DirectLink {
  PortRef giver;
  PortRef taker;
};

/// One byte each, so that a scan is quick.
enum class WakeFlag : std::uint8_t { asleep, awake };

struct Island {
  /// Oldest first, like the lanes, tracks and networks.
  Column<IslandSlot, MachineId> machines;
  Column<IslandSlot, Microseconds> run_due;

  Column<LaneId, Lane> lanes;
  Column<LaneId, Micrometres> lane_due;
  /// The splitters, and the runs with merges, downstream first.
  std::vector<LaneId> junctions;

  Column<DirectId, DirectLink> direct;
  Column<DirectId, WakeFlag> direct_wakes;
  Column<NetId, PipeNet> pipes;
  Column<NetId, WakeFlag> pipe_wakes;

  Column<TrackId, Track> tracks;
  Column<NetId, RailNet> rails;
  Column<NetId, Micrometres> rail_due;
  Column<NetId, WakeFlag> dock_wakes;

  /// Oldest first, and then run by run.
  std::vector<TileId> tiles;
  std::vector<TileId> run_tiles;
  /// An edit has put its stacks on their tiles. It must be cut again before it moves.
  bool unpacked = false;
  /// The next rebuild must take it in.
  bool stale = false;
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
