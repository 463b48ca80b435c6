// Where a stack lands when it comes on to a lane.
#pragma once

#include <optional>

#include "reference/kernels.hpp"

namespace floorproof::reference {

using Motion = kernel::Motion<Micrometres>;

/// The nearest stack on each side of a place, if there is one.
struct Neighbours {
  std::optional<Micrometres> ahead{};
  std::optional<Micrometres> behind{};
};

/// The stack comes on at `start.position` and travels on. None if that is too near a neighbour.
inline std::optional<Motion> landing_among(const Kernels& kernels, Motion start, Neighbours near,
                                           Micrometres lane_length, Micrometres spacing) {
  // A kernel has no "none", so it is given stacks that are too far away to matter.
  const auto landed = kernels.land(
      start.position, start.budget,
      {near.ahead.value_or(kernel::stop_at(lane_length, spacing)), near.behind.value_or(-spacing)},
      spacing);
  return landed.accepted ? std::optional{landed.motion} : std::nullopt;
}

}  // namespace floorproof::reference
