// Wrong edits. Each does some harm before or after the true one.
#include "fuzz/mutants/mutants.hpp"

namespace floorproof::fuzz {
namespace {

using namespace reference;

Reply true_edit(World& world, const Context& context, const Command& command) {
  return true_mechanics().edit(world, context, command);
}

/// The stacks of the section with the belt tile that the command is aimed at.
template <class C>
std::pair<TileId, std::vector<Stack>*> aimed_at(World& world, const Command& command) {
  const C* const aimed = std::get_if<C>(&command);
  const auto tile = aimed == nullptr ? std::nullopt : world.read<Grid>().find<TileId>(aimed->at);
  if (!tile || world.read<Tiles>()[*tile].carrier != Carrier::belt) return {};
  return {
      *tile,
      &world.write<BeltCargo>().on_section[world.read<Sections>().tile_positions[*tile].section]};
}

Reply first_tile_takes_cargo(World& world, const Context& context, const Command& command) {
  if (const auto [tile, stacks] = aimed_at<RemoveAt>(world, command);
      stacks && !world.read<TileLinks>()[tile].leader)
    std::erase_if(*stacks, [first = tile](const Stack& stack) { return stack.tile != first; });
  return true_edit(world, context, command);
}

Reply cut_drops_section(World& world, const Context& context, const Command& command) {
  if (const auto [tile, stacks] = aimed_at<RemoveAt>(world, command); stacks)
    for (Stack& stack : *stacks) stack.tile = tile;
  return true_edit(world, context, command);
}

Reply flip_copies(World& world, const Context& context, const Command& command) {
  if (auto* const stacks = aimed_at<Flip>(world, command).second; stacks && !stacks->empty())
    if (const Stack front = stacks->front(); front.offset == cell_length) stacks->push_back(front);
  return true_edit(world, context, command);
}

Reply flip_erases(World& world, const Context& context, const Command& command) {
  if (auto* const stacks = aimed_at<Flip>(world, command).second)
    std::erase_if(*stacks, [](const Stack& stack) { return stack.offset == Micrometres{}; });
  return true_edit(world, context, command);
}

Reply removal_forgets_run(World& world, const Context& context, const Command& command) {
  if (const auto* const remove = std::get_if<RemoveNamed>(&command))
    if (const auto named = world.read<Names>().find(remove->name);
        named != world.read<Names>().end())
      if (const auto* const machine = std::get_if<MachineId>(&named->second))
        world.write<Runs>()[*machine].reset();
  return true_edit(world, context, command);
}

Reply refusal_uses_serial(World& world, const Context& context, const Command& command) {
  Reply reply = true_edit(world, context, command);
  Serial& last = world.write<Grid>().last_serial;
  if (reply && reply->code == RefusalCode::occupied) last = id_at<Serial>(number(last) + 1);
  return reply;
}

Reply supply_is_not_dirty(World& world, const Context& context, const Command& command) {
  const bool changed = world.read<Requests>().changed;
  Reply reply = true_edit(world, context, command);
  if (std::holds_alternative<SetSupply>(command)) world.write<Requests>().changed = changed;
  return reply;
}

Reply tile_buries_pile(World& world, const Context& context, const Command& command) {
  const Piles before = world.read<Piles>();
  Reply reply = true_edit(world, context, command);
  if (std::holds_alternative<Lay>(command)) world.write<Piles>() = before;
  return reply;
}

}  // namespace

Mutants edit_mutants() {
  return {
      {"first-tile-takes-cargo", "Removing a run's first tile destroys its section's other stacks",
       [](Mechanics& m) { m.edit = first_tile_takes_cargo; }},
      {"cut-drops-section", "A cut piles every stack of the section",
       [](Mechanics& m) { m.edit = cut_drops_section; }},
      {"flip-copies", "A flip copies a stack that waits at the end",
       [](Mechanics& m) { m.edit = flip_copies; }},
      {"flip-erases", "A flip erases a stack that is exactly on a boundary",
       [](Mechanics& m) { m.edit = flip_erases; }},
      {"removal-forgets-run", "A removed machine does not drop its run's inputs",
       [](Mechanics& m) { m.edit = removal_forgets_run; }},
      {"refusal-uses-serial", "A refused build uses up a serial",
       [](Mechanics& m) { m.edit = refusal_uses_serial; }},
      {"supply-is-not-dirty", "A change of supply asks for no rebuild",
       [](Mechanics& m) { m.edit = supply_is_not_dirty; }},
      {"tile-buries-pile", "Laying a tile on a pile leaves the pile there",
       [](Mechanics& m) { m.edit = tile_buries_pile; }},
  };
}

}  // namespace floorproof::fuzz
