// Which run each rail tile belongs to, and what it is linked to.
#include "reference/topology/stages.hpp"

namespace floorproof::reference {

/// A join starts a run, and a tile that branches is a run by itself.
std::optional<TileId> rail_leader(const Survey& survey, TileId tile) {
  SmallVector<TileId> feeders;
  for (const Side side : all_sides)
    if (const std::optional<TileId> other = survey.feeder(tile, side)) feeders.push_back(*other);
  if (feeders.size() != 1 || !survey[tile].branches.empty() || !survey[feeders[0]].branches.empty())
    return std::nullopt;
  return feeders[0];
}

/// Rule rail/link (definition, assumed, §4.8). A rail tile leads to the rail tile at each of its
/// exits, unless they meet head-on. Any exit can deliver to a belt input port, and any tile that a
/// belt output port faces can load. A rail run ends before a branch or a join. A branch, which is a
/// tile with several exits, is a run by itself. A tile's ends are its exits and the side that it
/// was laid from. Two tiles side by side are of one network if either has an end toward the other,
/// even if no stack can cross.
Link rebuild::rail_link(TopologyView view, const Survey& survey, TileId tile, Side side) {
  if (const auto next = survey.fed_by(tile, side)) return {*next, Flow::out};
  if (const auto before = survey.feeder(tile, side)) return {*before, Flow::in};
  const Link loader = link_to_opening(view, survey, tile, side, Flow::in);
  if (loader != Link{} || !survey[tile].exits(side)) return loader;
  return link_to_opening(view, survey, tile, side, Flow::out);
}

}  // namespace floorproof::reference
