# Writes OUTPUT, the source of `rule_of`.
include(${CMAKE_CURRENT_LIST_DIR}/ReadRules.cmake)
foreach(id IN LISTS rules)
  string(APPEND rows "      {\"${id}\"_rule, ${${id}.fields}},\n")
endforeach()
# This leaves the file alone if it would not change, so that nothing is built again.
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[#include "spec/rules/rulebook.hpp"

const floorproof::Rule& floorproof::rule_of(RuleId id) {
  static constexpr std::array<Rule, rule_names.size()> all{{
@rows@  }};
  return all.at(number(id));
}
]])
