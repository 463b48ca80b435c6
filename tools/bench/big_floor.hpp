// A floor of any size that uses every carrier, for the benchmarks.
#pragma once

#include "spec/format/floor_file.hpp"

namespace floorproof::tools {

/// 500 blocks come to 13,000 machines and sections, and 500 bots.
inline constexpr int benchmark_blocks = 500;

Cell block_corner(int block);

/// Each block is a small works of 26 machines and sections, with one bot. The script only builds.
FloorFile big_floor(int blocks);

/// The same with more belts, which link every machine of every block into one island.
FloorFile connected_floor(int blocks);

}  // namespace floorproof::tools
