#include "model/proofs/step_prover.hpp"
#include "model/proofs/theorem.hpp"

namespace floorproof::proofs {

const Theorems& all_theorems() {
  static const Theorems all = [] {
    Theorems theorems;
    for (const steps::StepTheorem& step : steps::step_theorems())
      theorems.push_back(
          {step.rule, step.guarantee, step.statement, {}, {}, bound_of(step), &step});
    for (const auto chapter :
         {share_theorems, buffer_theorems, stock_theorems, lane_theorems, junction_theorems,
          precedence_theorems, claim_theorems, clock_theorems, overflow_theorems, travel_theorems,
          gap_theorems, stamp_theorems, bitmap_theorems, chain_theorems, sliding_theorems,
          part_theorems})
      for (Theorem& theorem : chapter()) theorems.push_back(std::move(theorem));
    return theorems;
  }();
  return all;
}

}  // namespace floorproof::proofs
