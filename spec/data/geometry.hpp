// The grid: x grows east and y grows south.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "spec/data/ids.hpp"

namespace floorproof {

/// In clockwise order, which is also the order that breaks ties.
enum class Side : std::uint8_t { north, east, south, west };
inline constexpr std::array all_sides{Side::north, Side::east, Side::south, Side::west};

constexpr Side clockwise(Side side, std::size_t quarter_turns = 1) {
  return id_at<Side>((number(side) + quarter_turns) % 4);
}
constexpr Side opposite(Side side) { return clockwise(side, 2); }

template <class T>
struct BySide : std::array<T, 4> {
  constexpr T& operator[](Side side) { return std::array<T, 4>::operator[](number(side)); }
  constexpr const T& operator[](Side side) const {
    return std::array<T, 4>::operator[](number(side));
  }
};

struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr bool operator==(const Cell&) const = default;
  /// Reading order: by y, then x.
  constexpr std::strong_ordering operator<=>(const Cell& other) const {
    return y != other.y ? y <=> other.y : x <=> other.x;
  }
  constexpr Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
};

constexpr Cell beside(Cell cell, Side side) {
  constexpr std::array<Cell, 4> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return cell + steps[number(side)];
}

/// Cells between two cells along the axes, whatever stands in the way.
constexpr std::int32_t distance(Cell a, Cell b) {
  return (a.x > b.x ? a.x - b.x : b.x - a.x) + (a.y > b.y ? a.y - b.y : b.y - a.y);
}

/// The first of north, east, south and west that leads from one cell toward another.
constexpr Side toward(Cell from, Cell to) {
  if (to.y < from.y) return Side::north;
  if (to.x > from.x) return Side::east;
  return to.y > from.y ? Side::south : Side::west;
}

enum class Level : std::int8_t { under = -1, ground = 0 };

struct Place {
  Cell cell;
  Level level = Level::ground;
  constexpr auto operator<=>(const Place&) const = default;
};

struct Size {
  std::int32_t x = 1;
  std::int32_t y = 1;
  constexpr bool operator==(const Size&) const = default;
};

struct GridHash {
  constexpr std::size_t operator()(Cell cell) const noexcept {
    return static_cast<std::size_t>(cell.y) * 2'654'435'761U + static_cast<std::size_t>(cell.x);
  }
  constexpr std::size_t operator()(Place place) const noexcept {
    return (*this)(place.cell) * 2 + (place.level == Level::under ? 1 : 0);
  }
};

}  // namespace floorproof
