// A lane's script as a page: one straight belt, as the reference and an engine each have it.
#pragma once

#include <floorproof/conform.hpp>

namespace floorproof::tools {

/// Returns a line for the user. With no engine, or one that broke, it shows the reference alone.
std::string write_lane_page(const std::string& path, LaneEngine* engine, const Divergence& failure);

}  // namespace floorproof::tools
