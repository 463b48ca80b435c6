// The stages of a rebuild, in the order that the topology processor runs them.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference::rebuild {

using TopologyView = ViewOf<ProcessorId::topology>;

/// Stacks and jobs forget machines and piles that are gone. Only then may an index be reused.
void drop_dead_ends(TopologyView view);
void index_machines(TopologyView view);
void map_regions(TopologyView view);
void link_tiles(TopologyView view);
void link_machines(TopologyView view);
void find_networks(TopologyView view);
void index_sections(TopologyView view);
void find_routes(TopologyView view);
void choose_fluids(TopologyView view);
void drop_unreachable(TopologyView view);
void recount(TopologyView view);
void share_rooms(TopologyView view);
void readdress(TopologyView view);

/// Oldest first.
std::vector<MachineId> machines_by_age(const Bodies& bodies);

/// What ports are sorted by: their machine's age, then their place in its list.
std::pair<Serial, PortId> port_order(TopologyView view, PortLink port);

}  // namespace floorproof::reference::rebuild
