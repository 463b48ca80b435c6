// The order of a catalogue's maps gives its entries their ids, and a tool may sort keys. So a
// snapshot holds each map as a list of [name, value].
#pragma once

#include "spec/format/json.hpp"

namespace floorproof::cli {

/// Empty maps are left out.
Json maps_as_lists(const Json& catalogue);
Json lists_as_maps(const Json& catalogue);

}  // namespace floorproof::cli
