// Deciding the theorems about the reference's own steps.
#pragma once

#include "model/steps/step_theorem.hpp"
#include "spec/data/verdict.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::proofs {

struct StepOptions {
  /// Each bound is one higher.
  bool deep = false;
  /// Its place in `fuzz::mutants`.
  std::optional<std::size_t> plant{};
  std::int64_t most_paths = 2'000'000;
  /// Whether to look for a script that shows a failure.
  bool seeks_floor = true;
};

struct StepOutcome {
  /// It holds only if Z3 shows that no path is left, each path ends alike in both builds, and all
  /// that should fire did.
  Verdict verdict = Verdict::unknown;
  /// Why it is not `holds`.
  std::string cause{};
  std::string bound{};
  /// Without those that its hypotheses exclude.
  std::int64_t paths = 0;
  /// Whose functions ran as steps, or were checked as laws.
  std::vector<RuleId> rules{};
  /// The unknowns of a path on which it is false, with their values.
  symbolic::Values values{};
  /// It fails under `verify`.
  std::optional<FloorFile> counterexample{};
};

std::string bound_of(const steps::StepTheorem& theorem, bool deep = false);

/// `theorem` is one of `steps::step_theorems`.
StepOutcome prove(const steps::StepTheorem& theorem, const StepOptions& options = {});

/// A floor that fails as the theorem's steps just did, if a script for one can be found.
std::optional<FloorFile> floor_that_fails(steps::AnyFloor& floor, bool is_about_orders);

}  // namespace floorproof::proofs
