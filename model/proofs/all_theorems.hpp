// Every theorem, by subject.
#pragma once

#include "model/proofs/theorem.hpp"

namespace floorproof::proofs {

const Theorems& all_theorems();

// Its chapters.
Theorems share_theorems();
Theorems lane_theorems();
Theorems claim_theorems();
Theorems commuting_theorems();
Theorems stock_theorems();
Theorems buffer_theorems();
Theorems junction_theorems();
Theorems precedence_theorems();
Theorems clock_theorems();
Theorems sliding_theorems();
Theorems part_theorems();
Theorems overflow_theorems();
// Those on the lane engines.
Theorems travel_theorems();
Theorems gap_theorems();
Theorems stamp_theorems();
Theorems bitmap_theorems();
Theorems chain_theorems();

}  // namespace floorproof::proofs
