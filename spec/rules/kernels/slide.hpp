// Where a client draws a stack between two samples (client/slide).
#pragma once

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

/// At a steady pace from one position to a later one.
template <Integer N>
constexpr N slide(N from, N to, N elapsed, N duration) {
  return from + (to - from) * elapsed / duration;
}

template <Quantity N>
constexpr Truth<N> drawn_within(N drawn, N actual, N bound) {
  return drawn - actual <= bound && actual - drawn <= bound;
}

}  // namespace floorproof::kernel
