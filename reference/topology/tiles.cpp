// What each side of each tile is linked to.
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {

Link link_to_opening(TopologyView view, const Survey& survey, TileId tile, Side side, Flow flow) {
  const std::optional<Opening> opening = survey.opening_at(tile, side);
  if (!opening || opening->flow == flow) return {};
  const FloorIndex index = view.read<MachineLinks>().of[opening->machine].index.value();
  if (opening->port) return {PortLink{index, *opening->port}, flow};
  return {SplitterLink{index}, flow};
}

void link_tiles(TopologyView view) {
  const Survey survey{view};
  TileLinks& links = view.write<TileLinks>();
  for (const TileId tile : view.read<Tiles>())
    links[tile] = {.linked = true, .leader = survey.leader(tile), .network = links[tile].network};
  for (const TileId tile : view.read<Tiles>()) {
    if (const std::optional<TileId> leader = links[tile].leader) links[*leader].follower = tile;
    if (survey[tile].place.level == Level::under) view.context().note("belt/underpass"_rule);
    const auto link_of = survey[tile].carrier == Carrier::belt   ? link_of_belt
                         : survey[tile].carrier == Carrier::rail ? rail_link
                                                                 : pipe_link;
    for (const Side side : all_sides) links[tile].sides[side] = link_of(view, survey, tile, side);
  }
}

}  // namespace floorproof::reference::rebuild
