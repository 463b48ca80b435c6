// The way that a bot has still to walk, kept as its corners.
#pragma once

#include <span>

#include "engines/floor/handles.hpp"
#include "spec/data/geometry.hpp"

namespace floorproof::fast {

class Terrain;

class Path {
 public:
  bool empty() const { return steps_ == 0; }
  Cell end() const { return corners_.front(); }
  Cell next(Cell here) const { return beside(here, toward(here, corners_.back())); }
  void clear() { steps_ = 0; }

  /// Returns the cell that it comes to.
  Cell step(Cell here) {
    here = next(here);
    if (--steps_ > 0 && here == corners_.back()) corners_.pop_back();
    return here;
  }

  /// bot/walk and bot/walk-out: the first of the shortest ways. Empty if there is none.
  void find(const Terrain& terrain, Cell from, Cell to);

  /// Whether finding it again could give another way, now that these cells have been blocked or
  /// freed. Only a cell on it can, or one that turned its search aside.
  bool may_change(const Terrain& terrain, Cell here, std::span<const Cell> toggled) const;

 private:
  bool crosses(Cell here, Cell cell) const;

  std::int32_t steps_ = 0;
  /// It began on a blocked cell, and the way out depends on where the bot has come to.
  bool walks_out_ = false;
  /// The next one last.
  std::vector<Cell> corners_;
  /// Sorted.
  std::vector<Cell> obstacles_;
};

}  // namespace floorproof::fast
