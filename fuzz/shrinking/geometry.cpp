// Passes that make a floor smaller on the grid.
#include <set>

#include "fuzz/shrinking/floors.hpp"
#include "spec/data/cells.hpp"

namespace floorproof::fuzz {
namespace {

using Axis = std::int32_t Cell::*;

void each_cell(FloorFile& floor, const std::invocable<Cell&> auto& visit) {
  for (Line& line : floor.script)
    if (auto* const command = std::get_if<Command>(&line.action))
      floorproof::each_cell(*command, visit);
}

std::vector<std::int32_t> coordinates(FloorFile floor, Axis axis) {
  std::set<std::int32_t> used;
  each_cell(floor, [&](const Cell& cell) { used.insert(cell.*axis); });
  return {used.begin(), used.end()};
}

/// Moves all that is at or past `from` back along the axis.
FloorFile pulled_in(FloorFile floor, Axis axis, std::int32_t from, std::int32_t by) {
  each_cell(floor, [&](Cell& cell) { cell.*axis -= cell.*axis >= from ? by : 0; });
  return floor;
}

/// Takes `tiles` off the path's start. The last tile still faces the same way.
Lay trimmed(Lay lay, std::int32_t tiles) {
  if (lay.path.size() > 1 && !lay.facing)
    lay.facing = toward(lay.path[lay.path.size() - 2], lay.path.back());
  while (lay.path.size() > 1 && (tiles > 0 || lay.path[0] == lay.path[1])) {
    if (lay.path[0] == lay.path[1]) {
      lay.path.erase(lay.path.begin());
      continue;
    }
    std::erase(lay.under, lay.path[0]);
    lay.path[0] = beside(lay.path[0], toward(lay.path[0], lay.path[1]));
    --tiles;
  }
  return lay;
}

Lay trimmed_at_end(Lay lay, std::int32_t tiles) {
  std::ranges::reverse(lay.path);
  lay = trimmed(std::move(lay), tiles);
  std::ranges::reverse(lay.path);
  return lay;
}

}  // namespace

void shorten_paths(FloorShrinker& shrinker) {
  for (std::size_t line = 0; line < shrinker.best().script.size(); ++line)
    for (const auto trim : {trimmed, trimmed_at_end})
      for (std::int32_t tiles = 1024; tiles > 0 && line < shrinker.best().script.size();
           tiles /= 4) {
        FloorFile candidate = shrinker.best();
        auto* const lay = std::get_if<Lay>(std::get_if<Command>(&candidate.script[line].action));
        if (lay == nullptr || lay->path.size() < 2) break;
        *lay = trim(*lay, tiles);
        attempt_with_time(shrinker, std::move(candidate));
      }
}

/// Taking out whole rows or columns shortens every path across them, and keeps their ends joined.
void close_up_grid(FloorShrinker& shrinker) {
  for (const Axis axis : {&Cell::x, &Cell::y}) {
    const std::vector<std::int32_t> used = coordinates(shrinker.best(), axis);
    for (std::size_t i = used.size(); i-- > 1;) {
      const std::int32_t gap = used[i] - used[i - 1];
      for (const std::int32_t by : std::set<std::int32_t, std::greater<>>{gap, gap - 1, gap / 2, 1})
        if (by > 0 && attempt_with_time(shrinker, pulled_in(shrinker.best(), axis, used[i], by)))
          break;
    }
    if (const auto left = coordinates(shrinker.best(), axis); !left.empty())
      shrinker.attempt(pulled_in(shrinker.best(), axis, left.front(), left.front()));
  }
}

}  // namespace floorproof::fuzz
