// The fast representations of one lane, by name.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "spec/data/candidate.hpp"

namespace floorproof::lanes {

std::vector<std::string_view> engine_names();
/// Null for a name that is not listed.
std::unique_ptr<LaneEngine> make_engine(std::string_view name);

}  // namespace floorproof::lanes
