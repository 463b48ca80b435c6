#include "reference/carriers/sections.hpp"

#include "reference/carriers/survey.hpp"

namespace floorproof::reference {
namespace {

/// Rule belt/flip-tiles (definition, assumed, §6). Flips are carried out first in a rebuild, in the
/// order that they were asked for, each on the belt or rail run that its tile is then part of. A
/// flip is dropped if its tile has been removed or has become a branch, and a reload carries it out
/// at once. It mirrors each stack on its tile. The old first tile leaves by the side it was laid
/// from. Every other tile turns to face the one that fed it, and each is now laid from its old
/// front. Of two stacks in one place on a tile, the same one stays ahead. On a ring every tile
/// turns to face the one that fed it. A rail tile keeps the ends that it had, so no network
/// changes.
void belt_flip_tiles(View<flipping> view, TileId picked) {
  Tiles& tiles = view.write<Tiles>();
  Cargo& cargo = tiles[picked].carrier == Carrier::rail
                     ? static_cast<Cargo&>(view.write<RailCargo>())
                     : view.write<BeltCargo>();

  // Every new direction is read before any tile turns.
  const Survey survey{view};
  std::vector<std::pair<TileId, Side>> turns;
  for (const TileId id : survey.run_through(picked)) {
    const std::optional<TileId> leader = survey.leader(id);
    turns.emplace_back(id, leader ? opposite(tiles[*leader].facing) : tiles[id].back());
  }
  // A tile loses no end, and gains one only toward a tile that led into it. So no network changes.
  for (const auto& [id, facing] : turns) {
    Tile& tile = tiles[id];
    tile.former_backs.add(tile.back());
    tile.from = std::exchange(tile.facing, facing);
    for (Stack& stack : cargo.on_section[view.read<Sections>().tile_positions[id].section])
      if (stack.tile == id) stack.offset = view.kernels().mirror(stack.offset, cell_length);
  }
  view.fire({"belt/flip"_rule, picked});
}

}  // namespace

void flip_runs(View<flipping> view) {
  for (const TileId picked : std::exchange(view.write<Requests>().flips, {}))
    // A rail tile that has become a branch since has no one direction to reverse.
    if (view.read<Tiles>()[picked].branches.empty()) belt_flip_tiles(view, picked);
}

}  // namespace floorproof::reference
