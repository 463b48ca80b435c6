// The `explore` section of a floor file.
#pragma once

#include "spec/format/floor_file.hpp"
#include "spec/format/names.hpp"
#include "spec/format/ordered_maps.hpp"

namespace floorproof {

Exploration read_exploration(const Node& node, const FloorFile& floor, const CatalogueNames& names,
                             Format format);
Json to_json(const Exploration& exploration, const Catalogue& catalogue);

}  // namespace floorproof
