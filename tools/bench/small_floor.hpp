// The floor that the model checker is measured on.
#pragma once

#include "spec/format/floor_file.hpp"

namespace floorproof::tools {

/// Ten pieces, and five edits that a player might make at any moment, up to the budget.
FloorFile small_floor(std::int64_t budget);

}  // namespace floorproof::tools
