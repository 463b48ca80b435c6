// What one run holds an engine to.
#pragma once

#include <floorproof/conform.hpp>

#include "oracle/judge/scope.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::oracle {

struct Criteria {
  /// Throws BadInput for a rule or a choice that is unknown, or that cannot be waived.
  Criteria(const ConformOptions& options, const Abilities& abilities);

  /// With the single choices that the user has stated.
  Choices with_stated(Choices choices) const;
  bool is_waived(RuleId rule) const;

  Scope scope;
  laws::Fields promised;
  Tolerances tolerances;
  std::vector<RuleId> waived;
  std::vector<std::string> stated_choices;
};

/// The catalogue that the options name, or the built-in one, and whether it came with rules.
std::pair<FloorFile, bool> setting_for(const ConformOptions& options);

/// Whether a proposal that is on takes the place of some of what the rule states.
bool is_replaced(RuleId rule, const Choices& choices);

/// Those of the setting, and of each of the user's floors.
std::vector<Choices> choices_asked(const ConformOptions& options);

}  // namespace floorproof::oracle
