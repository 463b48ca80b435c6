#include "engines/floor/topology/site.hpp"

namespace floorproof::fast {
namespace {

/// belt/underpass: the place that a tile would join on this side.
Place faces(const Site& site, const Piece& tile, Side side) {
  const Cell cell = beside(tile.place.cell, side);
  bool below = tile.ramps.has(side);
  if (tile.place.level == Level::under) {
    const TileId above = site.at({cell}).tile;
    below = above == none<TileId> || site.tiles[above].carrier != tile.carrier ||
            !site.tiles[above].ramps.has(opposite(side));
  }
  return {cell, below ? Level::under : Level::ground};
}

TileId neighbour(const Site& site, const Piece& tile, Side side) {
  const TileId id = site.at(faces(site, tile, side)).tile;
  if (id == none<TileId> || site.tiles[id].carrier != tile.carrier) return none<TileId>;
  return faces(site, site.tiles[id], opposite(side)) == tile.place ? id : none<TileId>;
}

/// The neighbour, if exactly one of the two leads into the other and it goes this way.
TileId neighbour(const Site& site, const Piece& tile, Side side, Flow flow) {
  if (tile.exits(side) != (flow == Flow::out)) return none<TileId>;
  const TileId id = neighbour(site, tile, side);
  return id != none<TileId> && site.tiles[id].exits(opposite(side)) == (flow == Flow::in)
             ? id
             : none<TileId>;
}

/// The port of this type, or the splitter, that faces the edge.
PortRef opening_facing(const Site& site, Edge edge, PortType type) {
  const Cell cell = beside(edge.cell, edge.side);
  const MachineId id = site.at({cell}).machine;
  if (id == none<MachineId>) return {};
  const MachineType& declared = *site.machine(id).plan().type;
  if (declared.splits && type == PortType::belt) return {id};
  for (const PortId port : declared.ports.ids()) {
    const Edge theirs = site.bodies[id].pose.edge_of(declared.ports[port]);
    if (declared.ports[port].type == type && theirs.cell == cell &&
        theirs.side == opposite(edge.side))
      return {id, port};
  }
  return {};
}

Flow flow_of(const Site& site, PortRef port) {
  return site.machine(port.machine).plan().type->ports[port.port].flow;
}

/// A splitter's side has no direction of its own, so it suits a belt tile either way.
Link opening_link(const Site& site, const Piece& tile, Side side) {
  if (tile.place.level == Level::under || tile.ramps.has(side)) return {};
  const PortRef opening =
      opening_facing(site, {tile.place.cell, side},
                     tile.carrier == Carrier::pipe ? PortType::pipe : PortType::belt);
  const bool is_splitter = opening.port == none<PortId>;
  if (!opening || (is_splitter && tile.carrier != Carrier::belt)) return {};
  const bool gives = is_splitter ? !tile.exits(side) : flow_of(site, opening) == Flow::out;
  return {.opening = opening, .flow = gives ? Flow::in : Flow::out};
}

/// The tiles whose run this one could continue: the one behind it, or else those beside it.
SmallVector<TileId, 2> belt_feeders(const Site& site, const Piece& tile) {
  const Side back = opposite(tile.facing);
  if (const TileId behind = neighbour(site, tile, back, Flow::in); behind != none<TileId>)
    return {behind};
  SmallVector<TileId, 2> feeders;
  if (opening_link(site, tile, back).flow == Flow::in) return feeders;
  for (const Side side : {clockwise(back), clockwise(tile.facing)})
    if (const TileId id = neighbour(site, tile, side, Flow::in); id != none<TileId>)
      feeders.push_back(id);
  return feeders;
}

/// A belt has one exit, so the search can come round only through the tile that is fed.
Serial oldest_upstream(const Site& site, TileId feeder, const Piece& fed) {
  Serial oldest = site.tiles[feeder].serial;
  for (SmallVector<TileId, 8> agenda{feeder}; !agenda.empty();) {
    const Tile& tile = site.tiles[agenda.back()];
    agenda.pop_back();
    if (tile.serial == fed.serial) continue;
    oldest = std::min(oldest, tile.serial);
    for (const TileId id : belt_feeders(site, tile)) agenda.push_back(id);
  }
  return oldest;
}

/// belt/run
TileId belt_leader(const Site& site, const Piece& tile) {
  const SmallVector<TileId, 2> feeders = belt_feeders(site, tile);
  if (feeders.empty()) return none<TileId>;
  const bool first = feeders.size() == 1 || oldest_upstream(site, feeders[0], tile) <
                                                oldest_upstream(site, feeders[1], tile);
  return first ? feeders[0] : feeders[1];
}

/// rail/link
TileId rail_leader(const Site& site, const Piece& tile) {
  SmallVector<TileId, 4> feeders;
  for (const Side side : all_sides)
    if (const TileId id = neighbour(site, tile, side, Flow::in); id != none<TileId>)
      feeders.push_back(id);
  const bool goes_on =
      feeders.size() == 1 && tile.branches.empty() && site.tiles[feeders[0]].branches.empty();
  return goes_on ? feeders[0] : none<TileId>;
}

Link link_on(const Site& site, const Tile& tile, Side side) {
  const Flow flow = tile.exits(side) || tile.carrier == Carrier::pipe ? Flow::out : Flow::in;
  const bool is_belt = tile.carrier == Carrier::belt;
  if (is_belt && flow == Flow::in && tile.leader != none<TileId>) return {};
  const bool carries = tile.carrier == Carrier::rail || (is_belt && flow == Flow::out);
  const TileId other = carries ? neighbour(site, tile, side, flow) : none<TileId>;
  if (other != none<TileId>) return {.tile = other, .flow = flow};
  const Link link = opening_link(site, tile, side);
  // A rail loads on any side, and a pipe also delivers on any.
  const bool suits = link.flow == flow || tile.carrier == Carrier::pipe ||
                     (tile.carrier == Carrier::rail && link.flow == Flow::in);
  return suits ? link : Link{};
}

TileId connected_on(const Site& site, const Tile& tile, Side side) {
  if (tile.carrier == Carrier::belt) return none<TileId>;
  const TileId id = neighbour(site, tile, side);
  if (id == none<TileId> || tile.carrier == Carrier::pipe) return id;
  return tile.has_end(side) || site.tiles[id].has_end(opposite(side)) ? id : none<TileId>;
}

}  // namespace

Cell Pose::cell_of(Cell local) const {
  const Cell mirrored{size.x - 1 - local.x, size.y - 1 - local.y};
  switch (facing) {
    case Side::south: return at + Cell{mirrored.y, local.x};
    case Side::west: return at + mirrored;
    case Side::north: return at + Cell{local.y, mirrored.x};
    case Side::east: break;
  }
  return at + local;
}

std::vector<Cell> Pose::cells() const {
  std::vector<Cell> all;
  for (std::int32_t y = 0; y < size.y; ++y)
    for (std::int32_t x = 0; x < size.x; ++x) all.push_back(cell_of({x, y}));
  return all;
}

TileId find_leader(const Site& site, const Piece& tile) {
  if (tile.carrier == Carrier::pipe) return none<TileId>;
  return tile.carrier == Carrier::belt ? belt_leader(site, tile) : rail_leader(site, tile);
}

TileId find_follower(const Site& site, TileId id) {
  const TileId next = neighbour(site, site.tiles[id], site.tiles[id].facing, Flow::out);
  return next != none<TileId> && find_leader(site, site.tiles[next]) == id ? next : none<TileId>;
}

bool is_fork(const Site& site, const Tile& tile) {
  return tile.carrier == Carrier::belt && tile.leader != none<TileId> &&
         site.tiles[tile.leader].facing != tile.facing && belt_feeders(site, tile).size() > 1;
}

void relink(Site& site, TileId id) {
  Tile& tile = site.tiles[id];
  tile.linked = true;
  tile.leader = find_leader(site, tile);
  for (const Side side : all_sides) {
    tile.sides[side] = link_on(site, tile, side);
    tile.sides[side].connected = connected_on(site, tile, side);
  }
}

void relink(Site& site, MachineId id) {
  Body& body = site.bodies[id];
  body.linked = true;
  body.joints.clear();
  if (site.machine(id).plan().type->splits)
    for (const Side side : all_sides)
      if (const PortRef other = opening_facing(site, {body.pose.at, side}, PortType::belt);
          other && other.port == none<PortId>)
        body.joints.push_back({none<PortId>, other, side});
  const auto& ports = site.machine(id).plan().type->ports;
  for (const PortId port : ports.ids()) {
    if (ports[port].type == PortType::bot) continue;
    const Edge edge = body.pose.edge_of(ports[port]);
    const PortRef other = opening_facing(site, edge, ports[port].type);
    // Of two ports that face each other, the giver keeps the joint.
    if (other && (other.port == none<PortId> ||
                  (ports[port].flow == Flow::out && flow_of(site, other) == Flow::in)))
      body.joints.push_back({port, other, edge.side});
  }
}

}  // namespace floorproof::fast
