// What is built where, and what the last rebuild found each piece linked to.
#pragma once

#include <map>
#include <unordered_map>

#include "engines/floor/islands/island.hpp"

namespace floorproof::fast {

/// What one side of a tile is linked to: a tile, a port, or with no port a splitter.
struct Link {
  TileId tile = none<TileId>;
  PortRef opening{};
  /// As the tile sees it.
  Flow flow = Flow::out;
  /// The pipe or rail there, if it is of the same network, whether or not anything can cross.
  TileId connected = none<TileId>;
};

/// A stack that lies on its own tile, while edits and rebuilds move things around it.
struct TileStack {
  Micrometres offset;
  KindId kind{};
  MachineId to = none<MachineId>;
  Trader giver{};
};

/// The part of a tile that a save keeps.
struct Piece {
  Place place;
  Carrier carrier = Carrier::belt;
  Side facing = Side::east;
  Side from = Side::west;
  EnumSet<Side> branches{};
  EnumSet<Side> ramps{};
  /// The sides that were its back before a flip.
  EnumSet<Side> former_backs{};
  Serial serial{};

  bool exits(Side side) const { return side == facing || branches.has(side); }
  Side back() const { return from == facing ? opposite(facing) : from; }
  bool has_end(Side side) const { return exits(side) || side == back() || former_backs.has(side); }
};

struct Tile : Piece {
  bool standing = true;
  /// False from when it is laid or removed until the next rebuild.
  bool linked = false;
  /// It is the oldest that is left of its network.
  bool heir = false;
  Turn turn{};
  TileId leader = none<TileId>;
  BySide<Link> sides{};
  IslandId island = none<IslandId>;
  NetId net = none<NetId>;
  RunId run{};
  /// The lane or track that it is part of, and how many tiles of that come before it.
  LaneId lane = none<LaneId>;
  TrackId track = none<TrackId>;
  std::uint32_t place_in_file = 0;
  /// Scratch for a rebuild.
  std::uint32_t node = 0;
  std::vector<TileStack> tile_stacks{};

  Micrometres start() const { return cell_length * place_in_file; }
};

struct Edge {
  Cell cell;
  Side side = Side::north;
};

/// machine/facing
struct Pose {
  Cell at;
  Side facing = Side::east;
  /// Facing east.
  Size size;

  Cell cell_of(Cell local) const;
  Edge edge_of(const Port& port) const {
    return {cell_of(port.cell), clockwise(port.side, number(facing) + 3)};
  }
  std::vector<Cell> cells() const;
};

struct BotPort {
  Cell cell;
  RegionId region{};
};

/// Where two machines meet. An end with no port is a splitter.
struct Joint {
  PortId mine{};
  PortRef other;
  Side side = Side::north;
};

/// The parts of a machine that no frame reads unless bots come to it.
struct Body {
  std::string name;
  Pose pose;
  /// False until the first rebuild after it is placed.
  bool linked = false;
  SmallVector<BotPort, 1> bot_ports{};
  std::vector<Joint> joints{};
  /// A splitter's, while its lane is unpacked.
  std::vector<Belt::Stack> stacks{};
  SplitterTurns turns{};
  LaneId lane = none<LaneId>;
  /// A splitter's steps, through those that touch, from one with an input of its own.
  std::int32_t depth = 0;
  /// Scratch for a rebuild.
  std::uint32_t node = 0;
};

struct Occupant {
  MachineId machine = none<MachineId>;
  TileId tile = none<TileId>;

  explicit operator bool() const { return machine != none<MachineId> || tile != none<TileId>; }
};

struct Site {
  Stations stations;
  Column<MachineId, Body> bodies;
  Pool<TileId, Tile> tiles;
  std::unordered_map<Place, Occupant, GridHash> grid;
  std::map<std::string, std::variant<MachineId, BotId>> names;
  Serial last_serial{};

  Occupant at(Place place) const {
    const auto found = grid.find(place);
    return found == grid.end() ? Occupant{} : found->second;
  }
  Machine& machine(MachineId id) { return stations[id].machine; }
  const Machine& machine(MachineId id) const { return stations[id].machine; }
  bool is_linked(TileId id) const { return id != none<TileId> && tiles[id].linked; }
  bool is_standing(MachineId id) const { return id != none<MachineId> && stations[id].standing; }
};

// These read the grid as it is now, not the last rebuild's links.

/// The tiles before and after it in its run, or `none`.
TileId find_leader(const Site& site, const Piece& tile);
TileId find_follower(const Site& site, TileId id);
/// Whether its leader is one of two side feeders.
bool is_fork(const Site& site, const Tile& tile);
void relink(Site& site, TileId id);
void relink(Site& site, MachineId id);

}  // namespace floorproof::fast
