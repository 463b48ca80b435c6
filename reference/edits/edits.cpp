#include "reference/edits/edits.hpp"

#include "reference/machines/configure.hpp"

namespace floorproof::reference::edit {

Reply apply(World& world, const Context& context, const Command& command) {
  const EditView view{world, context};
  Reply reply;
  std::visit(Overloaded{[&](const Clear&) { clear(world, context); },
                        [&](const Reload&) { reload(world, context); }, [](const Step&) {},
                        [&](const auto& other) { reply = apply(view, other); }},
             command);
  if (reply) context.note("edit/refuse"_rule);
  return reply;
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
      apply_change(view.setup(), view.read<Bodies>()[id].type, change, settings, buffer);
}

}  // namespace floorproof::reference::edit
