// What each side of each tile is linked to.
#include "reference/carriers/survey.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

class TileLinker {
 public:
  explicit TileLinker(TopologyView view)
      : view_{view}, survey_{view}, tiles_{view.read<Tiles>()}, links_{view.write<TileLinks>()} {}

  void link_all() const {
    for (const TileId tile : tiles_)
      links_[tile] = {
          .linked = true, .leader = survey_.leader(tile), .network = links_[tile].network};
    for (const TileId tile : tiles_) {
      if (const std::optional<TileId> leader = links_[tile].leader) links_[*leader].follower = tile;
      if (tiles_[tile].place.level == Level::under) view_.context().note("belt/underpass"_rule);
      for (const Side side : all_sides) links_[tile].sides[side] = link_of(tile, side);
    }
  }

 private:
  Link link_of(TileId tile, Side side) const {
    switch (tiles_[tile].carrier) {
      case Carrier::belt: return belt_link(tile, side);
      case Carrier::rail: return rail_link(tile, side);
      case Carrier::pipe: break;
    }
    return pipe_link(tile, side);
  }

  /// The link to a port or splitter on this side, if things can cross it in that direction.
  Link opening_link(TileId tile, Side side, Flow flow) const {
    const std::optional<Opening> opening = survey_.opening_at(tile, side);
    if (!opening || opening->flow == flow) return {};
    const FloorIndex index = view_.read<MachineLinks>().of[opening->machine].index.value();
    if (opening->port) return {PortLink{index, *opening->port}, flow};
    return {SplitterLink{index}, flow};
  }

  /// belt/run: only a run's first tile loads.
  Link belt_link(TileId tile, Side side) const {
    if (!tiles_[tile].exits(side))
      return links_[tile].leader ? Link{} : opening_link(tile, side, Flow::in);
    if (const auto next = survey_.fed_by(tile, side)) return {*next, Flow::out};
    return opening_link(tile, side, Flow::out);
  }

  /// rail/link: any tile loads, and any exit delivers.
  Link rail_link(TileId tile, Side side) const {
    if (const auto next = survey_.fed_by(tile, side)) return {*next, Flow::out};
    if (const auto before = survey_.feeder(tile, side)) return {*before, Flow::in};
    const Link loader = opening_link(tile, side, Flow::in);
    return loader == Link{} && tiles_[tile].exits(side) ? opening_link(tile, side, Flow::out)
                                                        : loader;
  }

  /// pipe/link
  Link pipe_link(TileId tile, Side side) const {
    if (const auto other = survey_.across(tile, side)) return {*other, Flow::out};
    const Link giver = opening_link(tile, side, Flow::in);
    return giver == Link{} ? opening_link(tile, side, Flow::out) : giver;
  }

  TopologyView view_;
  Survey survey_;
  const Tiles& tiles_;
  TileLinks& links_;
};

}  // namespace

void link_tiles(TopologyView view) { TileLinker{view}.link_all(); }

}  // namespace floorproof::reference::rebuild
