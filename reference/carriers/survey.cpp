#include "reference/carriers/survey.hpp"

namespace floorproof::reference {

/// belt/underpass: a ramp leads down, and a tile below leads up only into a ramp that faces it.
Place Survey::place_beyond(const Tile& tile, Side side) const {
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
  const auto other = grid_.find<TileId>(place_beyond(mine, side));
  if (!other || tiles_[*other].carrier != mine.carrier) return std::nullopt;
  return place_beyond(tiles_[*other], opposite(side)) == mine.place ? other : std::nullopt;
}

/// pipe/link and rail/link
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

/// The tiles whose run a belt tile could continue: the one behind it, or else those beside it.
SmallVector<TileId> Survey::possible_leaders(TileId tile) const {
  const Side facing = tiles_[tile].facing;
  if (const auto behind = feeder(tile, opposite(facing))) return {*behind};
  if (const auto opening = opening_at(tile, opposite(facing)); opening && opening->flow != Flow::in)
    return {};
  SmallVector<TileId> beside;
  for (const Side side : {clockwise(facing, 3), clockwise(facing)})
    if (const auto other = feeder(tile, side)) beside.push_back(*other);
  return beside;
}

/// The age of the run that comes to `fed` by `last`. Every tile upstream continues its older
/// feeder, so it is the lowest serial there. A belt has one exit, so only `fed` can be met twice.
Serial Survey::feeder_age(TileId last, TileId fed) const {
  Serial age = tiles_[last].serial;
  std::vector<TileId> upstream{last};
  for (std::size_t next = 0; next < upstream.size(); ++next)
    for (const TileId tile : possible_leaders(upstream[next])) {
      if (tile == fed) continue;
      age = std::min(age, tiles_[tile].serial);
      upstream.push_back(tile);
    }
  return age;
}

/// belt/run
std::optional<TileId> Survey::belt_leader(TileId tile) const {
  const SmallVector<TileId> feeders = possible_leaders(tile);
  if (feeders.empty()) return std::nullopt;
  if (feeders.size() == 1) return feeders.front();
  return std::ranges::min(feeders, {}, [&](TileId last) { return feeder_age(last, tile); });
}

/// rail/link: a join starts a run, and a tile that branches is a run by itself.
std::optional<TileId> Survey::rail_leader(TileId tile) const {
  std::optional<TileId> only;
  for (const Side side : all_sides)
    if (const auto other = feeder(tile, side)) {
      if (only) return std::nullopt;
      only = other;
    }
  return only && tiles_[tile].branches.empty() && tiles_[*only].branches.empty() ? only
                                                                                 : std::nullopt;
}

std::optional<TileId> Survey::leader(TileId tile) const {
  const Tile& mine = tiles_[tile];
  if (mine.carrier == Carrier::belt) return belt_leader(tile);
  if (mine.carrier == Carrier::rail) return rail_leader(tile);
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
