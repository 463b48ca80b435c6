// The fragments of the reference's state as JSON with named fields, without loss.
#pragma once

#include "reference/state/world.hpp"
#include "spec/format/node.hpp"

namespace floorproof::tools {

Json fragments_json(const reference::World& world);
/// Checks each value's type and range, but not that the values agree. Throws BadInput.
reference::World read_fragments(const Node& fragments);

/// A number, or its digits as text if a tool that reads numbers as doubles would round it.
Json exact_json(std::int64_t whole);

}  // namespace floorproof::tools
