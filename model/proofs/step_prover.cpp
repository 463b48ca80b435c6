#include "model/proofs/step_prover.hpp"

#include <fmt/format.h>

#include "fuzz/mutants/mutants.hpp"
#include "model/networks/judge.hpp"
#include "model/steps/any_floor.hpp"

namespace floorproof::proofs {
namespace {

class Constants final : public symbolic::Inputs {
 public:
  explicit Constants(const symbolic::Values& values) : values_{values} {}

  symbolic::Number any(const std::string& name, std::int64_t, std::int64_t) override {
    const auto value = values_.find(name);
    if (value == values_.end())
      throw symbolic::Unfinished{"the two builds ask for different unknowns"};
    return value->second;
  }

 private:
  const symbolic::Values& values_;
};

class StepProver {
 public:
  StepProver(const steps::StepTheorem& theorem, const StepOptions& options)
      : theorem_{theorem},
        options_{options},
        bound_{theorem.bound + (options.deep ? 1 : 0)},
        mechanics_{options.plant ? fuzz::mutants()[*options.plant].mechanics()
                                 : reference::true_mechanics()} {}

  StepOutcome prove() {
    const auto place = static_cast<std::size_t>(&theorem_ - steps::step_theorems().data());
    outcome_.bound = bound_of(theorem_, options_.deep);
    symbolic::Ending ending;
    try {
      if (symbolic::search(
              [&](symbolic::Inputs& inputs) {
                ending =
                    floorproof_symbolic::steps::run_on_terms(place, options_.plant, bound_, inputs);
              },
              [&](const symbolic::Values& values) {
                return ending.is_excluded || replay(ending, values);
              },
              {options_.most_paths, 20'000'000}))
        conclude();
    } catch (const symbolic::Unfinished& unfinished) {
      outcome_.cause = "it was not finished: " + unfinished.cause;
    }
    return std::move(outcome_);
  }

 private:
  /// Runs the path's values on the reference as it ships. Returns whether the theorem held in both.
  bool replay(const symbolic::Ending& on_terms, const symbolic::Values& values) {
    ++outcome_.paths;
    Constants constants{values};
    steps::AnyFloor floor{constants, mechanics_, bound_, networks::network_judge};
    const symbolic::Ending shipped = run(theorem_, floor);
    if (!shipped.failure.empty()) {
      explain(shipped.failure, floor, values);
      return false;
    }
    if (shipped.is_excluded || !on_terms.failure.empty() || shipped.state != on_terms.state) {
      outcome_.values = values;
      throw symbolic::Unfinished{"the symbolic build and the ordinary one end differently " +
                                 on_terms.failure};
    }
    std::ranges::transform(fired_, on_terms.fired, fired_.begin(), std::plus{});
    return true;
  }

  /// It fails only if some floor does.
  void explain(const std::string& failure, steps::AnyFloor& floor, const symbolic::Values& values) {
    outcome_.values = values;
    outcome_.cause = failure;
    if (!options_.seeks_floor) return;
    outcome_.counterexample =
        floor_that_fails(floor, failure.find("law/orders") != std::string::npos);
    if (outcome_.counterexample)
      outcome_.verdict = Verdict::fails;
    else
      outcome_.cause =
          "the invariant is too weak, as far as a search for a script can tell: " + failure;
  }

  void conclude() {
    for (const RuleId rule : IdRange<RuleId>{rule_count})
      if (fired_[number(rule)] > 0) outcome_.rules.push_back(rule);
    for (const RuleId rule : theorem_.fires)
      if (fired_[number(rule)] == 0)
        outcome_.cause = fmt::format("no path fired {}", name_of(rule));
    outcome_.verdict =
        Evidence{outcome_.cause.empty() ? Verdict::holds : Verdict::unknown, outcome_.paths}
            .verdict();
  }

  const steps::StepTheorem& theorem_;
  const StepOptions& options_;
  std::int64_t bound_;
  reference::Mechanics mechanics_;
  invariants::RuleCounts fired_{};
  StepOutcome outcome_;
};

}  // namespace

std::string bound_of(const steps::StepTheorem& theorem, bool deep) {
  return fmt::format(fmt::runtime(theorem.layout), theorem.bound + (deep ? 1 : 0));
}

StepOutcome prove(const steps::StepTheorem& theorem, const StepOptions& options) {
  return StepProver{theorem, options}.prove();
}

}  // namespace floorproof::proofs
