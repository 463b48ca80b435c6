// Pipes and rails as graphs, worked out from the tiles alone.
//
// This folder judges the reference, so it reads none of its links and calls none of its rules.
#pragma once

#include "reference/context.hpp"

namespace floorproof::networks {

using reference::MachineId;
using reference::Setup;
using reference::TileId;
using reference::World;

using Vertex = std::size_t;
using Arc = std::pair<Vertex, Vertex>;

/// A rail tile whose exit faces an input port.
struct Arrival {
  Vertex tile = 0;
  MachineId machine{};
  PortId port{};
};

struct TileGraph {
  /// Oldest first. A vertex is a place in this list.
  std::vector<TileId> tiles;
  /// Each pair that is connected, once.
  std::vector<Arc> edges;
  /// The steps that a stack can take on rails.
  std::vector<Arc> arcs;
  std::vector<Arrival> arrivals;
};

TileGraph graph_of(const World& world, const Setup& setup, Carrier carrier);

}  // namespace floorproof::networks
