// Cells and directions. x grows east and y south; level -1 is below the ground.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstdlib>

namespace engine {

inline constexpr float tile_cm = 100.0F;

// Clockwise, so that turning is addition.
enum class Side : std::uint8_t { East, South, West, North };

inline constexpr std::array<Side, 4> all_sides{Side::East, Side::South, Side::West, Side::North};

constexpr Side turned(Side side, Side facing) {
  return static_cast<Side>((static_cast<int>(side) + static_cast<int>(facing)) % 4);
}

constexpr Side opposite(Side side) { return turned(side, Side::West); }

struct Cell {
  int x = 0;
  int y = 0;
  int level = 0;
  auto operator<=>(const Cell&) const = default;
};

// A way out of a cell: the side, and the level that it comes out on.
struct Way {
  Side side = Side::East;
  int level = 0;
  bool operator==(const Way&) const = default;
};

constexpr Cell beyond(Cell cell, Way way) {
  switch (way.side) {
    case Side::East: ++cell.x; break;
    case Side::South: ++cell.y; break;
    case Side::West: --cell.x; break;
    case Side::North: --cell.y; break;
  }
  cell.level = way.level;
  return cell;
}

// The first step from one cell to another, along x before y.
constexpr Way way_towards(Cell from, Cell to) {
  if (from.x != to.x) return {to.x > from.x ? Side::East : Side::West, to.level};
  return {to.y > from.y ? Side::South : Side::North, to.level};
}

inline int steps_between(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

}  // namespace engine
