// Checking a flip, and raising it as a request (belt/flip).
#include "reference/edits/edits.hpp"

namespace floorproof::reference::edit {

Reply apply(EditView view, const Flip& flip) {
  const Tiles& tiles = view.read<Tiles>();
  const std::optional<TileId> picked = view.read<Grid>().find<TileId>(flip.at);
  if (!view.read<Grid>().cells.contains(flip.at))
    return Refusal{RefusalCode::nothing_there, "nothing is built at " + text(flip.at)};
  if (!picked || tiles[*picked].carrier == Carrier::pipe || !tiles[*picked].branches.empty())
    return Refusal{RefusalCode::not_a_run,
                   text(flip.at) + " is not a belt, or a rail with one exit"};

  view.write<Requests>().flips.push_back(*picked);
  view.write<Requests>().changed = true;
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
