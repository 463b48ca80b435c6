// Which rule a test is filed under.
#pragma once

#include <gtest/gtest.h>

#include <optional>

#include "spec/rules/rule_id.hpp"

namespace floorproof {

/// The floor's rule that the test's suite is named for, if there is one.
std::optional<RuleId> rule_of_suite(const testing::TestInfo& test);

}  // namespace floorproof
