// Taking apart the lanes and networks near an edit, and putting them together again.
#pragma once

#include <functional>

#include "engines/floor/world.hpp"

namespace floorproof::fast {

struct NetRef {
  IslandId island{};
  NetId net{};
};

/// What a rebuild has taken in so far.
struct Loose {
  /// The rails and pipes that are in no network.
  std::vector<TileId> tiles{};
  /// Their links or settings may have changed.
  std::vector<MachineId> machines{};
  /// Only what their pipes bring may have.
  std::vector<MachineId> takers{};
};

// cargo.cpp
using TileStackVisitor = std::function<void(TileId, const TileStack&)>;
void each_tile_stack(const World& world, const Lane& run, const TileStackVisitor& visit);
void each_tile_stack(const World& world, const RailNet& net, const TileStackVisitor& visit);
/// Puts the stacks of the tile's lane or rail network on their own tiles, if they are not there
/// yet.
void unpack(World& world, TileId id);
void unpack(World& world, IslandId island, LaneId id);
/// Unpacks all that it gives to or takes from, and its own lane.
void unpack(World& world, MachineId id);
/// These take the stacks back, once it has been cut.
void pack(World& world, Lane& lane);
void pack(World& world, NetRef rails);
/// Front first. Of two in one place, the same one stays ahead.
void sort_tile_stacks(Tile& tile);

// flips.cpp
void apply_flips(World& world);

// lanes.cpp
/// section/cut: makes lanes of the loose belts and splitters, and connects them.
void cut_lanes(World& world);
/// Leaves nothing that refers to the lane.
void disconnect(World& world, IslandId island, LaneId id);
/// Removes the direct connections that would wake at one of these gains of the machine's.
void disconnect(World& world, MachineId id, Gains gains);
/// belt/order
void order_lanes(Island& island);

// tracks.cpp
/// section/cut: makes the network's tracks from the links that still find something.
void cut_tracks(World& world, NetRef rails);
/// After it is cut.
void find_routes(World& world, NetRef rails);

// networks.cpp
/// Forgets the tile's network, if it has one.
void dissolve_network(World& world, TileId id, Loose& loose);
/// Makes networks of the loose tiles, and returns those of rails.
std::vector<NetRef> find_networks(World& world, Loose& loose);
/// What the machine's input pipes carry, by the network's age.
SmallVector<KindId, 4> fluids_piped_to(const World& world, MachineId id);

// claims.cpp
void drop_dead_ends(World& world, std::span<const TileId> tiles);
/// `toggled` are the cells that have just been blocked or freed.
void drop_unreachable(World& world, std::span<const NetRef> rails, std::span<const Cell> toggled,
                      bool regions_changed);
void readdress(World& world, std::span<const NetRef> rails);

// islands.cpp
IslandId found_island(World& world);
void move_in(World& world, MachineId id, IslandId island);
void move_out(World& world, MachineId id);
/// Gives each loose piece its island. Where that joins islands, the smaller ones are taken in too.
void join_islands(World& world, Loose& loose);
/// Brings the lists of the islands that were reshaped up to date.
void settle_islands(World& world);
void watch(World& world, MachineId id, Watcher watcher);
void unwatch(World& world, MachineId id, Watcher::Sort sort, std::uint32_t place);

// rebuild.cpp
/// topology/rebuild, of what is near an edit and nothing else.
void rebuild(World& world);
/// Cuts and packs all that has been unpacked.
void repack(World& world);

}  // namespace floorproof::fast
