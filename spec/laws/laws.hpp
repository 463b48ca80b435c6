// What an engine is held to, for each rule that the design states.
#pragma once

#include "spec/rules/rule_id.hpp"

namespace floorproof::laws {

/// The rule's law on an engine's states, if it has one, and then the claim of each of its probes.
/// Empty for a rule of ours, and for one that leaves no trace in the state.
std::vector<std::string_view> laws_of(RuleId rule);

}  // namespace floorproof::laws
