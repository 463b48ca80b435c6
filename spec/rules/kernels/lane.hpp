// How a stack moves along a lane and gets on to one. Positions grow in the direction of travel.
#pragma once

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

/// `budget` is the travel that the stack has left in this frame.
template <Quantity N>
struct Motion {
  N position;
  N budget;
};

template <Quantity N>
constexpr Truth<N> spaced(N behind, N ahead, N spacing) {
  return spacing <= ahead - behind;
}

/// A pair is a spacing apart, or an edit left it closer and it has closed no further.
template <Quantity N>
constexpr Truth<N> gap_kept(N gap_before, N gap_after, N spacing) {
  return least(gap_before, spacing) <= gap_after;
}

template <Quantity N>
constexpr Truth<N> moved_within(N before, N after, N travel) {
  return before <= after && after - before <= travel;
}

/// A line that stacks stop at, as the position of a stack ahead that would stop them there.
template <Quantity N>
constexpr N stop_at(N line, N spacing) {
  return line + spacing;
}

/// Spends the budget, up to a spacing behind the new position of what is ahead.
template <Quantity N>
constexpr Motion<N> advance(const Motion<N>& stack, N ahead, N spacing) {
  const N step = at_least_zero(least(stack.budget, ahead - spacing - stack.position));
  return {stack.position + step, stack.budget - step};
}

/// Nothing blocks a ring: every stack spends its whole budget, and positions wrap at the seam.
template <Quantity N>
constexpr Motion<N> turn_ring(const Motion<N>& stack, N length) {
  return {(stack.position + stack.budget) % length, N{0}};
}

/// The stacks nearest to a gate: at or past it, and before it.
template <Quantity N>
struct Neighbours {
  N ahead;
  N behind;
};

template <Quantity N>
struct Landing {
  Truth<N> accepted;
  Motion<N> motion;
};

/// A stack comes on at `gate` (a lane's start, or the centre of a merge's tile) and travels on.
template <Quantity N>
constexpr Landing<N> land(N gate, N budget, const Neighbours<N>& near, N spacing) {
  const Motion<N> motion = advance({gate, budget}, near.ahead, spacing);
  return {spaced(gate, near.ahead, spacing) && spaced(near.behind, motion.position, spacing),
          motion};
}

/// The same place on a tile that now runs the other way.
template <Quantity N>
constexpr N mirror(N position, N length) {
  return length - position;
}

/// Where the tile under a position starts. A boundary belongs to the tile ahead, if there is one.
template <Quantity N>
constexpr N tile_start(N position, N lane_length, N tile_length) {
  return least(position - position % tile_length, lane_length - tile_length);
}

}  // namespace floorproof::kernel
