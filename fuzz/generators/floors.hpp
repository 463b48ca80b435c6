// Whole floors, as a RapidCheck generator.
#pragma once

#include <rapidcheck.h>

#include "fuzz/generators/cases.hpp"

namespace floorproof::fuzz {

/// A floor shrinks by losing stretches of its script, and by shorter steps.
rc::Gen<FloorFile> floors(const CaseOptions& options);

}  // namespace floorproof::fuzz

namespace floorproof {

// NOLINTNEXTLINE(readability-identifier-naming): RapidCheck prints a failing case through this.
inline void showValue(const FloorFile& floor, std::ostream& out) { out << pretty(to_json(floor)); }

}  // namespace floorproof
