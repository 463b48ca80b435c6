// The stacks on belts, and what each splitter holds.
#pragma once

#include <map>
#include <vector>

#include "reference/carriers/cargo.hpp"

namespace floorproof::reference {

struct Splitter {
  std::vector<Stack> stacks{};
  /// West, so that north has the first turn.
  Side last_taken = Side::west;
  Side last_given = Side::west;
  bool operator==(const Splitter&) const = default;
};

struct MergeTurn {
  /// The last tile of the run that last joined there.
  std::optional<TileId> last{};
  /// The run that is joined may send a stack past the stop line.
  bool is_the_runs = false;
  bool operator==(const MergeTurn&) const = default;
};

struct BeltCargo : Cargo {
  static constexpr Fragment id = Fragment::belt_cargo;
  Column<MachineId, Splitter> splitters;
  /// By the tile that is joined. It is kept only if merges take turns.
  std::map<TileId, MergeTurn> merge_turns;
  bool operator==(const BeltCargo&) const = default;
};

}  // namespace floorproof::reference
