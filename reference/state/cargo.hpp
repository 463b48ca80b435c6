// The fragments that hold stacks.
#pragma once

#include "reference/state/links.hpp"
#include "spec/rules/access.hpp"
#include "spec/rules/kernels/lane.hpp"

namespace floorproof::reference {

/// A mark by which the checks follow a stack through one processor. It is no part of the state.
struct Chalk {
  mutable std::uint32_t mark = 0;
  bool operator==(const Chalk&) const { return true; }
};

/// floor/component: its place is a tile and an offset, so that a stack exactly on a boundary has
/// one owner however the sections are cut.
struct Stack {
  Solid kind;
  TileId tile{};
  Micrometres offset{};
  Errand errand{};
  Chalk chalk{};
  bool operator==(const Stack&) const = default;
};

using Motion = kernel::Motion<Micrometres>;

/// A stack while a processor moves it.
struct Rider {
  Stack stack;
  Motion motion;
};

/// One lane's stacks, front first, while a processor moves them. It has none between processors.
struct Hand {
  std::vector<Rider> riders;
  /// How far a stack that left in this frame would have come, had the lane gone on. It still
  /// sets the pace of loading, or a one-tile lane would beat its rate.
  std::optional<Micrometres> departed;
  bool operator==(const Hand& other) const {
    return riders.empty() && other.riders.empty() && departed == other.departed;
  }
};

struct Cargo {
  /// Front first.
  Column<SectionId, std::vector<Stack>> on_section;
  Column<LaneId, Hand> in_hand;
  bool operator==(const Cargo&) const = default;
};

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

struct Turn {
  Side last = Side::west;
  /// Whether the entry `last` still holds it.
  bool held = false;
  bool operator==(const Turn&) const = default;
};

struct RailCargo : Cargo {
  static constexpr Fragment id = Fragment::rail_cargo;
  /// By the join's tile, so that a turn survives a rebuild.
  Column<TileId, Turn> turns;
  bool operator==(const RailCargo&) const = default;
};

}  // namespace floorproof::reference
