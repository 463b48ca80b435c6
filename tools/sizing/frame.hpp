// Where a floor's frame goes, and how to spread the work.
#pragma once

#include "tools/sizing/sizing.hpp"

namespace floorproof::tools {

/// Times so many frames after the script.
Sizing size_frame(const FloorFile& floor, std::int64_t frames);

}  // namespace floorproof::tools
