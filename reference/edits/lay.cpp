// Laying belts, rails and pipes along a path.
#include <fmt/format.h>

#include <set>

#include "reference/edits/edits.hpp"

namespace floorproof::reference::edit {
namespace {

Refusal bad_path(std::string cause) { return {RefusalCode::bad_path, std::move(cause)}; }

Reply check_corners(EditView view, const std::vector<Cell>& corners) {
  if (corners.empty()) return bad_path("the path has no cells");
  std::size_t tiles = 1;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (corners[i - 1].x != corners[i].x && corners[i - 1].y != corners[i].y)
      return bad_path(
          fmt::format("{} to {} is not a straight line", text(corners[i - 1]), text(corners[i])));
    tiles += static_cast<std::size_t>(distance(corners[i - 1], corners[i]));
  }
  return check_floor_size(view, tiles);
}

/// Rule edit/path (definition, assumed, §5.1). Each tile of a path faces the next. A rail path that
/// starts on a rail tile adds an exit to that tile; a path of one cell adds the exit that `facing`
/// names. A tile is laid from the side of the tile before it. The first is laid from behind, and so
/// is a last tile that faces back along its path.
std::vector<Tile> edit_path(const Lay& lay) {
  const std::set<Cell> under{lay.under.begin(), lay.under.end()};
  const auto place = [&](Cell cell) {
    return Place{cell, under.contains(cell) ? Level::under : Level::ground};
  };
  std::vector<Tile> tiles{{lay.carrier, place(lay.path.front())}};
  for (const Cell corner : lay.path)
    while (tiles.back().place.cell != corner) {
      Tile& last = tiles.back();
      last.facing = toward(last.place.cell, corner);
      Tile next{lay.carrier, place(beside(last.place.cell, last.facing)), last.facing,
                opposite(last.facing)};
      if (last.place.level > next.place.level) last.ramps.add(last.facing);
      if (last.place.level < next.place.level) next.ramps.add(next.from);
      tiles.push_back(next);
    }
  tiles.back().facing = lay.facing.value_or(tiles.back().facing);
  tiles.front().from = opposite(tiles.front().facing);
  return tiles;
}

Reply check_tiles(EditView view, const Lay& lay, const std::vector<Tile>& tiles,
                  std::optional<TileId> trunk) {
  std::set<Cell> cells;
  for (const Tile& tile : tiles) {
    if (!cells.insert(tile.place.cell).second)
      return Refusal{RefusalCode::occupied, "the path meets itself at " + text(tile.place.cell)};
    if (trunk && &tile == &tiles.front()) continue;
    if (Reply refusal = check_free(view, tile.place)) return refusal;
  }
  for (const Cell cell : lay.under)
    if (!cells.contains(cell))
      return bad_path(text(cell) + R"( is in "under" but not on the path)");
  return std::nullopt;
}

}  // namespace

/// Rule edit/lay (step, stated, §5.1). Each tile of a path gets a build serial, from the first tile
/// to the last. A tile takes up its cell only on its own level.
Reply edit_lay(EditView view, const Lay& lay) {
  if (Reply refusal = check_corners(view, lay.path)) return refusal;
  std::vector<Tile> tiles = edit_path(lay);
  std::optional<TileId> trunk = view.read<Grid>().find<TileId>(tiles.front().place);
  if (lay.carrier != Carrier::rail || (trunk && view.read<Tiles>()[*trunk].carrier != lay.carrier))
    trunk.reset();
  if (Reply refusal = check_tiles(view, lay, tiles, trunk)) return refusal;

  if (trunk) {
    // A rail path that starts on a rail tile adds an exit to it.
    Tile& existing = view.write<Tiles>()[*trunk];
    if (!existing.exits(tiles.front().facing)) existing.branches.add(tiles.front().facing);
    existing.ramps = existing.ramps | tiles.front().ramps;
    tiles.erase(tiles.begin());
    topology_timing(view);
  }
  std::optional<TileId> first = trunk;
  for (Tile& tile : tiles) {
    tile.serial = floor_age(view);
    const TileId id = build_tile(view, tile);
    if (!first) first = id;
  }
  view.fire({"edit/lay"_rule, first.value()});
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
