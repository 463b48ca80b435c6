// Lanes that hand stacks to one another. Each belt lane has positions of its own, from zero.
#pragma once

#include "engines/lanes/kernels/number.hpp"

namespace floorproof::lanes::chained {

/// A position on the next lane, as a lane of this length sees it.
template <Number N>
constexpr N seen_from_behind(N position, N length) {
  return position + length;
}

template <Number N>
constexpr Truth<N> at_end(N position, N length) {
  return length <= position;
}

/// What is left of a stack's travel goes with it to the next lane.
template <Number N>
constexpr N carried_over(N position, N length) {
  return position - length;
}

/// An open end, as a stack too far ahead to stop any.
template <Number N>
constexpr N open_end(N length, N reach, N spacing) {
  return length + reach + spacing;
}

/// The frames for which a delay lane still holds its stack.
template <Number N>
constexpr N counted_down(N remaining, N frames) {
  return larger(remaining - frames, N{0});
}

/// What one look at a machine shows. `B` is a truth.
template <std::copyable B>
struct LaneOccupancy {
  B input_has_stack;
  B holds_stack;
  /// Its delay lane has frames to go.
  B working;
  /// Its output lane has a stack, and what follows that lane would not take one now.
  B output_refused;
};

/// If it is neither, it is running.
template <std::copyable B>
struct Stall {
  B starved;
  B blocked;
};

template <std::copyable B>
constexpr Stall<B> stall_of(const LaneOccupancy<B>& seen) {
  return {!seen.holds_stack && !seen.input_has_stack, seen.holds_stack && !seen.working};
}

/// The flaw: it looks at the input and the output, and not at the lane that does the work.
template <std::copyable B>
constexpr Stall<B> stall_as_written(const LaneOccupancy<B>& seen) {
  return {!seen.output_refused && !seen.input_has_stack, seen.output_refused};
}

}  // namespace floorproof::lanes::chained
