// The commands that act between frames. Each checks all it needs before it changes anything.
#pragma once

#include "engines/floor/world.hpp"
#include "spec/data/words.hpp"

namespace floorproof::fast {

Reply edit(World& world, const PlaceMachine& place);
Reply edit(World& world, const Lay& lay);
Reply edit(World& world, const AddBot& bot);
Reply edit(World& world, const RemoveNamed& remove);
Reply edit(World& world, const RemoveAt& remove);
Reply edit(World& world, const Flip& flip);
Reply edit(World& world, const SetMachine& set);
Reply edit(World& world, const SetSupply& supply);
Reply edit(World& world, const PutIn& put);
Reply edit(World& world, const PutAt& put);
Reply edit(World& world, const Clear& clear);
Reply edit(World& world, const Reload& reload);

/// The settings processor.
void apply_requests(World& world);

// What the edits share.

void build_machine(World& world, const Machine& machine, const std::string& name, const Pose& pose);
void build_tile(World& world, const Piece& piece);
/// The next rebuild must look at this cell.
void note_edit(World& world, Cell cell);
/// A copy, with the requests that are still waiting applied to it.
Machine as_requested(const World& world, MachineId id);
/// `none` if no machine has the name.
MachineId machine_named(const World& world, const std::string& name);

inline Refusal no_such_name(const std::string& name) {
  return {RefusalCode::unknown_name, quote(name) + " names nothing that this command can act on"};
}
inline Refusal taken(Place place) { return {RefusalCode::occupied, text(place) + " is built on"}; }
inline Refusal bare(Place place) { return {RefusalCode::nothing_there, text(place) + " is bare"}; }

}  // namespace floorproof::fast
