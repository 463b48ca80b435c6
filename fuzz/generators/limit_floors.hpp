// Floors at the limits of the format. Random floors stay small, so that many fit in a run.
#pragma once

#include <vector>

#include "spec/format/floor_file.hpp"

namespace floorproof::fuzz {

/// Each stretches a few quantities, and uses as few of an engine's parts as it can.
const std::vector<FloorFile>& limit_floors();

}  // namespace floorproof::fuzz
