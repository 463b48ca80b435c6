// Placing machines, laying paths and adding bots.
#include <unordered_set>

#include "engines/floor/edits/edits.hpp"
#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::fast {
namespace {

Serial stamp_serial(Site& site) {
  return site.last_serial = id_at<Serial>(number(site.last_serial) + 1);
}

Reply check_size(const Site& site, std::size_t more_cells) {
  if (site.grid.size() + more_cells <= limits::built_cells) return std::nullopt;
  return Refusal{RefusalCode::too_large, "the floor cannot have so many built cells"};
}

Reply check_name(const Site& site, const std::string& name) {
  if (!site.names.contains(name)) return std::nullopt;
  return Refusal{RefusalCode::name_taken, "the name " + quote(name) + " is in use"};
}

void occupy(World& world, Place place, Occupant occupant) {
  world.site.grid.emplace(place, occupant);
  note_edit(world, place.cell);
  if (place.level == Level::ground) bury_pile(world.ground, place.cell);
}

/// edit/lay. The corners must be joined by straight lines.
std::vector<Piece> pieces_of(const Lay& lay) {
  std::vector<Cell> cells{lay.path.front()};
  for (const Cell corner : lay.path)
    while (cells.back() != corner)
      cells.push_back(beside(cells.back(), toward(cells.back(), corner)));
  const std::unordered_set<Cell, GridHash> under{lay.under.begin(), lay.under.end()};
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool below = under.contains(cells[i]);
    Piece piece{{cells[i], below ? Level::under : Level::ground}, lay.carrier};
    if (i > 0) {
      piece.from = toward(cells[i], cells[i - 1]);
      if (!below && under.contains(cells[i - 1])) piece.ramps.add(piece.from);
    }
    piece.facing = lay.facing.value_or(opposite(piece.from));
    if (i + 1 < cells.size()) {
      piece.facing = toward(cells[i], cells[i + 1]);
      if (!below && under.contains(cells[i + 1])) piece.ramps.add(piece.facing);
    }
    if (i == 0) piece.from = opposite(piece.facing);
    pieces.push_back(piece);
  }
  return pieces;
}

Reply check_path(const Site& site, const std::vector<Cell>& corners) {
  if (corners.empty()) return Refusal{RefusalCode::bad_path, "a path needs a cell"};
  std::size_t length = 1;
  Cell from = corners.front();
  for (const Cell to : corners) {
    if (from.x != to.x && from.y != to.y)
      return Refusal{RefusalCode::bad_path, "the leg to " + text(to) + " is slanted"};
    length += static_cast<std::size_t>(distance(from, to));
    from = to;
  }
  return check_size(site, length);
}

}  // namespace

void note_edit(World& world, Cell cell) {
  world.pending.cells.push_back(cell);
  world.pending.changed = true;
}

/// It runs its recipes at once, among the newcomers, until a rebuild links it.
void build_machine(World& world, const Machine& machine, const std::string& name,
                   const Pose& pose) {
  const MachineId id = world.site.stations.take({.machine = machine});
  world.site.bodies.set(id, {name, pose});
  world.site.names.emplace(name, id);
  world.ground.listings.set(id, {});
  for (const Cell cell : pose.cells()) {
    occupy(world, {cell}, {id});
    world.pending.machine_cells.push_back(cell);
  }
  IslandId& newcomers = world.pending.newcomers;
  if (newcomers == none<IslandId>) newcomers = found_island(world);
  move_in(world, id, newcomers);
}

void build_tile(World& world, const Piece& piece) {
  const TileId id = world.site.tiles.take({piece});
  world.pending.new_tiles.push_back(id);
  occupy(world, piece.place, {.tile = id});
}

Reply edit(World& world, const PlaceMachine& place) {
  Site& site = world.site;
  const Blueprint& plan = world.setting->blueprints[place.type];
  const Pose pose{place.at, place.facing, plan.type->size};
  const std::vector<Cell> cells = pose.cells();
  for (const Cell cell : cells)
    if (site.at({cell})) return taken({cell});
  for (const Reply& refusal : {check_size(site, cells.size()), check_name(site, place.name),
                               refusal_of(plan, place.settings)})
    if (refusal) return refusal;

  Machine machine{plan, stamp_serial(site)};
  machine.apply(place.settings);
  std::string name = place.name;
  if (name.empty()) name = plan.type->name + '#' + std::to_string(number(machine.serial()));
  while (site.names.contains(name)) name += '\'';
  build_machine(world, machine, name, pose);
  return std::nullopt;
}

Reply edit(World& world, const Lay& lay) {
  Site& site = world.site;
  if (Reply refusal = check_path(site, lay.path)) return refusal;
  std::vector<Piece> pieces = pieces_of(lay);
  const TileId trunk = site.at(pieces.front().place).tile;
  const bool branches = lay.carrier == Carrier::rail && trunk != none<TileId> &&
                        site.tiles[trunk].carrier == Carrier::rail;
  std::unordered_set<Cell, GridHash> cells;
  for (const Piece& piece : pieces)
    if (!cells.insert(piece.place.cell).second ||
        (site.at(piece.place) && (!branches || cells.size() != 1)))
      return taken(piece.place);
  for (const Cell cell : lay.under)
    if (!cells.contains(cell))
      return Refusal{RefusalCode::bad_path, "the path does not pass " + text(cell)};

  if (branches) {
    Tile& tile = site.tiles[trunk];
    if (pieces.front().facing != tile.facing) tile.branches.add(pieces.front().facing);
    tile.ramps = tile.ramps | pieces.front().ramps;
    note_edit(world, tile.place.cell);
  }
  for (Piece& piece : std::span{pieces}.subspan(branches ? 1 : 0)) {
    piece.serial = stamp_serial(site);
    build_tile(world, piece);
  }
  return std::nullopt;
}

Reply edit(World& world, const AddBot& bot) {
  if (Reply refusal = check_name(world.site, bot.name)) return refusal;
  Ground& ground = world.ground;
  const BotId id{ground.bots_made++};
  world.site.names.emplace(bot.name, id);
  ground.bot_names.emplace(id, bot.name);
  relist(ground, ground.bots.emplace_back(Bot{.cell = bot.at, .id = id}));
  return std::nullopt;
}

}  // namespace floorproof::fast
