// The migration of a snapshot from format 1, which holds each fragment as deflated bytes.
#pragma once

#include "spec/format/node.hpp"

namespace floorproof::tools {

/// The same snapshot in format 2, with no checksum. Throws BadInput if it is damaged or edited.
Json from_format_1(const Node& snapshot);

}  // namespace floorproof::tools
