// Rebuilding what is near an edit. A rebuild leaves what is settled as it is (law/settled), so the
// rest is not visited.
#include <utility>

#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

void take_in(World& world, TileId id, Loose& loose) {
  dissolve_network(world, id, loose);
  unpack(world, id);
}

/// A piece's links depend on its own cell and the four beside it, on both levels.
void relink_near_edits(World& world, Loose& loose) {
  Site& site = world.site;
  std::vector<Cell> cells = std::exchange(world.pending.cells, {});
  for (std::size_t i = 0, edited = cells.size(); i < edited; ++i)
    for (const Side side : all_sides) cells.push_back(beside(cells[i], side));
  keep_each_once(cells);
  for (const Cell cell : cells)
    for (const Level level : {Level::ground, Level::under}) {
      const auto [machine, tile] = site.at({cell, level});
      if (machine != none<MachineId>) loose.machines.push_back(machine);
      if (tile == none<TileId>) continue;
      take_in(world, tile, loose);
      relink(site, tile);
      // Its run may now go on from one that is further from the edit.
      if (site.tiles[tile].leader != none<TileId>) take_in(world, site.tiles[tile].leader, loose);
    }
  keep_each_once(loose.machines);
  for (const MachineId id : loose.machines) relink(site, id);
}

Loose gather(World& world) {
  Site& site = world.site;
  Pending& pending = world.pending;
  Loose loose{.machines = std::exchange(pending.stale_machines, {})};
  std::erase_if(loose.machines, [&](MachineId id) { return !site.is_standing(id); });
  for (const MachineId id : pending.dead_machines) move_out(world, id);
  for (const TileId id : pending.dead_tiles) {
    dissolve_network(world, id, loose);
    if (site.tiles[id].island != none<IslandId>) pending.reshaped.push_back(site.tiles[id].island);
  }
  for (const TileId id : std::exchange(pending.stale_tiles, {})) dissolve_network(world, id, loose);
  for (const TileId id : std::exchange(pending.new_tiles, {}))
    if (site.tiles[id].standing)
      (site.tiles[id].carrier == Carrier::belt ? pending.loose_belts : loose.tiles).push_back(id);
  relink_near_edits(world, loose);
  return loose;
}

/// Which of two side feeders a belt continues depends on all that is upstream, however far.
void relink_forks(World& world) {
  Site& site = world.site;
  std::vector<IslandId> islands = world.pending.reshaped;
  for (const TileId id : world.pending.loose_belts)
    if (const Tile& tile = site.tiles[id]; tile.standing && is_fork(site, tile))
      world.islands[islands.emplace_back(tile.island)].forks.push_back(id);
  keep_each_once(islands);
  for (const IslandId island : islands) {
    std::vector<TileId>& forks = world.islands[island].forks;
    keep_each_once(forks);
    std::erase_if(forks, [&](TileId id) {
      return !site.tiles[id].standing || !is_fork(site, site.tiles[id]);
    });
    for (const TileId id : forks)
      if (const TileId leader = find_leader(site, site.tiles[id]);
          std::exchange(site.tiles[id].leader, leader) != leader) {
        unpack(world, id);
        unpack(world, leader);
      }
  }
}

/// A pipe's fluid depends on the settings of all that is on it.
void take_in_pipes(World& world, Loose& loose) {
  for (const MachineId id : loose.machines)
    for (const Port& port : world.machine(id).plan().type->ports) {
      if (port.type != PortType::pipe) continue;
      const Edge edge = world.site.bodies[id].pose.edge_of(port);
      if (const TileId tile = world.site.at({beside(edge.cell, edge.side)}).tile;
          tile != none<TileId> && world.site.tiles[tile].carrier == Carrier::pipe)
        dissolve_network(world, tile, loose);
    }
}

/// Whether a belt or a port gives to the splitter.
bool is_fed(const Site& site, MachineId id) {
  return std::ranges::any_of(all_sides, [&](Side side) {
    const auto [machine, tile] = site.at({beside(site.bodies[id].pose.at, side)});
    if (tile != none<TileId>) {
      const Link& link = site.tiles[tile].sides[site.tiles[tile].facing];
      return link.flow == Flow::out && link.opening.machine == id;
    }
    return machine != none<MachineId> &&
           std::ranges::any_of(
               site.bodies[machine].joints, [&, giver = machine](const Joint& joint) {
                 return joint.other.machine == id && joint.mine != none<PortId> &&
                        site.machine(giver).plan().type->ports[joint.mine].flow == Flow::out;
               });
  });
}

/// splitter/touching: among all that touch a loose one, breadth first from those that are fed.
void find_depths(World& world, const Loose& loose) {
  constexpr std::int32_t unfed = std::numeric_limits<std::int32_t>::max();
  Site& site = world.site;
  std::set<MachineId> touching;
  std::vector<MachineId> open;
  std::ranges::copy_if(loose.machines, std::back_inserter(open),
                       [&](MachineId id) { return site.machine(id).plan().type->splits; });
  while (!open.empty()) {
    const MachineId id = open.back();
    open.pop_back();
    if (!touching.insert(id).second) continue;
    unpack(world, site.stations[id].island, site.bodies[id].lane);
    world.pending.loose_splitters.push_back(id);
    for (const Joint& joint : site.bodies[id].joints) open.push_back(joint.other.machine);
  }
  for (const MachineId id : touching) {
    site.bodies[id].depth = is_fed(site, id) ? 0 : unfed;
    if (site.bodies[id].depth == 0) open.push_back(id);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
  for (std::size_t next = 0; next < open.size(); ++next) {
    const Body& body = site.bodies[open[next]];
    for (const Joint& joint : body.joints)
      if (site.bodies[joint.other.machine].depth == unfed)
        site.bodies[open.emplace_back(joint.other.machine)].depth = body.depth + 1;
  }
}

/// The cells whose being blocked is no longer what the terrain says.
std::vector<Cell> toggled_cells(World& world) {
  std::vector<Cell> cells = std::exchange(world.pending.machine_cells, {});
  keep_each_once(cells);
  std::erase_if(cells, [&](Cell cell) {
    const MachineId id = world.site.at({cell}).machine;
    const auto is_bot_port = [&](const Port& port) {
      return port.type == PortType::bot && world.site.bodies[id].pose.cell_of(port.cell) == cell;
    };
    const bool blocked = id != none<MachineId> &&
                         std::ranges::none_of(world.machine(id).plan().type->ports, is_bot_port);
    return blocked == world.ground.terrain.is_blocked(cell);
  });
  return cells;
}

void find_bot_ports(World& world, MachineId id) {
  Body& body = world.site.bodies[id];
  if (!body.bot_ports.empty()) unlist(world, id);
  body.bot_ports.clear();
  for (const Port& port : world.machine(id).plan().type->ports)
    if (const Cell cell = body.pose.cell_of(port.cell); port.type == PortType::bot)
      body.bot_ports.push_back({cell, world.ground.terrain.region_of(cell)});
  world.site.stations[id].has_bot_ports = !body.bot_ports.empty();
}

void follow_terrain(World& world, bool regions_changed) {
  if (!regions_changed && world.ground.terrain.is_all_open()) return;
  for (auto& [id, pile] : world.ground.piles) {
    unlist(world.ground, id, pile);
    relist(world.ground, id, pile);
  }
  if (!regions_changed) return;
  for (const MachineId id : world.site.stations.ids()) {
    if (!world.site.stations[id].has_bot_ports) continue;
    find_bot_ports(world, id);
    world.around(id).changed(id, {});
  }
}

/// Rows and shares. It comes after the recount, which may free a row.
void share_rooms(World& world, const Loose& loose) {
  const std::vector<KindId> supplied = world.supplied_kinds();
  std::vector<MachineId> machines = loose.machines;
  machines.insert(machines.end(), loose.takers.begin(), loose.takers.end());
  keep_each_once(machines);
  for (const MachineId id : machines) {
    if (!world.site.is_standing(id)) continue;
    const SmallVector<KindId, 4> fluids = fluids_piped_to(world, id);
    world.machine(id).rebuild(supplied, {fluids.data(), fluids.size()});
    world.around(id).changed(id, {Gain::offers, Gain::room});
    if (world.machine(id).waits_for_rows()) world.pending.stale_machines.push_back(id);
  }
}

/// topology/index: nothing refers to them any more.
void free_the_dead(World& world) {
  for (const TileId id : std::exchange(world.pending.dead_tiles, {})) world.site.tiles.vacate(id);
  if (world.pending.dead_machines.empty()) return;
  for (auto* const list : {&world.reports, &world.hungry, &world.ground.outdated})
    std::erase_if(*list, [&](MachineId id) { return !world.site.is_standing(id); });
  for (const MachineId id : std::exchange(world.pending.dead_machines, {}))
    world.site.stations.vacate(id);
}

}  // namespace

void rebuild(World& world) {
  apply_flips(world);
  Loose loose = gather(world);
  join_islands(world, loose);
  relink_forks(world);
  take_in_pipes(world, loose);
  find_depths(world, loose);
  drop_dead_ends(world, loose.tiles);
  const std::vector<Cell> toggled = toggled_cells(world);
  const bool regions_changed = world.ground.terrain.toggle(toggled);
  if (!toggled.empty()) follow_terrain(world, regions_changed);

  for (const MachineId id : loose.machines)
    find_bot_ports(world, world.pending.loose_joints.emplace_back(id));
  cut_lanes(world);
  const std::vector<NetRef> rails = find_networks(world, loose);
  for (const NetRef net : rails) {
    cut_tracks(world, net);
    find_routes(world, net);
  }

  drop_unreachable(world, rails, toggled, regions_changed);
  for (const Reservation& lapsed : std::exchange(world.pending.lapsed, {}))
    book(world, lapsed, -one_unit);
  share_rooms(world, loose);
  readdress(world, rails);
  for (const NetRef net : rails) pack(world, net);
  free_the_dead(world);
}

void repack(World& world) {
  // Whatever is unpacked reshapes its island, or is a rail.
  if (world.pending.reshaped.empty() && world.pending.loose_rails.empty()) return;
  cut_lanes(world);
  for (const TileId id : std::exchange(world.pending.loose_rails, {})) {
    const NetRef net{world.site.tiles[id].island, world.site.tiles[id].net};
    if (net.net == none<NetId> || !world.islands[net.island].rails[net.net].unpacked) continue;
    cut_tracks(world, net);
    pack(world, net);
  }
  settle_islands(world);
}

}  // namespace floorproof::fast
