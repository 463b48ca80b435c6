#include "reference/carriers/flips.hpp"

#include "reference/carriers/survey.hpp"

namespace floorproof::reference {
namespace {

/// belt/flip-tiles
void flip_run(View<flipping> view, TileId picked) {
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
    if (view.read<Tiles>()[picked].branches.empty()) flip_run(view, picked);
}

}  // namespace floorproof::reference
