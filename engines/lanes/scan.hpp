// The part of a frame that visits every gap belt or timestamp belt, for each instruction set.
#pragma once

#include <span>

#include "engines/lanes/belts.hpp"
#include "engines/lanes/sweep.hpp"

namespace floorproof::lanes {

/// Each lists the belts that need more work in `found`, which has room for all, and returns how
/// many they are. The size of the span is a multiple of `WordRows::group`.
struct Scans {
  std::size_t (*narrow_gaps)(std::span<Micrometres> gaps, Micrometres reach, BeltId* found);
  std::size_t (*find_due)(std::span<const Micrometres> due, Micrometres now, BeltId* found);
};

/// Throws std::invalid_argument if this processor cannot run it.
Scans scans_for(CpuPath path);
/// Only for a processor that has it.
Scans avx2_scans();

}  // namespace floorproof::lanes
