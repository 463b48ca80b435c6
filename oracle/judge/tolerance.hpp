// Taking out of an engine's state the differences that a tolerance allows.
#pragma once

#include <floorproof/conform.hpp>

#include "reference/floor.hpp"

namespace floorproof::oracle {

/// Each value of `actual` that is near enough becomes the expected one. Both must be canonical,
/// and `actual` stays so. `floor` says which tile follows which.
void absorb(State& actual, const State& expected, const Tolerances& tolerances,
            const reference::Floor& floor);

}  // namespace floorproof::oracle
