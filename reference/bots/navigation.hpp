// Where bots can walk (bot/region), and the way that they take (bot/walk).
#pragma once

#include "reference/bots/state.hpp"

namespace floorproof::reference {

Navigation map_ground(std::vector<Cell> blocked);

/// The nearest cell that `suits`: fewest steps along the axes, then lowest y, then lowest x.
Cell nearest_cell(Cell from, std::predicate<Cell> auto suits) {
  for (std::int32_t steps = 0;; ++steps)
    for (std::int32_t y = -steps; y <= steps; ++y) {
      const std::int32_t x = steps - std::abs(y);
      if (const Cell west = from + Cell{-x, y}; suits(west)) return west;
      if (const Cell east = from + Cell{x, y}; x > 0 && suits(east)) return east;
    }
}

/// bot/walk-out: the cell itself if it is free, else the nearest that is.
Cell footing(const Navigation& navigation, Cell cell);

/// The region of the cell's footing.
RegionId region_of(const Navigation& navigation, Cell cell);

/// The cells to walk, the next one last: out to a footing, then the shortest way, taking the first
/// of north, east, south and west where several are as short. Empty if there is no way.
std::vector<Cell> find_path(const Navigation& navigation, Cell from, Cell to);

/// The cell that the bot is bound for.
Cell goal_of(const Navigation& navigation, const Bot& bot);

}  // namespace floorproof::reference
