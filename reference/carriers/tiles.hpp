// The fragments of belts, rails and pipes: tiles, their links, and the sections and lanes they
// form.
#pragma once

#include "reference/state/links.hpp"
#include "reference/state/slots.hpp"
#include "spec/data/commands.hpp"
#include "spec/rules/access.hpp"

namespace floorproof::reference {

struct Tile {
  Carrier carrier = Carrier::belt;
  Place place;
  Side facing = Side::east;
  /// The side that it was laid from, and that it leaves by if a flip makes it a run's last.
  Side from = Side::west;
  /// A rail's exits besides `facing`.
  EnumSet<Side> branches{};
  /// The sides on which it slopes down to level -1.
  EnumSet<Side> ramps{};
  Serial serial{};
  /// The sides that were its back before a flip. A rail stays connected by them.
  EnumSet<Side> former_backs{};

  bool exits(Side side) const { return side == facing || branches.has(side); }
  Side back() const { return from == facing ? opposite(facing) : from; }
  bool has_end(Side side) const { return exits(side) || side == back() || former_backs.has(side); }
  bool operator==(const Tile&) const = default;
};

struct Tiles : Slots<TileId, Tile> {
  static constexpr Fragment id = Fragment::tiles;
};

/// A run's number within its rail network.
enum class RailRunId : std::uint32_t {};

struct TileLink {
  /// False from when it is laid or removed until the next rebuild. A link to it then finds
  /// nothing, and nothing on it moves.
  bool linked = false;
  /// The tiles before and after it in its run.
  std::optional<TileId> leader{};
  std::optional<TileId> follower{};
  BySide<Link> sides{};
  std::optional<NetworkId> network{};
  RailRunId rail_run{};
  /// To the end of its rail run, itself included.
  std::int32_t tiles_left = 0;
  bool operator==(const TileLink&) const = default;
};

struct TileLinks : Column<TileId, TileLink> {
  static constexpr Fragment id = Fragment::tile_links;
};

struct Section {
  std::vector<TileId> tiles;
  std::optional<FloorIndex> index{};
  bool operator==(const Section&) const = default;
};

using LaneEnd = std::variant<std::monostate, LaneId, PortLink>;

struct Merge {
  LaneId from{};
  Micrometres centre;
  bool operator==(const Merge&) const = default;
};

/// Where stacks go in single file: a belt run, a splitter, or a rail between junctions.
struct Lane {
  Serial age{};
  std::vector<TileId> tiles{};
  std::vector<SectionId> sections{};
  std::optional<MachineId> splitter{};
  bool ring = false;
  /// What feeds its start, and what lies past its end.
  BySide<LaneEnd> entries{};
  BySide<LaneEnd> exits{};
  /// A belt run's entries, oldest first.
  std::vector<LaneEnd> loaders{};
  /// Oldest first.
  std::vector<Merge> merges{};

  Micrometres length() const {
    return cell_length * (splitter ? 1 : static_cast<std::int64_t>(tiles.size()));
  }
  bool operator==(const Lane&) const = default;
};

struct LaneSet {
  /// Oldest first.
  Column<LaneId, Lane> lanes;
  std::vector<LaneId> downstream_first;
  bool operator==(const LaneSet&) const = default;
};

/// Where a tile is among the sections and lanes.
struct TilePosition {
  SectionId section{};
  std::optional<LaneId> lane{};
  /// From its lane's start to its own.
  Micrometres start{};
  bool operator==(const TilePosition&) const = default;
};

struct Sections {
  static constexpr Fragment id = Fragment::sections;
  Column<SectionId, Section> all;
  Column<TileId, TilePosition> tile_positions;
  LaneSet belts;
  LaneSet rails;
  /// An edit has removed something, so they must be cut before the next frame.
  bool uncut = false;
  bool operator==(const Sections&) const = default;
};

}  // namespace floorproof::reference
