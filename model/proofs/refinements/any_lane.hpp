// The reference's lane, as the refinement theorems see it.
//
// On this lane stacks are always a spacing apart: each is accepted only so, and belt/advance keeps
// it. Each theorem follows one arbitrary stack, and so holds of all by induction from the front.
#pragma once

#include "engines/lanes/belts.hpp"
#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/lane.hpp"

namespace floorproof::proofs {

/// The reference's kernels, on distances to the end. The end itself is a stack at minus a spacing.
template <Integer N>
struct AnyLane {
  N length;
  N spacing;

  explicit AnyLane(Proof<N>& p) : length{p.positive("length")}, spacing{p.positive("spacing")} {}

  N end() const { return length - kernel::stop_at(length, spacing); }

  /// With its position as a distance. `ahead` is where what is ahead has moved to.
  kernel::Motion<N> advanced(N distance, N travel, N ahead) const {
    const kernel::Motion<N> motion =
        kernel::advance<N>({length - distance, travel}, length - ahead, spacing);
    return {length - motion.position, motion.budget};
  }

  Truth<N> accepts(N ahead, N distance, N behind) const {
    return kernel::land<N>(length - distance, N{0}, {length - ahead, length - behind}, spacing)
        .accepted;
  }
};

}  // namespace floorproof::proofs
