// Deciding theorems.
#pragma once

#include "model/proofs/solver.hpp"
#include "model/proofs/step_prover.hpp"
#include "model/proofs/theorem.hpp"
#include "spec/data/verdict.hpp"

namespace floorproof::proofs {

struct Counterexample {
  std::string lemma;
  std::string goal;
  /// Each unknown by its name, a truth as "true" or "false".
  std::vector<std::pair<std::string, std::string>> values;
  /// The same goal fails on the integer kernel with these values.
  bool replayed = false;

  std::string text() const;
};

struct Outcome {
  const Theorem* theorem = nullptr;
  /// It holds only if each lemma's hypotheses can be met, each goal follows from them, and the
  /// broken variant is refuted by values that replay.
  Verdict verdict = Verdict::holds;
  /// Why it is not `holds`.
  std::string cause{};
  std::optional<Counterexample> counterexample{};
  /// What refutes the broken variant.
  std::optional<Counterexample> refutation{};
  /// For a theorem about a step, in place of those two.
  std::optional<StepOutcome> step{};
};

struct ProverOptions {
  unsigned effort = default_effort;
  /// Makes the refutations small too, which takes most of the time.
  bool minimise_refutations = false;
  /// Is called, on any thread, as each theorem of a list is done with.
  std::function<void()> on_done{};
  StepOptions steps{};
};

Outcome prove(const Theorem& theorem, const ProverOptions& options = {});
/// On every core. The outcomes are in the theorems' order.
std::vector<Outcome> prove(const std::vector<const Theorem*>& theorems,
                           const ProverOptions& options = {});

/// Its lemmas, with one for the start, the step and the end of each loop in them.
std::vector<Lemma> cases_of(const Theorem& theorem);

/// The lemma as a standalone SMT-LIB script.
std::string smt_lib(const Theorem& theorem, const Lemma& lemma);

}  // namespace floorproof::proofs
