// Taking a lane's stacks off its sections to move them as one queue, and putting them back.
#pragma once

#include "reference/context.hpp"

namespace floorproof::reference {

/// Gives every stack on a lane of tiles this budget.
void gather(const Sections& sections, const LaneSet& set, Cargo& cargo, Micrometres budget);
void scatter(const Sections& sections, const LaneSet& set, Cargo& cargo);

MovingStack take_front(MovingStacks& on_lane);
/// Call it when the frame's loading is done.
void forget_departures(Cargo& cargo);

/// The tile that a position lies on. A boundary belongs to the tile ahead, if there is one.
TileId tile_at(const Lane& lane, Micrometres position);

/// What an event calls a lane: its splitter, or its first tile.
Entity entity_of(const Lane& lane);

/// Moves each stack in turn, the front up to a spacing behind `horizon`. Returns whether any moved.
bool advance_queue(const Context& context, std::vector<MovingStack>& queue, Micrometres horizon);

/// The stacks on each side of a place. On a side that has none, it is those `beyond` the lane.
Neighbours neighbours_of(const std::vector<MovingStack>& queue, Micrometres place,
                         Neighbours beyond);

/// Keeps the stacks in order, front first.
void join_queue(std::vector<MovingStack>& queue, const MovingStack& moving);

/// The side whose turn it is, if any is waiting.
std::optional<Side> next_in_turn(const Context& context, Side last, EnumSet<Side> waiting);

}  // namespace floorproof::reference
