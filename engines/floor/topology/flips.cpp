// Reversing the runs whose flips were requested (belt/flip).
#include <utility>

#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

void reverse_run(World& world, TileId picked) {
  Site& site = world.site;
  // From the run's last tile back to its first, before any of them turns.
  TileId last = picked;
  for (TileId next = find_follower(site, last); next != none<TileId> && next != picked;)
    next = find_follower(site, last = next);
  std::vector<std::pair<TileId, Side>> turns;
  for (TileId id = last; id != none<TileId> && (turns.empty() || id != last);) {
    const Tile& tile = site.tiles[id];
    const TileId leader = find_leader(site, tile);
    turns.emplace_back(id,
                       leader == none<TileId> ? tile.back() : opposite(site.tiles[leader].facing));
    id = leader;
  }
  for (const auto& [id, facing] : turns) {
    Tile& tile = site.tiles[id];
    unpack(world, id);
    tile.former_backs.add(tile.back());
    tile.from = std::exchange(tile.facing, facing);
    for (TileStack& tile_stack : tile.tile_stacks)
      tile_stack.offset = cell_length - tile_stack.offset;
    world.pending.cells.push_back(tile.place.cell);
  }
}

}  // namespace

void apply_flips(World& world) {
  for (const TileId id : std::exchange(world.pending.flips, {}))
    if (world.site.tiles[id].standing && world.site.tiles[id].branches.empty())
      reverse_run(world, id);
}

}  // namespace floorproof::fast
