// Which island each piece is in. An edit may join islands. None is split, since finding that it
// could be takes a search of all of it, and only the threads would gain.
#include <boost/pending/disjoint_sets.hpp>
#include <utility>

#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

/// Takes in all that the island has.
void dissolve(World& world, IslandId id, Loose& loose) {
  Island& island = world.islands[world.pending.reshaped.emplace_back(id)];
  for (const LaneId lane : island.lanes.ids()) unpack(world, id, lane);
  for (const NetId net : island.rails.ids())
    if (island.rails.has(net)) dissolve_network(world, island.rails[net].tiles.front(), loose);
  for (const NetId net : island.pipes.ids())
    if (island.pipes.has(net)) dissolve_network(world, island.pipes[net].tiles.front(), loose);
  for (const MachineId machine : island.machines)
    disconnect(world, loose.machines.emplace_back(machine), {Gain::offers});
  island.machines.clear();
  island.run_due.clear();
  island.forks.clear();
}

/// The islands that loose pieces link, and the pieces that have none, as one set for each group.
class Groups {
 public:
  Groups(World& world, const Loose& loose) : world_{world}, site_{world.site}, loose_{loose} {
    each_tile([&](Tile& tile) { tile.node = tile.island == none<IslandId> ? add_node() : 0; });
    for (const MachineId id : loose.machines)
      if (site_.stations[id].island == none<IslandId>) site_.bodies[id].node = add_node();
    each_tile([&](const Tile& tile) {
      for (const Link& link : tile.sides) {
        if (const TileId other = tile.carrier == Carrier::belt ? link.tile : link.connected;
            other != none<TileId>)
          join(node_of(tile), node_of(site_.tiles[other]));
        if (link.opening) join(node_of(tile), node_of(link.opening.machine));
      }
      node_of(tile);
    });
    for (const MachineId id : loose.machines) {
      for (const Joint& joint : site_.bodies[id].joints)
        join(node_of(id), node_of(joint.other.machine));
      node_of(id);
    }
  }

  /// Each group keeps its largest island. Returns the others.
  std::vector<IslandId> choose_hosts() {
    hosts_.assign(parents_.size(), none<IslandId>);
    std::vector<IslandId> others;
    for (const auto& [island, node] : islands_) {
      IslandId& host = hosts_[sets().find_set(node)];
      const bool is_larger =
          host == none<IslandId> || world_.islands[host].size() < world_.islands[island].size();
      if (const IslandId other = is_larger ? std::exchange(host, island) : island;
          other != none<IslandId>)
        others.push_back(other);
    }
    return others;
  }

  void move_to_hosts() {
    each_tile([&](Tile& tile) { tile.island = host_of(node_of(tile)); });
    for (const MachineId id : loose_.machines)
      if (const IslandId host = host_of(node_of(id)); host != site_.stations[id].island)
        move_in(world_, id, host);
  }

 private:
  using Node = std::uint32_t;

  boost::disjoint_sets<Node*, Node*> sets() { return {ranks_.data(), parents_.data()}; }
  void join(Node a, Node b) { sets().union_set(a, b); }

  Node add_node() {
    ranks_.push_back(0);
    return parents_.emplace_back(static_cast<Node>(parents_.size()));
  }
  Node node_of(IslandId island) {
    const auto [entry, fresh] = islands_.try_emplace(island);
    return fresh ? entry->second = add_node() : entry->second;
  }
  Node node_of(const Tile& tile) {
    return tile.island == none<IslandId> ? tile.node : node_of(tile.island);
  }
  Node node_of(MachineId id) {
    const IslandId island = site_.stations[id].island;
    return island == none<IslandId> ? site_.bodies[id].node : node_of(island);
  }

  IslandId host_of(Node node) {
    IslandId& host = hosts_[sets().find_set(node)];
    return host == none<IslandId> ? host = found_island(world_) : host;
  }

  void each_tile(std::invocable<Tile&> auto visit) {
    for (const std::vector<TileId>* const tiles :
         {&std::as_const(world_.pending.loose_belts), &loose_.tiles})
      for (const TileId id : *tiles)
        if (site_.tiles[id].standing) visit(site_.tiles[id]);
  }

  World& world_;
  Site& site_;
  const Loose& loose_;
  std::vector<Node> ranks_;
  std::vector<Node> parents_;
  std::map<IslandId, Node> islands_;
  /// By the node that stands for each group.
  std::vector<IslandId> hosts_;
};

}  // namespace

IslandId found_island(World& world) {
  const IslandId id = world.islands.take({});
  world.wake_times_of.set(id, {});
  return id;
}

void move_in(World& world, MachineId id, IslandId island) {
  Station& station = world.site.stations[id];
  station.island = island;
  station.island_slot = world.islands[island].machines.add(id);
  world.islands[island].run_due.push_back(never<Microseconds>);
  world.around(id).changed(id, {});
}

void move_out(World& world, MachineId id) {
  Station& station = world.site.stations[id];
  Island& island = world.islands[world.pending.reshaped.emplace_back(station.island)];
  const IslandSlot slot = station.island_slot;
  world.site.stations[island.machines[slot] = island.machines.back()].island_slot = slot;
  island.run_due[slot] = island.run_due.back();
  island.machines.pop_back();
  island.run_due.pop_back();
}

void join_islands(World& world, Loose& loose) {
  Site& site = world.site;
  std::vector<IslandId> gone = std::exchange(world.pending.dissolving, {});
  if (world.pending.newcomers != none<IslandId>)
    gone.push_back(std::exchange(world.pending.newcomers, none<IslandId>));
  keep_each_once(gone);
  for (const IslandId id : gone) dissolve(world, id, loose);
  keep_each_once(loose.machines);
  const auto leave_if_gone = [&](IslandId& island) {
    if (std::ranges::binary_search(gone, island)) island = none<IslandId>;
  };
  for (const std::vector<TileId>* const tiles : {&world.pending.loose_belts, &loose.tiles})
    for (const TileId id : *tiles) leave_if_gone(site.tiles[id].island);
  for (const MachineId id : loose.machines) leave_if_gone(site.stations[id].island);

  Groups groups{world, loose};
  for (const IslandId id : groups.choose_hosts()) dissolve(world, id, loose);
  keep_each_once(loose.machines);
  groups.move_to_hosts();
}

void settle_islands(World& world) {
  keep_each_once(world.pending.reshaped);
  for (const IslandId id : std::exchange(world.pending.reshaped, {})) {
    Island& island = world.islands[id];
    if (island.lanes.sort()) order_lanes(island);
    island.direct.sort();
    island.pipes.sort();
    island.rails.sort();
    std::erase(world.contested, id);
    if (island.contested_rails > 0) world.contested.push_back(id);
    // Until the rebuild, the tiles that were removed still name their islands.
    if (island.size() > 0 || !world.pending.dead_tiles.empty() || id == world.pending.newcomers)
      continue;
    island = {};
    world.wake_times_of[id] = {};
    world.islands.vacate(id);
  }
}

void watch(World& world, MachineId id, Watcher watcher) {
  world.site.stations[id].watchers.push_back(watcher);
}

void unwatch(World& world, MachineId id, Watcher::Sort sort, std::uint32_t place) {
  auto& watchers = world.site.stations[id].watchers;
  watchers.erase(
      std::remove_if(watchers.begin(), watchers.end(),
                     [&](const Watcher& each) { return each.sort == sort && each.place == place; }),
      watchers.end());
}

}  // namespace floorproof::fast
