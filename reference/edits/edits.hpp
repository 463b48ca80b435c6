// The commands that act between frames. Each checks all it needs before it changes anything.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference::edit {

/// Edits are not scheduled, so they may touch everything.
inline constexpr Access everything = [] {
  Access all{.operations = {Operation::offer, Operation::room, Operation::reserve, Operation::take,
                            Operation::deliver},
             .forms = any_form,
             .machines = any_machine,
             .counts = true};
  for (const Fragment fragment : IdRange<Fragment>{fragment_count}) all.writes.add(fragment);
  return all;
}();
using EditView = View<everything>;

Reply edit_place(EditView view, const PlaceMachine& place);
Reply edit_lay(EditView view, const Lay& lay);
Reply edit_bot(EditView view, const AddBot& bot);
Reply edit_remove(EditView view, const std::variant<RemoveNamed, RemoveAt>& remove);
Reply belt_flip(EditView view, const Flip& flip);
Reply settings_request(EditView view, const SetMachine& set);
Reply edit_supply(EditView view, const SetSupply& supply);
Reply edit_put(EditView view, const std::variant<PutIn, PutAt>& command);
Reply edit_clear(World& world, const Context& context);
Reply edit_reload(World& world, const Context& context);

/// Any command but a step.
Reply apply(World& world, const Context& context, const Command& command);

// What the edits share.

MachineId build_machine(EditView view, const Body& body, const Settings& settings);
TileId build_tile(EditView view, const Tile& tile);
BotId build_bot(EditView view, const std::string& name, Cell cell);
/// The next build serial.
Serial floor_age(EditView view);
/// Asks for a rebuild.
void topology_timing(EditView view);

/// Why nothing can be built there, if something is in the way.
Reply check_free(EditView view, Place place);
Reply check_floor_size(EditView view, std::size_t more_cells);

/// The machine of that name, or why there is none.
std::variant<MachineId, Refusal> machine_named(EditView view, const std::string& name);
Refusal unknown_name(EditView view, const std::string& name);

/// The stacks of the section that the tile is in.
std::vector<Stack>& stacks_near(EditView view, TileId tile);

/// Applies to copies of a machine's settings and buffer the requests that are still waiting.
void apply_requests(EditView view, MachineId id, Settings& settings, Buffer& buffer);

}  // namespace floorproof::reference::edit
