// How sections meet each other and machines (4.6). These read what is built now, not the links
// of the last rebuild.
#pragma once

#include <optional>
#include <vector>

#include "floor.h"

namespace engine {

// Rounding must not keep a stack out of a gap that is exactly wide enough.
inline constexpr float slack_cm = 1e-3F;

// The port across one side of a ground cell that faces back at it.
std::optional<PortLink> port_facing(Floor& floor, Cell cell, Side side, PortType type, Flow flow);

// The ground section that a port faces, if it is of that carrier.
Entity section_at_port(Floor& floor, const Port& port, Carrier carrier);

// The input that an exit of a belt or rail runs into.
std::optional<PortLink> input_at_exit(Floor& floor, const Section& section, Way exit);

bool points_at(const Section& section, Cell cell);

// The section that an exit leads on to. Two that face each other do not connect.
Entity section_at_exit(Floor& floor, const Section& section, Way exit);

// The sections that lead on to this one, oldest first.
std::vector<Entity> feeders_of(Floor& floor, Entity entity);

Entity previous_in_run(Floor& floor, Entity entity);
Entity next_in_run(Floor& floor, Entity entity);

// Whether a point is a spacing away from every stack on a tile. The point may be off the tile,
// which is how a neighbour is asked. A tile that is gone has no stacks.
bool clear_of_stacks(Floor& floor, Entity tile, float distance_cm);
bool has_gap(Floor& floor, Entity previous, Entity tile, Entity next, float distance_cm);

void insert_stack(Floor& floor, Entity tile, const Stack& stack);

// Adds a stack to a linked belt, if there is a gap for it.
bool try_put_on_belt(Floor& floor, Entity belt, KindId kind, float distance_cm);

// The front stack, if it has come to the end of the tile.
const Stack* stack_at_end(Floor& floor, Entity tile);
void remove_front_stack(Floor& floor, Entity tile);

}  // namespace engine
