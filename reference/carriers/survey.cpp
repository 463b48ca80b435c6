#include "reference/carriers/survey.hpp"

namespace floorproof::reference {

/// Rule belt/underpass (step, assumed, §4.6). A ramp joins the tile at level -1 on its sloped side,
/// and nothing at ground level there. An underpass is part of its run and touches nothing above it.
/// Rails and pipes go under in the same way. A ground tile slopes toward each neighbour in its own
/// path that is under, and stays so through flips and removals. A tile at level -1 joins a ramp of
/// its own carrier that slopes toward it rather than the tile beneath that ramp, and two tiles join
/// only if each is the other's choice.
Place Survey::belt_underpass(const Tile& tile, Side side) const {
  const Cell cell = beside(tile.place.cell, side);
  if (tile.place.level == Level::ground)
    return {cell, tile.ramps.has(side) ? Level::under : Level::ground};
  const auto above = grid_.find<TileId>({cell});
  const bool ramp =
      above && tiles_[*above].carrier == tile.carrier && tiles_[*above].ramps.has(opposite(side));
  return {cell, ramp ? Level::ground : Level::under};
}

std::optional<TileId> Survey::across(TileId tile, Side side) const {
  const Tile& mine = tiles_[tile];
  const auto other = grid_.find<TileId>(belt_underpass(mine, side));
  if (!other || tiles_[*other].carrier != mine.carrier) return std::nullopt;
  return belt_underpass(tiles_[*other], opposite(side)) == mine.place ? other : std::nullopt;
}

std::optional<TileId> Survey::connected(TileId tile, Side side) const {
  const auto other = across(tile, side);
  if (!other || tiles_[tile].carrier == Carrier::pipe) return other;
  return tiles_[tile].has_end(side) || tiles_[*other].has_end(opposite(side)) ? other
                                                                              : std::nullopt;
}

std::optional<TileId> Survey::fed_by(TileId tile, Side side) const {
  const auto other = tiles_[tile].exits(side) ? across(tile, side) : std::nullopt;
  return other && !tiles_[*other].exits(opposite(side)) ? other : std::nullopt;
}

std::optional<TileId> Survey::feeder(TileId tile, Side side) const {
  const auto other = tiles_[tile].exits(side) ? std::nullopt : across(tile, side);
  return other && tiles_[*other].exits(opposite(side)) ? other : std::nullopt;
}

std::optional<TileId> Survey::leader(TileId tile) const {
  const Tile& mine = tiles_[tile];
  if (mine.carrier == Carrier::belt) return belt_run(*this, tile);
  if (mine.carrier == Carrier::rail) return rail_leader(*this, tile);
  // Pipes have no runs. They are grouped into sections as they were laid.
  const auto before = feeder(tile, mine.from);
  return before && tiles_[*before].serial < mine.serial ? before : std::nullopt;
}

std::optional<TileId> Survey::follower(TileId tile) const {
  const auto next = fed_by(tile, tiles_[tile].facing);
  return next && leader(*next) == tile ? next : std::nullopt;
}

std::vector<TileId> Survey::run_through(TileId tile) const {
  std::vector<TileId> run{tile};
  std::optional<TileId> next = leader(tile);
  for (; next && *next != tile; next = leader(*next)) run.push_back(*next);
  std::ranges::reverse(run);
  if (next) return run;
  for (next = follower(tile); next; next = follower(*next)) run.push_back(*next);
  return run;
}

std::optional<Opening> Survey::opening_at(Edge edge, PortType type) const {
  const Edge facing{beside(edge.cell, edge.side), opposite(edge.side)};
  const auto machine = grid_.find<MachineId>({facing.cell});
  if (!machine) return std::nullopt;
  const Body& body = bodies_[*machine];
  const MachineType& declared = setup_.catalogue.types[body.type];
  if (declared.splits && type == PortType::belt) return Opening{*machine};
  for (const PortId id : declared.ports.ids())
    if (const Port& port = declared.ports[id];
        port.type == type && body.footprint.edge_of(port) == facing)
      return Opening{*machine, id, port.flow};
  return std::nullopt;
}

std::optional<Opening> Survey::opening_at(TileId tile, Side side) const {
  const Tile& mine = tiles_[tile];
  if (mine.place.level == Level::under || mine.ramps.has(side)) return std::nullopt;
  const auto opening = opening_at({mine.place.cell, side},
                                  mine.carrier == Carrier::pipe ? PortType::pipe : PortType::belt);
  return opening && (opening->port || mine.carrier == Carrier::belt) ? opening : std::nullopt;
}

}  // namespace floorproof::reference
