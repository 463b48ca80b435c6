// The routes of one rail network, which follow from its runs.
#pragma once

#include <functional>

#include "reference/rails/state.hpp"

namespace floorproof::reference {

/// Sets `routes` and `distances`. `any_port` says of a machine whether a stack may enter by any.
void rail_route(RailNetwork& network, const std::function<bool(FloorIndex)>& any_port);

}  // namespace floorproof::reference
