// The benchmarks, and the floors that they run on.
#pragma once

#include "spec/format/floor_file.hpp"

namespace floorproof::tools {

void register_floor_benchmarks();
void register_lane_benchmarks();
void register_reading_benchmarks();

/// What the process has used at most, and has allocated now. Zero where the system does not say.
double peak_megabytes();
double heap_megabytes();

/// For the model checker: ten pieces, and five edits that may be made up to the budget.
FloorFile small_floor(std::int64_t budget);

/// 500 blocks come to 13,000 machines and sections, and 500 bots.
inline constexpr int benchmark_blocks = 500;

Cell block_corner(int block);

/// Each block is a small works of 26 machines and sections, with one bot. The script only builds.
FloorFile big_floor(int blocks);

/// As large, but its blocks differ in layout, recipes and phase. The script also runs it.
FloorFile varied_floor(int blocks);

/// The first with more belts, which link every machine of every block into one island.
FloorFile connected_floor(int blocks);

}  // namespace floorproof::tools
