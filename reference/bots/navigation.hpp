// Where bots can walk, and the way that they take.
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

/// The cell itself if it is free, else the nearest that is.
Cell bot_walk_out(const Navigation& navigation, Cell cell);

/// A blocked cell has the region of the nearest free one.
RegionId region_of(const Navigation& navigation, Cell cell);

/// A shortest path between two free cells of one region, with both its ends. Where several are as
/// short, each step is the first of north, east, south and west.
std::vector<Cell> shortest_path(const Navigation& navigation, Cell from, Cell to);
/// The same path, without a search of all the open floor around it. A property holds them equal.
std::vector<Cell> shortest_path_by_a_star(const Navigation& navigation, Cell from, Cell to);

/// The cells to walk, the next one last: out to a free cell, and then a shortest path. Empty if
/// there is no way.
std::vector<Cell> find_path(const Navigation& navigation, Cell from, Cell to);

/// The cell that the bot is bound for.
Cell goal_of(const Navigation& navigation, const Bot& bot);

}  // namespace floorproof::reference
