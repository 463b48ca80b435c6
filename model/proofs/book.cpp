#include "model/proofs/book.hpp"

namespace floorproof::proofs {

const Theorems& book() {
  static const Theorems all = [] {
    Theorems theorems;
    for (const auto chapter : {share_theorems, lane_theorems, claim_theorems, commuting_theorems})
      for (Theorem& theorem : chapter()) theorems.push_back(std::move(theorem));
    return theorems;
  }();
  return all;
}

}  // namespace floorproof::proofs
