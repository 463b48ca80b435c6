// Putting components into a machine, on a belt or on the ground (edit/put).
#include "engines/floor/edits/edits.hpp"
#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

bool is_solid(const World& world, KindId kind) {
  return world.setting->catalogue.kinds[kind].form == Form::solid;
}

Refusal bad_count(Lot lot) {
  return {RefusalCode::bad_count, "a count of " + text(lot.amount) + " cannot be put there"};
}

Reply put_on_belt(World& world, const PutAt& put, TileId id) {
  if (put.lot.amount != one_unit) return bad_count(put.lot);
  Site& site = world.site;
  Micrometres start = -cell_length;
  for (const TileId near : {find_leader(site, site.tiles[id]), id, find_follower(site, id)}) {
    const Micrometres spot = put.offset - start;
    start += cell_length;
    if (near == none<TileId>) continue;
    unpack(world, near);
    for (const TileStack& tile_stack : site.tiles[near].tile_stacks)
      if (std::max(tile_stack.offset - spot, spot - tile_stack.offset) < world.pass.spacing)
        return Refusal{RefusalCode::no_room, "a stack is less than a spacing from there"};
  }
  site.tiles[id].tile_stacks.push_back({put.offset, put.lot.kind});
  return std::nullopt;
}

Reply put_on_ground(World& world, const PutAt& put) {
  if (world.site.at(put.at)) return taken(put.at);
  if (put.at.level == Level::under) return bare(put.at);
  Ground& ground = world.ground;
  const PileId pile = drop_pile(ground, put.lot, put.at.cell);
  if (!has_other_kind(ground, put.at.cell, put.lot.kind)) {
    ground.unplaced.pop_back();
    place_pile(ground, pile, put.at.cell);
  }
  return std::nullopt;
}

}  // namespace

Reply edit(World& world, const PutIn& put) {
  const MachineId id = machine_named(world, put.name);
  if (id == none<MachineId>) return no_such_name(put.name);
  if (is_solid(world, put.lot.kind) && put.lot.amount % one_unit != Amount{})
    return bad_count(put.lot);

  Machine& machine = world.machine(id);
  Machine preview = as_requested(world, id);
  std::vector<KindId> piped;
  for (const Row& row : machine.rows())
    if (row.kept && !machine.plan().supplied) piped.push_back(row.kind);
  preview.rebuild(world.supplied_kinds(), piped);
  if (const Amount room = machine.put_room(put.lot.kind, preview); room < put.lot.amount)
    return Refusal{RefusalCode::no_room, quote(put.name) + " has room for only " + text(room)};
  machine.put(put.lot, std::move(preview));
  world.around(id).changed(id, {Gain::offers});
  world.totals[put.lot.kind][Total::put] += put.lot.amount;
  return std::nullopt;
}

Reply edit(World& world, const PutAt& put) {
  if (!is_solid(world, put.lot.kind))
    return Refusal{RefusalCode::wrong_form, "only a machine holds fluid"};
  if (put.lot.amount % one_unit != Amount{}) return bad_count(put.lot);
  const TileId tile = world.site.at(put.at).tile;
  Reply refusal = tile != none<TileId> && world.site.tiles[tile].carrier == Carrier::belt
                      ? put_on_belt(world, put, tile)
                      : put_on_ground(world, put);
  if (!refusal) world.totals[put.lot.kind][Total::put] += put.lot.amount;
  return refusal;
}

}  // namespace floorproof::fast
