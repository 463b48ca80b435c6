// The proposal that keeps rails from gridlock: no loop is given enough stacks to fill it.
#pragma once

#include "reference/rails/rail_lanes.hpp"

namespace floorproof::reference {

/// The network's runs must be connected.
std::vector<RailLoop> find_loops(const RailNetwork& network, Micrometres spacing);

bool rail_admit(const RailLanes& rails, LaneId start, const Delivery& delivery);

}  // namespace floorproof::reference
