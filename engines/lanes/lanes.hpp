// The fast representations of one lane, by name.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "spec/data/candidate.hpp"

namespace floorproof::lanes {

/// With the flawed examples, and each path of the bitmap that this processor can run.
std::vector<std::string_view> engine_names();
/// Null for a name that is not listed.
std::unique_ptr<LaneEngine> make_engine(std::string_view name);
/// Whether it is an example that the oracle must reject.
bool is_flawed(std::string_view name);

}  // namespace floorproof::lanes
