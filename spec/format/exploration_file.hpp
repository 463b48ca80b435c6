// The `explore` section of a floor file.
#pragma once

#include "spec/format/floor_file.hpp"
#include "spec/format/names.hpp"
#include "spec/format/ordered_maps.hpp"

namespace floorproof {

Exploration read_exploration(const Node& node, const CatalogueNames& names, const FloorRules& rules,
                             Format format);
Json to_json(const Exploration& exploration, const Catalogue& catalogue);

}  // namespace floorproof
