// A floor as a few lines of text, three characters to a cell.
#pragma once

#include "reference/floor.hpp"

namespace floorproof::oracle {

/// The ground level around `marked`, which is put in brackets; or around the north-west corner.
std::string draw(const reference::Floor& floor, std::optional<Cell> marked);

}  // namespace floorproof::oracle
