// Removing one thing, clearing the floor, and loading a save.
#include <utility>

#include "engines/floor/edits/edits.hpp"
#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

/// pile/drop and pile/spill. The lots are sorted by kind.
void spill(World& world, const std::vector<Lot>& lots, Cell cell) {
  for (const Lot& lot : lots) {
    if (world.setting->catalogue.kinds[lot.kind].form == Form::solid)
      drop_pile(world.ground, lot, cell);
    else
      world.totals[lot.kind][Total::lost] += lot.amount;
  }
}

void remove_one(World& world, MachineId id) {
  Station& station = world.site.stations[id];
  Body& body = world.site.bodies[id];
  unpack(world, id);
  unlist(world, id);
  std::vector<Lot> contents = station.machine.contents();
  for (const Belt::Stack& stack : std::exchange(body.stacks, {}))
    add_lot(contents, {stack.kind, one_unit});
  spill(world, contents, body.pose.at);
  station.machine.add_turnover(world.totals);
  station.machine.dismantle();
  station.standing = station.has_bot_ports = false;

  for (const Cell cell : body.pose.cells()) {
    world.site.grid.erase({cell});
    note_edit(world, cell);
    world.pending.machine_cells.push_back(cell);
  }
  std::erase_if(world.pending.requests, [&](const auto& request) { return request.first == id; });
  world.pending.dead_machines.push_back(id);
  world.site.names.erase(body.name);
}

void remove_one(World& world, TileId id) {
  Tile& tile = world.site.tiles[id];
  unpack(world, id);
  std::vector<Lot> contents;
  for (const TileStack& tile_stack : std::exchange(tile.tile_stacks, {})) {
    if (tile_stack.to != none<MachineId>)
      let_lapse(world, {{tile_stack.to}, Flow::in, tile_stack.kind});
    add_lot(contents, {tile_stack.kind, one_unit});
  }
  spill(world, contents, tile.place.cell);
  tile.standing = tile.linked = false;
  world.site.grid.erase(tile.place);
  note_edit(world, tile.place.cell);
  world.pending.dead_tiles.push_back(id);
}

void remove_one(World& world, BotId id) {
  Ground& ground = world.ground;
  Bot& bot = ground.bot(id);
  unlist(ground, bot);
  if (bot.job && bot.job->loaded) drop_pile(ground, {bot.job->kind, one_unit}, bot.cell);
  if (bot.job) let_lapse(world, *bot.job);
  world.site.names.erase(ground.bot_names.extract(id).mapped());
  std::erase_if(ground.bots, [&](const Bot& other) { return other.id == id; });
  world.pending.changed = true;
}

/// edit/clear. Returns the floor as it was.
World start_afresh(World& world) {
  State state;
  observe(world, state);
  World old = std::exchange(world, World{*world.setting});
  world.clock = old.clock;
  world.pass = old.pass;
  world.site.last_serial = old.site.last_serial;
  for (const SupplyLine& line : old.supply) world.supply.push_back({line.kind, line.per_minute});
  world.totals = std::move(state.totals);
  for (KindTotals& kind : world.totals)
    for (const Total held : {Total::held, Total::running, Total::carried, Total::piled})
      kind[Total::lost] += std::exchange(kind[held], {});
  return old;
}

}  // namespace

Reply edit(World& world, const RemoveNamed& remove) {
  const auto found = world.site.names.find(remove.name);
  if (found == world.site.names.end()) return no_such_name(remove.name);
  std::visit([&](auto id) { remove_one(world, id); }, found->second);
  return std::nullopt;
}

Reply edit(World& world, const RemoveAt& remove) {
  const Occupant there = world.site.at(remove.at);
  if (!there) return bare(remove.at);
  if (there.tile != none<TileId>)
    remove_one(world, there.tile);
  else
    remove_one(world, there.machine);
  return std::nullopt;
}

Reply edit(World& world, const Clear& /*clear*/) {
  start_afresh(world);
  return std::nullopt;
}

Reply edit(World& world, const Reload& /*reload*/) {
  apply_flips(world);
  const World old = start_afresh(world);
  for (const MachineId id : old.site.stations.ids()) {
    if (!old.site.is_standing(id)) continue;
    Machine machine{old.machine(id).plan(), old.machine(id).serial()};
    machine.restore(as_requested(old, id).settings());
    build_machine(world, machine, old.site.bodies[id].name, old.site.bodies[id].pose);
  }
  for (const Tile& tile : old.site.tiles)
    if (tile.standing) build_tile(world, tile);
  for (const Bot& bot : old.ground.bots)
    std::ignore = edit(world, AddBot{old.ground.bot_names.at(bot.id), bot.cell});
  return std::nullopt;
}

}  // namespace floorproof::fast
