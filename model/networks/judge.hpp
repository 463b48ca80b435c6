// law/networks: after each rebuild, Boost.Graph works everything out again and must agree.
#pragma once

#include "model/invariants/check.hpp"
#include "model/networks/tile_graph.hpp"

namespace floorproof::networks {

/// Which network entity each tile belonged to after the last rebuild.
using Membership = std::map<Serial, reference::NetworkId>;

// Each throws a Breach if the reference differs.

/// Components, and which entity must survive each join and cut. Returns the new membership.
Membership judge_networks(const World& world, const TileGraph& graph, Carrier carrier,
                          const Membership& before);
/// Which machines each rail tile reaches, and in how many tiles.
void judge_routes(const World& world, const Setup& setup, const TileGraph& rails);
/// Which cells bots can walk between.
void judge_regions(const World& world, const Setup& setup);

invariants::CheckPointer network_judge(invariants::CheckContext& check_context);

}  // namespace floorproof::networks
