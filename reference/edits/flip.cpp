// Reversing a run (belt/flip).
#include "reference/carriers/survey.hpp"
#include "reference/edits/edits.hpp"

namespace floorproof::reference::edit {

/// belt/flip-tiles
Reply apply(EditView view, const Flip& flip) {
  Tiles& tiles = view.write<Tiles>();
  const std::optional<TileId> picked = view.read<Grid>().find<TileId>(flip.at);
  if (!view.read<Grid>().cells.contains(flip.at))
    return Refusal{RefusalCode::nothing_there, "nothing is built at " + text(flip.at)};
  if (!picked || tiles[*picked].carrier == Carrier::pipe || !tiles[*picked].branches.empty())
    return Refusal{RefusalCode::not_a_run,
                   text(flip.at) + " is not a belt, or a rail with one exit"};

  // Every new direction is read before any tile turns.
  const Survey survey{view};
  std::vector<std::pair<TileId, Side>> turns;
  for (const TileId id : survey.run_through(*picked)) {
    const Tile& tile = tiles[id];
    const std::optional<TileId> leader = survey.leader(id);
    const Side back = tile.from == tile.facing ? opposite(tile.facing) : tile.from;
    turns.emplace_back(id, leader ? opposite(tiles[*leader].facing) : back);
  }
  for (const auto& [id, facing] : turns) {
    tiles[id].from = std::exchange(tiles[id].facing, facing);
    TileLink& link = view.write<TileLinks>()[id];
    link = {.network = link.network};
    for (Stack& stack : stacks_near(view, id))
      if (stack.tile == id) stack.offset = view.kernels().mirror(stack.offset, cell_length);
  }
  view.write<Sections>().uncut = true;
  view.write<Requests>().changed = true;
  view.fire({"belt/flip"_rule, *picked});
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
