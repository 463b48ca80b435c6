// What touches what, read from the grid as it is now rather than from the last rebuild's links.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access surveying{.reads = {Fragment::grid, Fragment::bodies, Fragment::tiles}};

/// A machine's port, or with no port a splitter's side.
struct Opening {
  MachineId machine{};
  std::optional<PortId> port{};
  /// The port's own direction. A splitter's side has none yet.
  std::optional<Flow> flow{};
};

class Survey {
 public:
  explicit Survey(View<surveying> view)
      : setup_{view.setup()},
        grid_{view.read<Grid>()},
        bodies_{view.read<Bodies>()},
        tiles_{view.read<Tiles>()} {}

  const Tile& operator[](TileId tile) const { return tiles_[tile]; }

  /// The tile of the same carrier that meets this side, on its level or by a ramp.
  std::optional<TileId> across(TileId tile, Side side) const;
  /// The pipe or rail on this side, if the two are of one network.
  std::optional<TileId> connected(TileId tile, Side side) const;
  /// The tile that this side's exit leads into. Tiles that meet head-on do not link.
  std::optional<TileId> fed_by(TileId tile, Side side) const;
  /// The tile whose exit leads into this side.
  std::optional<TileId> feeder(TileId tile, Side side) const;

  /// The tiles before and after it in its run.
  std::optional<TileId> leader(TileId tile) const;
  std::optional<TileId> follower(TileId tile) const;
  /// The whole run, first tile first. A ring starts after `tile`.
  std::vector<TileId> run_through(TileId tile) const;

  /// What faces this edge from the next cell, at ground level.
  std::optional<Opening> opening_at(Edge edge, PortType type) const;
  std::optional<Opening> opening_at(TileId tile, Side side) const;

 private:
  Place belt_underpass(const Tile& tile, Side side) const;

  const Setup& setup_;
  const Grid& grid_;
  const Bodies& bodies_;
  const Tiles& tiles_;
};

/// The tile whose run a belt tile, or a rail tile, continues.
std::optional<TileId> belt_run(const Survey& survey, TileId tile);
std::optional<TileId> rail_leader(const Survey& survey, TileId tile);

}  // namespace floorproof::reference
