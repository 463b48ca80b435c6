// The steps of the bots and the piles. They reach across islands, so they run on one thread.
#pragma once

#include "engines/floor/world.hpp"

namespace floorproof::fast {

// listings.cpp
bool is_served(const World& world, MachineId id);
/// Takes the machine off every list. Call it before its bot ports change.
void unlist(World& world, MachineId id);
/// Lists again each machine that has changed.
void update_listings(World& world);
void update_offers(World& world, MachineId id);
void list_offer(const World& world, OfferGroups& groups, MachineId id);
/// Call the first before changing a bot's job or cell, and the second afterwards.
void unlist(Ground& ground, Bot& bot);
void relist(Ground& ground, Bot& bot);
/// Likewise for a pile.
void unlist(Ground& ground, PileId id, Pile& pile);
void relist(Ground& ground, PileId id, Pile& pile);

// dispatch.cpp
void serve_before_rails(World& world);
void dispatch_bots(World& world);

// bots.cpp
void plan_walk(const Terrain& terrain, Bot& bot);
void find_ways(Ground& ground);
void walk_bots(Ground& ground, Micrometres travel);
void hand_off(World& world);
/// Adds one component to a reservation, or with `-one_unit` takes one off.
void book(World& world, const Reservation& reservation, Amount change);
/// Its stack or job is gone. The choice `reservations` says when that counts.
void let_lapse(World& world, const Reservation& reservation);
void let_lapse(World& world, const Job& job);

// piles.cpp
PileId drop_pile(Ground& ground, Lot lot, Cell cell);
bool has_other_kind(const Ground& ground, Cell cell, KindId kind);
void place_pile(Ground& ground, PileId id, Cell cell);
/// pile/unplace
void bury_pile(Ground& ground, Cell cell);
void place_piles(World& world);

}  // namespace floorproof::fast
