// Taking turns, at a splitter or a rail join.
#pragma once

#include "spec/data/geometry.hpp"

namespace floorproof::fast {

/// The first of `sides` clockwise after `last`. There must be one.
constexpr Side side_after(Side last, EnumSet<Side> sides) {
  Side side = clockwise(last);
  while (!sides.has(side)) side = clockwise(side);
  return side;
}

}  // namespace floorproof::fast
