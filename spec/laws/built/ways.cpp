#include "spec/laws/built/ways.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace floorproof::laws {
namespace {

using Pieces = std::map<Place, Piece>;

const Machine* splitter_beside(const Built& built, Cell cell, Side side) {
  const Machine* const machine = built.machine_at(beside(cell, side));
  return machine != nullptr && machine->type->splits ? machine : nullptr;
}

bool surely_exits(const Tile& tile, Side side) {
  return tile.has_known_direction && tile.exits.has(side);
}

/// A tile that slopes may pass below what it faces, and so may still be fed from there.
bool surely_faces(const Tile& tile, Side side) {
  return surely_exits(tile, side) && !tile.ramps.has(side);
}

void link(Pieces& pieces, Place from, Neighbour to) {
  pieces[from].hand_overs.push_back(to);
  pieces[to.place].feeders.push_back(from);
}

void attach(Ways& ways, Place place, const MachinePort& port) {
  ways.pieces[place].is_junction = true;
  if (port.port().flow == Flow::in) return ways.pieces[place].takers.push_back(port);
  ways.outlets.insert({port.machine->name, {port, place}});
}

void link_tile(Ways& ways, const Built& built, Place place, const Tile& tile) {
  ways.pieces[place].bearer = tile.carrier == Carrier::rail ? Bearer::rail : Bearer::belt;
  for (const Side side : all_sides) {
    std::vector<Neighbour> ahead = neighbours(built, place, side);
    // A belt that goes under a tile does not also run into it. A rail may have a branch there.
    if (tile.carrier == Carrier::belt && tile.has_known_direction && !ahead.empty() &&
        ahead.front().is_certain)
      ahead.resize(1);
    if (tile.exits.has(side))
      for (const auto& [next, is_certain] : ahead)
        if (const Tile& other = built.tiles.at(next);
            !surely_faces(other, opposite(side)) || tile.ramps.has(side))
          link(ways.pieces, place,
               {next, is_certain && tile.has_known_direction && !other.exits.has(opposite(side))});
    if (const std::optional<MachinePort> port = port_beside(built, place, side))
      attach(ways, place, *port);
    if (tile.carrier != Carrier::belt || place.level == Level::under ||
        splitter_beside(built, place.cell, side) == nullptr)
      continue;
    const Place splitter{beside(place.cell, side)};
    if (tile.exits.has(side)) link(ways.pieces, place, {splitter});
    if (!surely_faces(tile, side)) link(ways.pieces, splitter, {place});
  }
}

/// splitter/sides
void link_splitter(Ways& ways, const Built& built, Cell cell) {
  ways.pieces[{cell}].bearer = Bearer::splitter;
  for (const Side side : all_sides) {
    if (splitter_beside(built, cell, side) != nullptr)
      link(ways.pieces, {cell}, {{beside(cell, side)}});
    if (const std::optional<MachinePort> port = port_facing(built, {cell, side}, PortType::belt))
      attach(ways, {cell}, *port);
  }
}

void link_ports(Ways& ways, const Built& built, const Machine& machine) {
  for (const PortId id : machine.type->ports.ids()) {
    const Port& port = machine.type->ports[id];
    if (port.type == PortType::bot || port.flow == Flow::in) continue;
    const auto other = port_facing(built, machine.footprint.edge_of(port), port.type);
    if (other && other->port().flow == Flow::in)
      ways.outlets.insert({machine.name, {{&machine, id}, *other}});
  }
}

/// Whether every engine has the second tile go on with the run of the first.
bool continues(const Built& built, const Pieces& pieces, Place from, Neighbour to) {
  if (!to.is_certain) return false;
  const Tile& tile = built.tiles.at(from);
  const Tile& next = built.tiles.at(to.place);
  if (std::popcount(tile.exits.bits) > 1 || std::popcount(next.exits.bits) > 1 ||
      next.from != opposite(tile.facing))
    return false;
  const bool is_straight = tile.facing == next.facing;
  if (is_straight && are_consecutive(tile, next) && tile.carrier == Carrier::belt) return true;
  if (pieces.at(to.place).feeders.size() > 1) return false;
  const bool is_fed_from_behind = port_beside(built, to.place, opposite(next.facing)).has_value();
  return is_straight || (are_consecutive(tile, next) && !is_fed_from_behind);
}

void gather_lane(Ways& ways, Place first) {
  Lane& lane = ways.lanes.emplace_back();
  for (std::optional<Place> place = first; place; place = ways.pieces.at(*place).follower) {
    ways.pieces.at(*place).lane = ways.lanes.size() - 1;
    ways.pieces.at(*place).start = cell_length * std::ssize(lane);
    lane.push_back(*place);
  }
}

/// The design has no rings, so an engine may start one's run at any tile.
void break_rings(Ways& ways) {
  std::set<Place> on_lanes;
  for (const Lane& lane : ways.lanes) on_lanes.insert(lane.begin(), lane.end());
  for (auto& [place, piece] : ways.pieces) {
    if (on_lanes.contains(place)) continue;
    piece.hand_overs.push_back({std::exchange(piece.follower, {}).value(), true});
    piece.has_leader = false;
    gather_lane(ways, place);
  }
}

/// Whether the lane is a whole run, and has one way to lie once it is turned round.
bool is_whole_run(const Built& built, const Ways& ways, const Lane& lane) {
  const Tile& first = built.tiles.at(lane.front());
  const auto is_tile = [&](Place place) { return built.tiles.contains(place); };
  const auto may_continue = [&](const Neighbour& next) {
    return is_tile(next.place) &&
           (first.carrier == Carrier::rail || !ways.pieces.at(next.place).has_leader);
  };
  return first.has_known_direction && first.from == opposite(first.facing) &&
         std::ranges::none_of(ways.pieces.at(lane.front()).feeders, is_tile) &&
         std::ranges::none_of(ways.pieces.at(lane.back()).hand_overs, may_continue) &&
         std::popcount(built.tiles.at(lane.back()).exits.bits) == 1;
}

}  // namespace

Ways::Ways(const Built& built) {
  for (const auto& [place, tile] : built.tiles)
    if (tile.carrier != Carrier::pipe) link_tile(*this, built, place, tile);
  for (const auto& [name, machine] : built.machines) {
    if (machine.type->splits) link_splitter(*this, built, machine.footprint.at);
    link_ports(*this, built, machine);
  }
  for (auto& [place, piece] : pieces) {
    const auto next = std::ranges::find_if(piece.hand_overs, [&, from = place](Neighbour to) {
      return continues(built, pieces, from, to);
    });
    if (next == piece.hand_overs.end()) continue;
    piece.follower = next->place;
    pieces.at(next->place).has_leader = true;
    piece.hand_overs.erase(next);
  }
  for (auto& [place, piece] : pieces) {
    if (!piece.has_leader) gather_lane(*this, place);
    if (piece.feeders.size() > (piece.has_leader ? 1U : 0U) || !piece.hand_overs.empty())
      piece.is_junction = true;
  }
  break_rings(*this);
}

const Piece* Ways::piece_at(Place place) const {
  const auto found = pieces.find(place);
  return found == pieces.end() ? nullptr : &found->second;
}

std::set<Place> rails_toward(const Built& built, const Ways& ways, const Machine& machine,
                             KindId kind, Certainty certainty) {
  const bool is_strict = certainty == Certainty::certain;
  std::vector<Place> open;
  for (const PortId id : machine.type->ports.ids()) {
    const MachinePort port{&machine, id};
    if (port.port().type != PortType::belt || port.port().flow != Flow::in) continue;
    const Edge edge = machine.footprint.edge_of(port.port());
    const Place place{beside(edge.cell, edge.side)};
    const Tile* const tile = built.tile_at(place);
    if (tile == nullptr || tile->carrier != Carrier::rail) continue;
    if (is_strict ? port.must_carry(kind) && surely_exits(*tile, opposite(edge.side)) &&
                        tile->ramps.empty()
                  : port.may_carry(kind))
      open.push_back(place);
  }
  std::set<Place> found{open.begin(), open.end()};
  for (std::size_t next = 0; next < open.size(); ++next)
    for (const Place here = open[next]; const Place feeder : ways.pieces.at(here).feeders) {
      const auto is_doubtful = [&](Neighbour to) { return to.place == here && !to.is_certain; };
      if (is_strict && std::ranges::any_of(ways.pieces.at(feeder).hand_overs, is_doubtful))
        continue;
      if (found.insert(feeder).second) open.push_back(feeder);
    }
  return found;
}

void lose_direction(Built& built, std::vector<Place>& tiles) {
  std::erase_if(tiles, [&](Place place) { return !built.tiles.contains(place); });
  std::set<Place> found{tiles.begin(), tiles.end()};
  for (std::size_t next = 0; next < tiles.size(); ++next)
    for (const Side side : all_sides)
      for (const Neighbour& other : neighbours(built, tiles[next], side))
        if (found.insert(other.place).second) tiles.push_back(other.place);
  for (const Place place : tiles) {
    Tile& tile = built.tiles.at(place);
    tile.exits = {Side::north, Side::east, Side::south, Side::west};
    tile.was_flipped = true;
    tile.has_known_direction = false;
  }
}

std::vector<Place> flip(Built& built, Place picked) {
  const Ways ways{built};
  Lane lane = ways.lanes[ways.pieces.at(picked).lane];
  if (!is_whole_run(built, ways, lane)) {
    lose_direction(built, lane);
    return lane;
  }
  for (const Place place : lane) {
    Tile& tile = built.tiles.at(place);
    std::swap(tile.facing, tile.from);
    tile.exits = {tile.facing};
    tile.was_flipped = true;
  }
  return lane;
}

}  // namespace floorproof::laws
