// Rebuilding the islands that have changed. A rebuild leaves a settled island as it is
// (law/settled), so the others are not visited.
#include <boost/pending/disjoint_sets.hpp>
#include <utility>

#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

template <std::totally_ordered T>
void keep_each_once(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

struct Pieces {
  std::vector<TileId> tiles;
  std::vector<MachineId> machines;
};

/// A piece's links depend on its own cell and the four beside it, on both levels.
void relink_near_edits(World& world) {
  std::vector<Cell> cells = std::exchange(world.pending.cells, {});
  for (std::size_t i = 0, edited = cells.size(); i < edited; ++i)
    for (const Side side : all_sides) cells.push_back(beside(cells[i], side));
  keep_each_once(cells);
  Pieces near;
  for (const Cell cell : cells)
    for (const Level level : {Level::ground, Level::under}) {
      const auto [machine, tile] = world.site.at({cell, level});
      if (tile != none<TileId>) near.tiles.push_back(tile);
      if (machine != none<MachineId>) near.machines.push_back(machine);
    }
  keep_each_once(near.machines);
  for (const TileId id : near.tiles) {
    relink(world.site, id);
    mark_stale(world, world.site.tiles[id].island);
    // A tile that now starts a run loads from ports that are further from the edit.
    for (const Link& link : world.site.tiles[id].sides)
      if (link.opening) mark_stale(world, world.site.stations[link.opening.machine].island);
  }
  for (const MachineId id : near.machines) {
    relink(world.site, id);
    mark_stale(world, world.site.stations[id].island);
  }
}

/// All that stands in the stale islands or has been laid since, oldest first.
Pieces gather(World& world) {
  Site& site = world.site;
  Pieces all;
  const auto add_tiles = [&](const std::vector<TileId>& tiles) {
    std::ranges::copy_if(tiles, std::back_inserter(all.tiles),
                         [&](TileId id) { return site.tiles[id].standing; });
  };
  for (const IslandId id : world.pending.stale) {
    unpack(world, id);
    mark_heirs(site, world.islands[id]);
    add_tiles(world.islands[id].tiles);
    std::ranges::copy_if(world.islands[id].machines, std::back_inserter(all.machines),
                         [&](MachineId machine) { return site.is_standing(machine); });
  }
  add_tiles(std::exchange(world.pending.new_tiles, {}));
  const auto tile_age = [&](TileId id) { return site.tiles[id].serial; };
  if (!std::ranges::is_sorted(all.tiles, {}, tile_age)) std::ranges::sort(all.tiles, {}, tile_age);
  std::ranges::sort(all.machines, {}, [&](MachineId id) { return site.machine(id).serial(); });
  return all;
}

/// Which of two side feeders a belt continues depends on all that is upstream, however far.
void relink_corners(Site& site, std::span<const TileId> tiles) {
  for (const TileId id : tiles)
    if (Tile& tile = site.tiles[id]; tile.carrier == Carrier::belt && tile.leader != none<TileId> &&
                                     site.tiles[tile.leader].facing != tile.facing)
      tile.leader = find_leader(site, tile);
}

void dissolve_stale(World& world) {
  const auto is_stale = [&](IslandId id) { return world.islands[id].stale; };
  std::erase_if(world.pending.unpacked, is_stale);
  std::erase_if(world.contested, is_stale);
  world.pending.newcomers = none<IslandId>;
  for (const IslandId id : std::exchange(world.pending.stale, {})) {
    world.islands[id] = {};
    world.wake_times_of[id] = {};
    world.islands.vacate(id);
  }
}

std::vector<IslandId> form_islands(World& world, const Pieces& pieces) {
  Site& site = world.site;
  std::uint32_t nodes = 0;
  for (const TileId id : pieces.tiles) site.tiles[id].node = nodes++;
  for (const MachineId id : pieces.machines) site.bodies[id].node = nodes++;
  boost::disjoint_sets_with_storage<> joined{nodes};
  const auto join = [&](std::size_t a, std::size_t b) { joined.union_set(a, b); };
  for (const TileId id : pieces.tiles)
    for (const Link& link : site.tiles[id].sides) {
      if (const TileId other = site.tiles[id].carrier == Carrier::belt ? link.tile : link.connected;
          other != none<TileId>)
        join(site.tiles[id].node, site.tiles[other].node);
      if (link.opening) join(site.tiles[id].node, site.bodies[link.opening.machine].node);
    }
  for (const MachineId id : pieces.machines)
    for (const Joint& joint : site.bodies[id].joints)
      join(site.bodies[id].node, site.bodies[joint.other.machine].node);

  std::vector<IslandId> formed;
  std::vector<IslandId> by_root(nodes, none<IslandId>);
  const auto island_of = [&](std::size_t node) {
    IslandId& id = by_root[joined.find_set(node)];
    if (id == none<IslandId>) id = formed.emplace_back(found_island(world));
    return id;
  };
  for (const TileId id : pieces.tiles) {
    site.tiles[id].island = island_of(site.tiles[id].node);
    world.islands[site.tiles[id].island].tiles.push_back(id);
  }
  for (const MachineId id : pieces.machines) {
    const IslandId island = island_of(site.bodies[id].node);
    world.islands[island].machines.push_back(id);
  }
  return formed;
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

/// splitter/touching: breadth first from the splitters that a belt or a port feeds.
void find_depths(Site& site, const Island& island) {
  constexpr std::int32_t unfed = std::numeric_limits<std::int32_t>::max();
  for (const MachineId id : island.machines) site.bodies[id].depth = unfed;
  std::vector<MachineId> reached;
  const auto reach = [&](PortRef opening, std::int32_t depth) {
    if (!opening || opening.port != none<PortId> || site.bodies[opening.machine].depth != unfed)
      return;
    site.bodies[opening.machine].depth = depth;
    reached.push_back(opening.machine);
  };
  for (const TileId id : island.tiles)
    if (const Link& link = site.tiles[id].sides[site.tiles[id].facing]; link.flow == Flow::out)
      reach(link.opening, 0);
  for (const MachineId id : island.machines)
    for (const Joint& joint : site.bodies[id].joints)
      if (joint.mine != none<PortId> &&
          site.machine(id).plan().type->ports[joint.mine].flow == Flow::out)
        reach(joint.other, 0);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Body& body = site.bodies[reached[next]];
    for (const Joint& joint : body.joints) reach(joint.other, body.depth + 1);
  }
}

/// The fluid that a pipe network brings to a machine.
using Piped = std::vector<std::pair<MachineId, KindId>>;

/// Rows and shares. It comes after the recount, which may free a row.
void share_rooms(World& world, std::span<const IslandId> islands, Piped piped) {
  const std::vector<KindId> supplied = world.supplied_kinds();
  std::ranges::stable_sort(piped, {}, &Piped::value_type::first);
  for (const IslandId id : islands)
    for (const MachineId machine : world.islands[id].machines) {
      SmallVector<KindId, 4> fluids;
      for (const auto& [taker, fluid] :
           std::ranges::equal_range(piped, machine, {}, &Piped::value_type::first))
        fluids.push_back(fluid);
      world.machine(machine).rebuild(supplied, {fluids.data(), fluids.size()});
      world.around(machine).changed(machine, {});
      if (world.machine(machine).waits_for_rows()) mark_stale(world, id);
    }
}

void build(World& world, IslandId id, Piped& piped) {
  Island& island = world.islands[id];
  find_networks(world, island);
  find_depths(world.site, island);
  cut(world, id);
  find_routes(world.site, island);
  std::ranges::copy(choose_fluids(world, island), std::back_inserter(piped));
  for (const MachineId machine : island.machines) find_bot_ports(world, machine);
  wire(world, id);
  const auto has_bot_ports = [&](const Dock& dock) {
    return world.site.stations[dock.source.machine].has_bot_ports;
  };
  if (std::ranges::any_of(island.rails, [&](const RailNet& net) {
        return std::ranges::any_of(net.docks, has_bot_ports);
      }))
    world.contested.push_back(id);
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

IslandId found_island(World& world) {
  const IslandId id = world.islands.take({});
  world.wake_times_of.set(id, {});
  return id;
}

void mark_stale(World& world, IslandId id) {
  if (id != none<IslandId> && !std::exchange(world.islands[id].stale, true))
    world.pending.stale.push_back(id);
}

void rebuild(World& world) {
  apply_flips(world);
  relink_near_edits(world);
  const Pieces pieces = gather(world);
  relink_corners(world.site, pieces.tiles);
  drop_dead_ends(world, pieces.tiles);
  const std::vector<Cell> toggled = toggled_cells(world);
  const bool regions_changed = world.ground.terrain.toggle(toggled);
  if (!toggled.empty()) follow_terrain(world, regions_changed);

  dissolve_stale(world);
  const std::vector<IslandId> formed = form_islands(world, pieces);
  Piped piped;
  for (const IslandId id : formed) build(world, id, piped);

  drop_unreachable(world, formed, toggled, regions_changed);
  for (const Reservation& lapsed : std::exchange(world.pending.lapsed, {}))
    book(world, lapsed, -one_unit);
  share_rooms(world, formed, std::move(piped));
  readdress(world, formed);
  for (const IslandId id : formed) pack(world, id);
  free_the_dead(world);
}

void repack(World& world) {
  for (const IslandId id : std::exchange(world.pending.unpacked, {})) {
    cut(world, id);
    wire(world, id);
    pack(world, id);
  }
}

}  // namespace floorproof::fast
