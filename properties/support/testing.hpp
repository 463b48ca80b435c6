// What every test includes.
//
// A suite is named for its rule, with underscores. If that rule is a step or a law, the test
// fails unless a `TestFloor` in it fired the rule.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
// RapidCheck's adapter needs GoogleTest first.
#include <rapidcheck/gtest.h>

#include "properties/support/test_floor.hpp"

using testing::HasSubstr;
using namespace floorproof;
