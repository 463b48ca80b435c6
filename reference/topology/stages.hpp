// The stages of a rebuild, in the order that the topology processor runs them.
#pragma once

#include "reference/carriers/survey.hpp"

namespace floorproof::reference::rebuild {

using TopologyView = ViewOf<ProcessorId::topology>;

void claim_dead_end(TopologyView view);
void topology_index(TopologyView view);
void bot_region(TopologyView view);
void link_tiles(TopologyView view);
void link_machines(TopologyView view);
void find_networks(TopologyView view);
void index_sections(TopologyView view);
void find_routes(TopologyView view);
void choose_fluids(TopologyView view);
void claim_unreachable(TopologyView view);
void claim_recount(TopologyView view);
void share_rooms(TopologyView view);
void claim_readdress(TopologyView view);

// What each carrier's folder says about its own links.
Link link_of_belt(TopologyView view, const Survey& survey, TileId tile, Side side);
Link rail_link(TopologyView view, const Survey& survey, TileId tile, Side side);
Link pipe_link(TopologyView view, const Survey& survey, TileId tile, Side side);
void splitter_sides(TopologyView view, MachineId id);
void splitter_touching(TopologyView view, const Survey& survey,
                       const std::vector<MachineId>& machines);

/// The link to a port or splitter on this side, if things can cross it in that direction.
Link link_to_opening(TopologyView view, const Survey& survey, TileId tile, Side side, Flow flow);
std::vector<Cell> bot_port_cells(const Body& body, const MachineType& type);
/// Oldest first.
std::vector<MachineId> machines_by_age(const Bodies& bodies);
/// What ports are sorted by: their machine's age, then their place in its list.
std::pair<Serial, PortId> port_order(TopologyView view, PortLink port);

}  // namespace floorproof::reference::rebuild
