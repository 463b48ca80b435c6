// The piles on the ground.
#pragma once

#include <map>

#include "reference/state/links.hpp"
#include "spec/rules/access.hpp"

namespace floorproof::reference {

struct Pile {
  Solid kind;
  Amount count;
  /// Where it lies, or where it fell if it is not yet placed.
  Cell cell;
  bool placed = false;
  Amount reserved{};
  bool operator==(const Pile&) const = default;
};

struct Piles {
  static constexpr Fragment id = Fragment::piles;
  std::map<PileId, Pile> all;
  /// Those that are placed.
  std::map<Cell, PileId> on_cell;
  std::uint32_t made = 0;

  PileId add(const Pile& unplaced) { return all.emplace(PileId{made++}, unplaced).first->first; }
  /// The cell is bare, or has a pile of this kind.
  bool suits(Cell cell, Solid kind) const {
    const auto there = on_cell.find(cell);
    return there == on_cell.end() || all.at(there->second).kind == kind;
  }
  bool operator==(const Piles&) const = default;
};

}  // namespace floorproof::reference
