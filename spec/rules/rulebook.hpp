// Each rule's statement, and whether the design states it or we assume it. The build reads these
// from the comments on the rules' functions.
#pragma once

#include "spec/rules/rule_id.hpp"

namespace floorproof {

/// A proposed rule is a repair that changes the game. It applies only if a choice turns it on.
enum class Basis : std::uint8_t { stated, assumed, proposed };
constexpr auto words_for(Basis) { return word_list("stated", "assumed", "proposed"); }

enum class RuleSort : std::uint8_t {
  /// It fires as the floor runs.
  step,
  /// It is checked as the floor runs.
  law,
  /// It says what other rules mean, and has no moment of its own.
  definition,
};
constexpr auto words_for(RuleSort) { return word_list("step", "law", "definition"); }

struct Rule {
  RuleId id;
  RuleSort sort;
  Basis basis;
  /// The section of the design that states it, or that it fills in. Empty if it has no number.
  std::string_view section;
  std::string_view text;
};

const Rule& rule_of(RuleId id);

/// The floor's own.
inline IdRange<RuleId> all_rules() { return IdRange<RuleId>{rule_count}; }
/// With those of the models beside it.
inline IdRange<RuleId> whole_rulebook() { return IdRange<RuleId>{rule_names.size()}; }

}  // namespace floorproof
