// Who wakes whom in an island.
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

void watch(Site& site, MachineId machine, Gain gain, Watcher::Sort sort, Id auto place) {
  site.stations[machine].watchers.push_back({sort, gain, static_cast<std::uint32_t>(place)});
}

void wire_rails(Site& site, Island& island) {
  for (Track& track : island.tracks)
    track.run = site.tiles[island.run_tiles[track.tiles.first + track.tiles.count - 1]].run;
  for (const NetId id : island.rails.ids()) {
    for (Dock& dock : island.rails[id].docks) {
      const Tile& tile = site.tiles[dock.tile];
      dock.track = tile.linked ? TrackId{tile.file} : none<TrackId>;
      dock.start = tile.linked ? tile.start() : Micrometres{};
      watch(site, dock.source.machine, Gain::offers, Watcher::Sort::docks, id);
    }
    for (const Route& route : island.rails[id].routes)
      watch(site, route.target.machine, Gain::room, Watcher::Sort::docks, id);
  }
}

}  // namespace

void wire(World& world, IslandId island_id) {
  using Sort = Watcher::Sort;
  Site& site = world.site;
  Island& island = world.islands[island_id];
  island.run_due.assign(island.machines.size(), never<Microseconds>);
  island.lane_due.assign(island.lanes.size(), {});
  island.rail_due.assign(island.rails.size(), {});
  island.direct_wakes.assign(island.direct.size(), WakeFlag::awake);
  island.pipe_wakes.assign(island.pipes.size(), WakeFlag::awake);
  island.dock_wakes.assign(island.rails.size(), WakeFlag::awake);
  world.wake_times_of[island_id] = {{}, {}, {}, WakeFlag::awake, WakeFlag::awake, WakeFlag::awake};

  for (const IslandSlot island_slot : island.machines.ids()) {
    const MachineId id = island.machines[island_slot];
    site.stations[id].island = island_id;
    site.stations[id].island_slot = island_slot;
    site.stations[id].watchers.clear();
    world.around(id).changed(id, {});
  }
  for (const LaneId id : island.lanes.ids()) {
    for (const LaneEnd& entry : island.lanes[id].entries)
      if (entry.port) watch(site, entry.port.machine, Gain::offers, Sort::lane, id);
    for (const LaneEnd& exit : island.lanes[id].exits)
      if (exit.port) watch(site, exit.port.machine, Gain::room, Sort::lane, id);
  }
  for (const DirectId id : island.direct.ids()) {
    watch(site, island.direct[id].giver.machine, Gain::offers, Sort::direct, id);
    watch(site, island.direct[id].taker.machine, Gain::room, Sort::direct, id);
  }
  for (const NetId id : island.pipes.ids()) {
    for (const MachineId giver : island.pipes[id].givers)
      watch(site, giver, Gain::offers, Sort::pipes, id);
    for (const MachineId taker : island.pipes[id].takers)
      watch(site, taker, Gain::room, Sort::pipes, id);
  }
  wire_rails(site, island);
}

}  // namespace floorproof::fast
