// The theorem book.
#pragma once

#include "model/proofs/theorem.hpp"

namespace floorproof::proofs {

const Theorems& book();

// Its chapters.
Theorems share_theorems();
Theorems lane_theorems();
Theorems claim_theorems();
Theorems commuting_theorems();

}  // namespace floorproof::proofs
