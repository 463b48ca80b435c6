// Theorems about a whole step of the reference itself: a processor, an edit or a rebuild.
#pragma once

#include <string>
#include <vector>

#include "model/symbolic/search.hpp"
#include "spec/rules/rule_id.hpp"

namespace symbolic {

/// How one path ended, in types that are the same in both builds.
struct Ending {
  bool is_excluded = false;
  /// Empty if the theorem held.
  std::string failure{};
  std::string state{};
  /// By rule.
  std::vector<std::int64_t> fired{};
};

}  // namespace symbolic

namespace floorproof::steps {

class AnyFloor;

/// From any state of its layout that meets the invariant, its steps keep the invariant and every
/// law that `verify` checks of them.
struct StepTheorem {
  RuleId rule{};
  std::string_view guarantee;
  /// What it says besides, or which of those laws it is for.
  std::string_view statement;
  /// With `{}` for the bound.
  std::string_view layout;
  std::int64_t bound = 0;
  void (*body)(AnyFloor&) = nullptr;
  /// Each must fire on some path, or the theorem met nothing to be about.
  std::vector<RuleId> fires{};
};

using StepTheorems = std::vector<StepTheorem>;

const StepTheorems& step_theorems();
StepTheorems belt_theorems();
StepTheorems rail_theorems();
StepTheorems machine_theorems();
StepTheorems bot_theorems();
StepTheorems edit_theorems();
StepTheorems commuting_theorems();

symbolic::Ending run(const StepTheorem& theorem, AnyFloor& floor);

}  // namespace floorproof::steps

/// The one way into the symbolic build. The theorem and the plant go by their places in their
/// lists.
namespace floorproof_symbolic::steps {
symbolic::Ending run_on_terms(std::size_t theorem, std::optional<std::size_t> plant,
                              std::int64_t bound, symbolic::Inputs& inputs);
}  // namespace floorproof_symbolic::steps
