// Moving stacks between their lanes and tracks, where they run, and their tiles, where edits act.
#include <utility>

#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

/// Takes each stack off the tiles, front first, and gives its position along them.
void lift(World& world, const std::vector<TileId>& tiles,
          std::invocable<Micrometres, const TileStack&> auto visit) {
  for (std::size_t place = tiles.size(); place-- > 0;) {
    Tile& tile = world.site.tiles[tiles[place]];
    sort_tile_stacks(tile);
    for (const TileStack& tile_stack : tile.tile_stacks)
      visit(tile.start() + tile_stack.offset, tile_stack);
    tile.tile_stacks.clear();
  }
}

/// A boundary belongs to the tile ahead, if there is one.
void set_down(const std::vector<TileId>& tiles, TileStack tile_stack,
              const TileStackVisitor& visit) {
  const std::size_t place =
      std::min(static_cast<std::size_t>(tile_stack.offset / cell_length), tiles.size() - 1);
  tile_stack.offset -= cell_length * static_cast<std::int64_t>(place);
  visit(tiles[place], tile_stack);
}

TileStackVisitor onto_tiles(Site& site) {
  return [&site](TileId tile, const TileStack& tile_stack) {
    site.tiles[tile].tile_stacks.push_back(tile_stack);
  };
}

void unpack(World& world, RailNet& net) {
  if (std::exchange(net.unpacked, true)) return;
  each_tile_stack(world, net, onto_tiles(world.site));
  for (const Track& track : net.tracks) world.site.tiles[track.tiles.front()].turn = track.turn;
  net.tracks.clear();
  world.pending.loose_rails.push_back(net.tiles.front());
}

}  // namespace

void sort_tile_stacks(Tile& tile) {
  if (!std::ranges::is_sorted(tile.tile_stacks, std::greater{}, &TileStack::offset))
    std::ranges::stable_sort(tile.tile_stacks, std::greater{}, &TileStack::offset);
}

void each_tile_stack(const World& world, const Lane& run, const TileStackVisitor& visit) {
  for (const auto& [kind, at] : run.belt.stacks(world.pass)) set_down(run.tiles, {at, kind}, visit);
}

void each_tile_stack(const World& world, const RailNet& net, const TileStackVisitor& visit) {
  const Micrometres coasted = world.pass.rail - net.moved_to;
  for (const Track& track : net.tracks)
    for (const RailStack& rail_stack : track.rail_stacks)
      set_down(track.tiles,
               {rail_stack.at + coasted, rail_stack.kind, rail_stack.to, rail_stack.giver}, visit);
}

void unpack(World& world, IslandId island, LaneId id) {
  if (id == none<LaneId> || !world.islands[island].lanes.has(id)) return;
  const Lane& lane = world.islands[island].lanes[id];
  if (lane.splits()) {
    Body& body = world.site.bodies[world.pending.loose_splitters.emplace_back(lane.splitter)];
    body.stacks = lane.belt.stacks(world.pass);
    body.turns = lane.turns;
    body.lane = none<LaneId>;
  } else {
    each_tile_stack(world, lane, onto_tiles(world.site));
    for (const TileId tile : lane.tiles)
      world.site.tiles[world.pending.loose_belts.emplace_back(tile)].lane = none<LaneId>;
  }
  disconnect(world, island, id);
}

void unpack(World& world, TileId id) {
  const Tile& tile = world.site.tiles[id];
  unpack(world, tile.island, tile.lane);
  if (tile.carrier == Carrier::rail && tile.net != none<NetId>)
    unpack(world, world.islands[tile.island].rails[tile.net]);
}

void unpack(World& world, MachineId id) {
  const Station& station = world.site.stations[id];
  unpack(world, station.island, world.site.bodies[id].lane);
  disconnect(world, id, {Gain::offers, Gain::room});
  for (const auto& [sort, gain, place] : SmallVector<Watcher, 4>{station.watchers}) {
    if (sort == Watcher::Sort::lane) unpack(world, station.island, LaneId{place});
    if (sort == Watcher::Sort::docks)
      unpack(world, world.islands[station.island].rails[NetId{place}]);
  }
}

void pack(World& world, Lane& lane) {
  std::vector<Belt::Stack> stacks;
  lift(world, lane.tiles, [&](Micrometres at, const TileStack& tile_stack) {
    stacks.push_back({tile_stack.kind, at});
  });
  if (lane.splits()) {
    stacks.swap(world.site.bodies[lane.splitter].stacks);
    lane.turns = world.site.bodies[lane.splitter].turns;
  }
  lane.belt.assign(stacks, world.pass);
}

void pack(World& world, NetRef rails) {
  Island& island = world.islands[rails.island];
  RailNet& net = island.rails[rails.net];
  net.unpacked = false;
  net.moved_to = world.pass.rail;
  for (Track& track : net.tracks) {
    track.turn = world.site.tiles[track.tiles.front()].turn;
    lift(world, track.tiles, [&](Micrometres at, const TileStack& tile_stack) {
      track.rail_stacks.push_back(
          {at, at, tile_stack.kind, tile_stack.to,
           route_to(world.site.stations, net, tile_stack.to, tile_stack.kind), tile_stack.giver});
    });
  }
  WakeTimes& wake_times = world.wake_times_of[rails.island];
  island.rail_due.set(rails.net, wake_times.rails = {});
  island.dock_wakes.set(rails.net, wake_times.docks = WakeFlag::awake);
}

}  // namespace floorproof::fast
