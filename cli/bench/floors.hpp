// What a frame of the benchmark floor costs the reference and the fast engine.
#pragma once

namespace floorproof::cli {

void register_floor_benchmarks();

}  // namespace floorproof::cli
