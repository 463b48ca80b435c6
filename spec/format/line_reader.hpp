// Reading a floor file's lines: those of its script, and of its `explore` section.
#pragma once

#include "spec/format/floor_file.hpp"
#include "spec/format/names.hpp"
#include "spec/format/ordered_maps.hpp"

namespace floorproof {

Line read_line(const Node& node, const CatalogueNames& names, const Catalogue& catalogue,
               const FloorRules& rules);
Expect read_expect(const Node& node);

Exploration read_exploration(const Node& node, const FloorFile& floor, const CatalogueNames& names,
                             Format format);
Json to_json(const Exploration& exploration, const Catalogue& catalogue);

}  // namespace floorproof
