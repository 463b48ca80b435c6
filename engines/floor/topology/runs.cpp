#include "engines/floor/topology/runs.hpp"

namespace floorproof::fast {
namespace {

constexpr std::uint32_t untraced = std::numeric_limits<std::uint32_t>::max();

TracedRun trace_from(Site& site, TileId first) {
  TracedRun run{site.tiles[first].serial};
  for (TileId id = first; id != none<TileId> && !run.ring; run.ring = id == first) {
    Tile& tile = site.tiles[id];
    tile.place_in_file = static_cast<std::uint32_t>(run.tiles.size());
    run.age = std::min(run.age, tile.serial);
    run.tiles.push_back(id);
    const TileId next = tile.sides[tile.facing].tile;
    id = site.is_linked(next) && site.tiles[next].leader == id ? next : none<TileId>;
  }
  return run;
}

}  // namespace

std::vector<TracedRun> trace_runs(Site& site, std::span<const TileId> tiles) {
  std::vector<TileId> left;
  for (const TileId id : tiles)
    if (site.tiles[id].linked) site.tiles[left.emplace_back(id)].place_in_file = untraced;
  std::vector<TracedRun> runs;
  for (const TileId id : left)
    if (!site.is_linked(site.tiles[id].leader)) runs.push_back(trace_from(site, id));
  // The rest are rings, which start at their oldest tile.
  std::erase_if(left, [&](TileId id) { return site.tiles[id].place_in_file != untraced; });
  std::ranges::sort(left, {}, [&](TileId id) { return site.tiles[id].serial; });
  for (const TileId id : left)
    if (site.tiles[id].place_in_file == untraced) runs.push_back(trace_from(site, id));
  std::ranges::sort(runs, {}, &TracedRun::age);
  return runs;
}

}  // namespace floorproof::fast
