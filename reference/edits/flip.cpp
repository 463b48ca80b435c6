// Checking a flip, and raising it as a request.
#include "reference/edits/edits.hpp"

namespace floorproof::reference::edit {

/// Rule belt/flip (step, stated, §6). A flip turns a run round. It is a request, which is checked
/// first and carried out later in the chain.
Reply belt_flip(EditView view, const Flip& flip) {
  const Tiles& tiles = view.read<Tiles>();
  const std::optional<TileId> picked = view.read<Grid>().find<TileId>(flip.at);
  if (!view.read<Grid>().cells.contains(flip.at))
    return Refusal{RefusalCode::nothing_there, "nothing is built at " + text(flip.at)};
  if (!picked || tiles[*picked].carrier == Carrier::pipe || !tiles[*picked].branches.empty())
    return Refusal{RefusalCode::not_a_run,
                   text(flip.at) + " is not a belt, or a rail with one exit"};

  view.write<Requests>().flips.push_back(*picked);
  topology_timing(view);
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
