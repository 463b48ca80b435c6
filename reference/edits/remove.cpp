// Removing a machine, a tile or a bot, and dropping what it held.
#include "reference/edits/edits.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"

namespace floorproof::reference::edit {
namespace {

/// pile/drop and pile/spill: one pile for each solid kind. Fluid is lost.
void drop(EditView view, const std::vector<Lot>& contents, Cell cell) {
  std::map<KindId, Amount> amounts;
  for (const Lot& lot : contents)
    if (lot.amount > Amount{}) amounts[lot.kind] += lot.amount;
  for (const auto& [kind, amount] : amounts) {
    const bool solid = view.setup().form_of(kind) == Form::solid;
    if (solid)
      view.write<Piles>().add({{kind}, amount, cell});
    else
      view.count(Total::lost, {kind, amount});
    view.context().note(solid ? "pile/drop"_rule : "pile/spill"_rule);
  }
}

void remove_machine(EditView view, MachineId id) {
  const Body body = view.read<Bodies>()[id];
  std::vector<Lot> contents;
  for (const Row& row : std::exchange(view.write<Buffers>()[id], {}).rows)
    contents.push_back({row.kind, row.held});
  if (const std::optional<Run> run = std::exchange(view.write<Runs>()[id], std::nullopt))
    contents.insert(contents.end(), run->inputs.begin(), run->inputs.end());
  for (const Stack& stack : std::exchange(view.write<BeltCargo>().splitters[id], {}).stacks)
    contents.push_back(one(stack.kind));
  drop(view, contents, body.footprint.at);

  for (const Cell cell : body.footprint.cells()) view.write<Grid>().cells.erase({cell});
  view.write<Indexes>().retire(std::exchange(view.write<MachineLinks>().of[id], {}).index);
  std::erase_if(view.write<Requests>().settings,
                [&](const auto& request) { return request.first == id; });
  view.write<Names>().erase(body.name);
  view.write<Bodies>().erase(id);
}

void remove_tile(EditView view, TileId id) {
  const Place place = view.read<Tiles>()[id].place;
  std::vector<Lot> contents;
  std::vector<Stack>& stacks = stacks_near(view, id);
  for (Stack& stack : stacks) {
    if (stack.tile != id) continue;
    book(view, stack.kind, stack.delivery,
         loss_step(view.context(), stack.delivery.claim, true, true));
    contents.push_back(one(stack.kind));
  }
  std::erase_if(stacks, [&](const Stack& stack) { return stack.tile == id; });
  drop(view, contents, place.cell);

  view.write<Grid>().cells.erase(place);
  std::erase(view.write<Requests>().flips, id);
  view.write<TileLinks>()[id] = {};
  view.write<Tiles>().erase(id);
}

void remove_bot(EditView view, BotId id) {
  Bot bot = std::move(view.write<Bots>().all.extract(id).mapped());
  view.write<Names>().erase(bot.name);
  if (!bot.job) return;
  if (bot.job->loaded()) drop(view, {one(bot.job->kind)}, bot.cell);
  book(view, *bot.job, loss_step(view.context(), bot.job->delivery.claim, true, true));
}

template <class Any>
Reply remove(EditView view, Any what) {
  std::visit(Overloaded{[&](MachineId id) { remove_machine(view, id); },
                        [&](TileId id) { remove_tile(view, id); },
                        [&](BotId id) { remove_bot(view, id); }},
             what);
  view.write<Sections>().uncut = true;
  view.write<Requests>().changed = true;
  view.fire({"edit/remove"_rule});
  return std::nullopt;
}

}  // namespace

Reply apply(EditView view, const RemoveNamed& named) {
  const auto found = view.read<Names>().find(named.name);
  if (found == view.read<Names>().end()) return unknown_name(view, named.name);
  return remove(view, found->second);
}

Reply apply(EditView view, const RemoveAt& placed) {
  const auto found = view.read<Grid>().cells.find(placed.at);
  if (found == view.read<Grid>().cells.end())
    return Refusal{RefusalCode::nothing_there, "nothing is built at " + text(placed.at)};
  return remove(view, found->second);
}

}  // namespace floorproof::reference::edit
