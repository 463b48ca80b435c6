// What every representation decides alike: how far many frames reach, and whether a stack fits.
#pragma once

#include "engines/lanes/kernels/number.hpp"

namespace floorproof::lanes {

/// The first frame by whose end a free stack has gone so far. If it never does, any will serve.
template <Number N>
constexpr N frames_to_cover(N distance, N travel) {
  return (larger(distance, N{1}) - N{1}) / larger(travel, N{1}) + N{1};
}

/// The travel of many frames. Those after `crossing`, which cover the whole lane, change nothing,
/// and leaving them out keeps the product within 64 bits.
template <Number N>
constexpr N reach_of(N frames, N travel, N crossing) {
  return smaller(frames, crossing) * travel;
}

/// Whether two places are a spacing apart, in either order.
template <Number N>
constexpr Truth<N> apart(N one, N other, N spacing) {
  return spacing <= larger(one - other, other - one);
}

/// The new position of a stack, behind the new position of what is ahead of it.
template <Number N>
constexpr N follow(N position, N reach, N ahead, N spacing) {
  return smaller(position + reach, ahead - spacing);
}

}  // namespace floorproof::lanes
