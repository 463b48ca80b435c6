// Stacks, as belts and rails both hold them.
#pragma once

#include "reference/carriers/landing.hpp"
#include "reference/state/links.hpp"
#include "spec/rules/access.hpp"

namespace floorproof::reference {

/// A mark by which the checks follow a stack through one processor. It is no part of the state.
struct TraceMark {
  mutable std::uint32_t mark = 0;
  bool operator==(const TraceMark&) const { return true; }
};

/// Its place is a tile and an offset, so that a stack exactly on a boundary has
/// one owner however the sections are cut.
struct Stack {
  Solid kind;
  TileId tile{};
  Micrometres offset{};
  Delivery delivery{};
  TraceMark trace_mark{};
  bool operator==(const Stack&) const = default;
};

/// A stack while a processor moves it.
struct MovingStack {
  Stack stack;
  Motion motion;
};

/// One lane's stacks, front first, while a processor moves them. It has none between processors.
struct MovingStacks {
  std::vector<MovingStack> queue;
  /// How far a stack that left in this frame would have come, had the lane gone on. It still
  /// sets the pace of loading, or a one-tile lane would beat its rate.
  std::optional<Micrometres> departed;
  bool operator==(const MovingStacks& other) const {
    return queue.empty() && other.queue.empty() && departed == other.departed;
  }
};

struct Cargo {
  /// Front first.
  Column<SectionId, std::vector<Stack>> on_section;
  Column<LaneId, MovingStacks> moving;
  bool operator==(const Cargo&) const = default;
};

}  // namespace floorproof::reference
