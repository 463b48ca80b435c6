// The benchmarks of the lane engines.
#pragma once

namespace floorproof::cli {

/// Their names start with `lanes/`.
void register_lane_benchmarks();

}  // namespace floorproof::cli
