// Removing a machine, a tile or a bot, and dropping what it held.
#include "reference/edits/edits.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/piles/piles.hpp"

namespace floorproof::reference::edit {
namespace {

void remove_machine(EditView view, MachineId id) {
  const Body body = view.read<Bodies>()[id];
  std::vector<Lot> contents;
  for (const Row& row : std::exchange(view.write<Buffers>()[id], {}).rows)
    contents.push_back({row.kind, row.held});
  if (const std::optional<Run> run = std::exchange(view.write<Runs>()[id], std::nullopt))
    contents.insert(contents.end(), run->inputs.begin(), run->inputs.end());
  for (const Stack& stack : std::exchange(view.write<BeltCargo>().splitters[id], {}).stacks)
    contents.push_back(one(stack.kind));
  pile_drop(view, contents, body.footprint.at);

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
         claim_release(view.context(), stack.delivery.claim, both_ends));
    contents.push_back(one(stack.kind));
  }
  std::erase_if(stacks, [&](const Stack& stack) { return stack.tile == id; });
  pile_drop(view, contents, place.cell);

  view.write<Grid>().cells.erase(place);
  std::erase(view.write<Requests>().flips, id);
  view.write<TileLinks>()[id] = {};
  view.write<Tiles>().erase(id);
}

void remove_bot(EditView view, BotId id) {
  Bot bot = std::move(view.write<Bots>().all.extract(id).mapped());
  view.write<Names>().erase(bot.name);
  if (!bot.job) return;
  if (bot.job->loaded()) pile_drop(view, {one(bot.job->kind)}, bot.cell);
  book(view, *bot.job, claim_release(view.context(), bot.job->delivery.claim, both_ends));
}

}  // namespace

/// Rule edit/remove (step, stated, §3.2). Removing a machine puts the solids that it held on the
/// ground. Removing a tile drops only the stacks over that tile.
Reply edit_remove(EditView view, const std::variant<RemoveNamed, RemoveAt>& remove) {
  // Each of these gives `pile_drop` what the thing held: for a tile, just the stacks over it.
  const Overloaded take_away{[&](MachineId id) { remove_machine(view, id); },
                             [&](TileId id) { remove_tile(view, id); },
                             [&](BotId id) { remove_bot(view, id); }};
  if (const auto* const named = std::get_if<RemoveNamed>(&remove)) {
    const auto found = view.read<Names>().find(named->name);
    if (found == view.read<Names>().end()) return unknown_name(view, named->name);
    std::visit(take_away, found->second);
  } else {
    const Place place = std::get<RemoveAt>(remove).at;
    const auto found = view.read<Grid>().cells.find(place);
    if (found == view.read<Grid>().cells.end())
      return Refusal{RefusalCode::nothing_there, "nothing is built at " + text(place)};
    std::visit(take_away, found->second);
  }
  view.write<Sections>().uncut = true;
  topology_timing(view);
  view.fire({"edit/remove"_rule});
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
