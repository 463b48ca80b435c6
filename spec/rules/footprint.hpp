// How a type, described facing east, lies on the grid when it faces another way.
#pragma once

#include <vector>

#include "spec/data/catalogue.hpp"

namespace floorproof {

/// One edge of one cell.
struct Edge {
  Cell cell;
  Side side = Side::north;
  bool operator==(const Edge&) const = default;
};

/// Rule machine/facing (definition, assumed, §4.2). A type is described facing east. Facing south,
/// west or north turns it one, two or three quarters clockwise, and `at` is the north-west cell of
/// the turned footprint. A belt or pipe port is on an outer edge of the footprint.
constexpr Cell machine_facing(Size size, std::size_t quarter_turns, Cell cell) {
  for (std::size_t turn = 0; turn < quarter_turns; ++turn) {
    cell = {size.y - 1 - cell.y, cell.x};
    size = {size.y, size.x};
  }
  return cell;
}

struct Footprint {
  /// Facing east.
  Size size;
  /// The north-west cell, once turned.
  Cell at;
  Side facing = Side::east;

  constexpr std::size_t quarter_turns() const { return (number(facing) + 3) % 4; }

  constexpr Size turned_size() const {
    return quarter_turns() % 2 == 0 ? size : Size{size.y, size.x};
  }

  constexpr Cell cell_of(Cell local) const {
    return at + machine_facing(size, quarter_turns(), local);
  }

  constexpr Edge edge_of(const Port& port) const {
    return {cell_of(port.cell), clockwise(port.side, quarter_turns())};
  }

  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    const Size turned = turned_size();
    for (std::int32_t y = 0; y < turned.y; ++y)
      for (std::int32_t x = 0; x < turned.x; ++x) all.push_back(at + Cell{x, y});
    return all;
  }

  constexpr bool operator==(const Footprint&) const = default;
};

}  // namespace floorproof
