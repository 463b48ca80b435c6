// A lane as gaps. A stack's gap is how far it could move if what is ahead of it stood still.
// Distances are to the lane's end, which acts as a stack at minus one spacing.
#pragma once

#include "engines/lanes/kernels/number.hpp"

namespace floorproof::lanes::gap {

template <Number N>
constexpr N between(N ahead, N behind, N spacing) {
  return behind - ahead - spacing;
}

template <Number N>
constexpr N distance_behind(N ahead, N gap, N spacing) {
  return ahead + spacing + gap;
}

template <Number N>
constexpr Truth<N> fits(N gap) {
  return N{0} <= gap;
}

/// It is below zero if there was more travel than gap.
template <Number N>
[[gnu::always_inline]] constexpr N narrowed(N gap, N travel) {
  return gap - travel;
}

/// Its stack has come to what is ahead: there it stops, or at an open end it leaves.
template <Number N>
[[gnu::always_inline]] constexpr Truth<N> is_shut(N narrowed_gap) {
  return narrowed_gap <= N{0};
}

/// The travel that a shut gap leaves for the next.
template <Number N>
constexpr N overrun(N shut_gap) {
  return N{0} - shut_gap;
}

/// The gap of the stack behind one that goes.
template <Number N>
constexpr N joined(N gap_of_gone, N gap_behind, N spacing) {
  return gap_of_gone + spacing + gap_behind;
}

/// Every gap before the cached index is zero, and a removal opens the one at its place.
template <Number N>
constexpr N index_after_removal(N index, N place) {
  return smaller(index, place);
}

/// The flaw: the index stays with its gap, as if what is packed stayed packed.
template <Number N>
constexpr N index_as_written(N index, N place) {
  return select(place < index, index - N{1}, index);
}

}  // namespace floorproof::lanes::gap
