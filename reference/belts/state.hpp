// The stacks on belts, and what each splitter holds.
#pragma once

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

struct BeltCargo : Cargo {
  static constexpr Fragment id = Fragment::belt_cargo;
  Column<MachineId, Splitter> splitters;
  bool operator==(const BeltCargo&) const = default;
};

}  // namespace floorproof::reference
