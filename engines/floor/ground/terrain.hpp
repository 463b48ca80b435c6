// Where bots can walk, and which free cells are cut off from which (bot/region).
#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "engines/floor/handles.hpp"
#include "spec/data/geometry.hpp"

namespace floorproof::fast {

/// The nearest cell that suits: fewest steps along the axes, then the first in reading order.
Cell closest_cell(Cell centre, std::predicate<Cell> auto suits) {
  for (std::int32_t radius = 0;; ++radius)
    for (std::int32_t down = -radius; down <= radius; ++down)
      for (const std::int32_t sign : {-1, 1})
        if (const Cell cell = centre + Cell{sign * (radius - std::abs(down)), down}; suits(cell))
          return cell;
}

class Terrain {
 public:
  /// For looking up one cell after another close by.
  class Reader {
   public:
    explicit Reader(const Terrain& terrain) : terrain_{terrain} {}
    bool is_blocked(Cell cell) {
      if (chunk_of(cell) != chunk_) bits_ = terrain_.bits_of(*(chunk_ = chunk_of(cell)));
      return (bits_ & bit_of(cell)) != 0;
    }

   private:
    const Terrain& terrain_;
    std::optional<Cell> chunk_;
    std::uint64_t bits_ = 0;
  };

  bool is_blocked(Cell cell) const { return (bits_of(chunk_of(cell)) & bit_of(cell)) != 0; }
  /// bot/walk-out
  Cell footing(Cell cell) const {
    return closest_cell(cell, [&](Cell other) { return !is_blocked(other); });
  }
  /// That of the cell's footing.
  RegionId region_of(Cell cell) const { return is_all_open() ? RegionId{} : label(footing(cell)); }
  bool is_all_open() const { return enclosed_.empty(); }

  /// Blocks each of these cells that is free, and frees each that is blocked. Returns whether the
  /// regions had to be numbered afresh, which only a change that may part or join them needs.
  bool toggle(std::span<const Cell> cells);

 private:
  /// Free cells in one row.
  struct Span {
    Cell east_end;
    std::int32_t west = 0;
    RegionId region{};
  };

  static constexpr std::int32_t chunk_side = 8;
  static Cell chunk_of(Cell cell) { return {cell.x & -chunk_side, cell.y & -chunk_side}; }
  static std::uint64_t bit_of(Cell cell) {
    return std::uint64_t{1} << ((cell.y & (chunk_side - 1)) * chunk_side +
                                (cell.x & (chunk_side - 1)));
  }

  std::uint64_t bits_of(Cell chunk) const {
    const auto found = chunks_.find(chunk);
    return found == chunks_.end() ? 0 : found->second;
  }

  RegionId label(Cell cell) const;
  bool keeps_labels(Cell toggled) const;
  std::vector<Cell> blocked_cells() const;
  void number_regions();

  /// One bit a cell, by each chunk's north-west cell.
  std::unordered_map<Cell, std::uint64_t, GridHash> chunks_;
  /// In reading order. A free cell that is in none is in region 0, the endless one.
  std::vector<Span> enclosed_;
};

}  // namespace floorproof::fast
