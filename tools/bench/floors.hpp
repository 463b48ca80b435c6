// What a frame of the benchmark floor costs the reference and the fast engine.
#pragma once

namespace floorproof::tools {

void register_floor_benchmarks();

}  // namespace floorproof::tools
