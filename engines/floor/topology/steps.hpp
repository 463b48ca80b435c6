// Taking islands apart for an edit, and putting them together again.
#pragma once

#include <functional>

#include "engines/floor/world.hpp"

namespace floorproof::fast {

// cargo.cpp
/// Calls `visit` with each stack of a packed island that is over a tile.
void each_tile_stack(const World& world, const Island& island,
                     const std::function<void(TileId, const TileStack&)>& visit);
/// Puts the island's stacks on their own tiles, if they are not there yet. It takes `none`.
void unpack(World& world, IslandId id);
/// Takes the stacks of an island that has just been cut back into its lanes and tracks.
void pack(World& world, IslandId id);
/// Front first. Of two in one place, the same one stays ahead.
void sort_tile_stacks(Tile& tile);

// flips.cpp
void apply_flips(World& world);

// cut.cpp
/// section/cut: makes the island's lanes and tracks from the links that still find something.
void cut(World& world, IslandId id);

// wire.cpp
/// Tells each machine what to wake, and wakes everything.
void wire(World& world, IslandId id);

// networks.cpp
/// Before the old networks are forgotten.
void mark_heirs(Site& site, const Island& island);
void find_networks(World& world, Island& island);
/// After the island is cut.
void find_routes(Site& site, Island& island);
/// Returns each machine with an input pipe, and the fluid in it, by the network's age.
std::vector<std::pair<MachineId, KindId>> choose_fluids(World& world, Island& island);

// claims.cpp
void drop_dead_ends(World& world, std::span<const TileId> tiles);
/// `toggled` are the cells that have just been blocked or freed.
void drop_unreachable(World& world, std::span<const IslandId> islands,
                      std::span<const Cell> toggled, bool regions_changed);
void readdress(World& world, std::span<const IslandId> islands);

// rebuild.cpp
IslandId found_island(World& world);
/// It takes `none`.
void mark_stale(World& world, IslandId id);
/// topology/rebuild, of the islands that have changed and no others.
void rebuild(World& world);
/// Cuts and packs the islands that edits have unpacked.
void repack(World& world);

}  // namespace floorproof::fast
