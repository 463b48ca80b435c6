// Changing what stands: settings, the supply's rates, and a run's direction.
#include <utility>

#include "engines/floor/edits/edits.hpp"
#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {

MachineId machine_named(const World& world, const std::string& name) {
  const auto found = world.site.names.find(name);
  const MachineId* const id =
      found == world.site.names.end() ? nullptr : std::get_if<MachineId>(&found->second);
  return id == nullptr ? none<MachineId> : *id;
}

Machine as_requested(const World& world, MachineId id) {
  Machine machine = world.machine(id);
  for (const auto& [target, change] : world.pending.requests)
    if (target == id) machine.apply(change);
  return machine;
}

Reply edit(World& world, const SetMachine& set) {
  const MachineId id = machine_named(world, set.name);
  if (id == none<MachineId>) return no_such_name(set.name);
  if (Reply refusal = refusal_of(world.machine(id).plan(), set.settings)) return refusal;
  world.pending.requests.emplace_back(id, set.settings);
  world.pending.changed = true;
  return std::nullopt;
}

void apply_requests(World& world) {
  for (const auto& [id, change] : std::exchange(world.pending.requests, {})) {
    unlist(world, id);
    world.machine(id).apply(change);
    world.around(id).changed(id, {Gain::offers, Gain::room});
    world.pending.stale_machines.push_back(id);
  }
}

Reply edit(World& world, const SetSupply& supply) {
  world.pending.changed = true;
  const auto line = std::ranges::find(world.supply, supply.kind, &SupplyLine::kind);
  const bool listed = line != world.supply.end();
  if (listed) line->per_minute = supply.per_minute;
  if (listed == (supply.per_minute > Amount{})) return std::nullopt;

  if (listed)
    world.supply.erase(line);
  else
    world.supply.push_back({supply.kind, supply.per_minute});
  // Their lists, and the fluids that they give, follow the floor's.
  for (const MachineId id : world.site.stations.ids()) {
    if (!world.site.is_standing(id) || !world.machine(id).plan().supplied) continue;
    world.around(id).changed(id, {});
    world.pending.stale_machines.push_back(id);
  }
  return std::nullopt;
}

Reply edit(World& world, const Flip& flip) {
  const Site& site = world.site;
  if (!site.at(flip.at)) return bare(flip.at);
  const TileId picked = site.at(flip.at).tile;
  if (picked == none<TileId> || site.tiles[picked].carrier == Carrier::pipe ||
      !site.tiles[picked].branches.empty())
    return Refusal{RefusalCode::not_a_run, text(flip.at) + " has no one direction to reverse"};

  world.pending.flips.push_back(picked);
  world.pending.changed = true;
  return std::nullopt;
}

}  // namespace floorproof::fast
