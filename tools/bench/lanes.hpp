// The benchmarks of the lane engines.
#pragma once

namespace floorproof::tools {

/// Their names start with `lanes/`.
void register_lane_benchmarks();

}  // namespace floorproof::tools
