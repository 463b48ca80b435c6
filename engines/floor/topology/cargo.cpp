// Moving stacks between their lanes and tracks, where they run, and their tiles, where edits act.
#include <utility>

#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

/// Takes each stack off the tiles, front first, and gives its position along them.
void lift(World& world, const Island& island, TileRange range,
          std::invocable<Micrometres, const TileStack&> auto visit) {
  for (std::size_t place = range.count; place-- > 0;) {
    Tile& tile = world.site.tiles[island.run_tiles[range.first + place]];
    sort_tile_stacks(tile);
    for (const TileStack& tile_stack : tile.tile_stacks)
      visit(tile.start() + tile_stack.offset, tile_stack);
    tile.tile_stacks.clear();
  }
}

}  // namespace

void sort_tile_stacks(Tile& tile) {
  if (!std::ranges::is_sorted(tile.tile_stacks, std::greater{}, &TileStack::offset))
    std::ranges::stable_sort(tile.tile_stacks, std::greater{}, &TileStack::offset);
}

void each_tile_stack(const World& world, const Island& island,
                     const std::function<void(TileId, const TileStack&)>& visit) {
  // A boundary belongs to the tile ahead, if there is one.
  const auto set_down = [&](TileRange range, TileStack tile_stack) {
    const std::size_t place =
        std::min(static_cast<std::size_t>(tile_stack.offset / cell_length), range.count - 1);
    tile_stack.offset -= cell_length * static_cast<std::int64_t>(place);
    visit(island.run_tiles[range.first + place], tile_stack);
  };
  for (const Lane& lane : island.lanes)
    if (!lane.splits())
      for (const auto& [kind, at] : lane.belt.stacks(world.pass)) set_down(lane.tiles, {at, kind});
  for (const Track& track : island.tracks)
    for (const RailStack& rail_stack : track.rail_stacks) {
      const Micrometres coasted = world.pass.rail - island.rails[track.net].moved_to;
      set_down(track.tiles,
               {rail_stack.at + coasted, rail_stack.kind, rail_stack.to, rail_stack.giver});
    }
}

void unpack(World& world, IslandId id) {
  if (id == none<IslandId> || std::exchange(world.islands[id].unpacked, true)) return;
  world.pending.unpacked.push_back(id);
  const Island& island = world.islands[id];
  Site& site = world.site;
  each_tile_stack(world, island, [&](TileId tile, const TileStack& tile_stack) {
    site.tiles[tile].tile_stacks.push_back(tile_stack);
  });
  for (const Lane& lane : island.lanes) {
    if (!lane.splits()) continue;
    site.bodies[lane.splitter].stacks = lane.belt.stacks(world.pass);
    site.bodies[lane.splitter].turns = lane.turns;
  }
  for (const Track& track : island.tracks)
    site.tiles[island.run_tiles[track.tiles.first]].turn = track.turn;
}

void pack(World& world, IslandId id) {
  Island& island = world.islands[id];
  island.unpacked = false;
  std::vector<Belt::Stack> stacks;
  for (Lane& lane : island.lanes) {
    stacks.clear();
    lift(world, island, lane.tiles, [&](Micrometres at, const TileStack& tile_stack) {
      stacks.push_back({tile_stack.kind, at});
    });
    if (lane.splits()) {
      stacks.swap(world.site.bodies[lane.splitter].stacks);
      lane.turns = world.site.bodies[lane.splitter].turns;
    }
    lane.belt.assign(stacks, world.pass);
  }
  for (RailNet& net : island.rails) net.moved_to = world.pass.rail;
  for (Track& track : island.tracks) {
    track.turn = world.site.tiles[island.run_tiles[track.tiles.first]].turn;
    lift(world, island, track.tiles, [&](Micrometres at, const TileStack& tile_stack) {
      track.rail_stacks.push_back(
          {at, at, tile_stack.kind, tile_stack.to,
           route_to(world.site.stations, island.rails[track.net], tile_stack.to, tile_stack.kind),
           tile_stack.giver});
    });
  }
}

}  // namespace floorproof::fast
