// How far a run's cases went, so that a pass can say what it tried.
#pragma once

#include "spec/data/verdict.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::fuzz {

void widen(Ranges& ranges, const std::string& name, std::int64_t value);
void widen(Ranges& ranges, const Ranges& more);

/// Of what its script builds and does.
Ranges ranges_of(const FloorFile& floor);

/// "kinds 1 to 300, priority -5 to 19"
std::string ranges_text(const Ranges& ranges);
Json ranges_json(const Ranges& ranges);

}  // namespace floorproof::fuzz
