// Reads one line of a script.
#pragma once

#include "spec/format/floor_file.hpp"
#include "spec/format/names.hpp"

namespace floorproof {

Line read_line(const Node& node, const CatalogueNames& names, const FloorRules& rules);
Expect read_expect(const Node& node);

}  // namespace floorproof
