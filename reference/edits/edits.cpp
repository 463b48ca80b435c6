#include "reference/edits/edits.hpp"

#include "reference/machines/configure.hpp"

namespace floorproof::reference::edit {

Reply apply(World& world, const Context& context, const Command& command) {
  const EditView view{world, context};
  Reply reply =
      std::visit(Overloaded{[&](const PlaceMachine& place) { return edit_place(view, place); },
                            [&](const Lay& lay) { return edit_lay(view, lay); },
                            [&](const AddBot& bot) { return edit_bot(view, bot); },
                            [&](const RemoveNamed& remove) { return edit_remove(view, remove); },
                            [&](const RemoveAt& remove) { return edit_remove(view, remove); },
                            [&](const Flip& flip) { return belt_flip(view, flip); },
                            [&](const SetMachine& set) { return settings_request(view, set); },
                            [&](const SetSupply& supply) { return edit_supply(view, supply); },
                            [&](const PutIn& put) { return edit_put(view, put); },
                            [&](const PutAt& put) { return edit_put(view, put); },
                            [&](const Clear&) { return edit_clear(world, context); },
                            [&](const Reload&) { return edit_reload(world, context); },
                            [](const Step&) { return Reply{}; }},
                 command);
  if (reply) context.note("edit/refuse"_rule);
  return reply;
}

/// Rule topology/timing (definition, assumed, §3.1). Every edit but `put` and `bot` has the
/// settings processor tag the floor dirty, even if it changes nothing. If `dirty_tag` is
/// `same_frame` the tag is not deferred. A rebuild sees every edit so far, so an edit just before
/// one does not wait. But `clear` and `reload` remove the tag at once, so they always wait. A
/// removal acts at once. A request is checked at once, and requests apply in the order that they
/// were made. A new priority needs no rebuild. Until a rebuild has seen it, a new machine has no
/// shares, and so no room, and a new tile has no links, so nothing on it moves. Until then the
/// pieces of a cut run or ring keep moving, each with a blocked end, and a merge whose tiles remain
/// still works.
void topology_timing(EditView view) {
  // The settings processor runs only while this is set, and then calls `topology_dirty`.
  view.write<Requests>().changed = true;
}

Refusal unknown_name(EditView view, const std::string& name) {
  std::vector<std::string_view> known;
  for (const auto& [other, entity] : view.read<Names>()) known.emplace_back(other);
  return {RefusalCode::unknown_name, "nothing is named " + quote(name) + suggestion(name, known)};
}

std::variant<MachineId, Refusal> machine_named(EditView view, const std::string& name) {
  const auto found = view.read<Names>().find(name);
  if (found == view.read<Names>().end()) return unknown_name(view, name);
  if (const auto* const machine = std::get_if<MachineId>(&found->second)) return *machine;
  return Refusal{RefusalCode::unknown_name, quote(name) + " is a bot, not a machine"};
}

std::vector<Stack>& stacks_near(EditView view, TileId tile) {
  Cargo& cargo = view.read<Tiles>()[tile].carrier == Carrier::rail
                     ? static_cast<Cargo&>(view.write<RailCargo>())
                     : view.write<BeltCargo>();
  return cargo.on_section[view.read<Sections>().tile_positions[tile].section];
}

void apply_requests(EditView view, MachineId id, Settings& settings, Buffer& buffer) {
  for (const auto& [machine, change] : view.read<Requests>().settings)
    if (machine == id)
      settings_apply(view.setup(), view.read<Bodies>()[id].type, change, settings, buffer);
}

}  // namespace floorproof::reference::edit
