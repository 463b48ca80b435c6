// The plan's processors, and the share of a rebuild that each subject does.
#pragma once

#include <vector>

#include "floor.h"

namespace engine {

// ---- The server chain, in the order that run_frame calls it (3.1)

void rebuild_topology(Floor& floor);
void place_piles(Floor& floor);
void supply_floor(Floor& floor, float seconds);
void execute_recipes(Floor& floor, float seconds);
void track_demand(Floor& floor);
void feed_direct_connections(Floor& floor, float seconds);
void flow_pipes(Floor& floor, float seconds);
void advance_rails(Floor& floor, float seconds);
void dispatch_bots_before_rails(Floor& floor);
void load_rails(Floor& floor);
void transport_belts(Floor& floor, float seconds);
void run_splitters(Floor& floor, float seconds);
void dispatch_bots(Floor& floor);
void move_bots(Floor& floor, float seconds);

// ---- Steps of a rebuild (5.1)

void link_direct_connections(Floor& floor);
void link_belts(Floor& floor);
void link_splitters(Floor& floor);
void link_rail_network(Floor& floor, Entity network);
void link_pipe_network(Floor& floor, Entity network);
void list_stock_kinds(Floor& floor, Entity machine);
void work_out_shares(Floor& floor, Entity machine);
void recount_rail_reservations(Floor& floor);
void recount_bot_reservations(Floor& floor);
void readdress_rail_stacks(Floor& floor);
void readdress_bots(Floor& floor);

// ---- What one subject asks of another

// Makes an unplaced pile (4.9).
void drop(Floor& floor, KindId kind, int count, Cell at);

// Moves a pile to bare ground, where it joins any pile of its kind.
void place_pile(Floor& floor, Entity pile);

// Whether a rail could take the kind from `source` to a machine that `rival` outranks.
bool rail_serves_lower_priority(Floor& floor, Entity source, const Demand& rival);

// Moves up to `most` of a fluid between two machines, and returns how much it moved.
float move_fluid(Floor& floor, Entity from, Entity to, KindId fluid, float most);

}  // namespace engine
