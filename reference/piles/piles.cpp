// Piles, and the piles processor, which finds a cell for each that has none.
#include "reference/piles/piles.hpp"

#include "reference/bots/navigation.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference {
namespace {

/// Rule pile/spill (step, assumed, §3.2). Fluid in a machine that is removed is lost.
void pile_spill(View<dropping> view, Lot fluid) {
  view.count(Total::lost, fluid);
  view.context().note("pile/spill"_rule);
}

}  // namespace

/// Rule pile/drop (step, assumed, §3.2). A removal drops one pile for each solid kind, with the
/// inputs of an unfinished run. They drop in the catalogue's order of kinds, at a machine's `at`. A
/// bot that is removed drops its cargo.
void pile_drop(View<dropping> view, const std::vector<Lot>& contents, Cell cell) {
  std::map<KindId, Amount> by_kind;
  for (const Lot& lot : contents)
    if (lot.amount > Amount{}) by_kind[lot.kind] += lot.amount;
  for (const auto& [kind, amount] : by_kind) {
    if (view.setup().form_of(kind) == Form::fluid) {
      pile_spill(view, {kind, amount});
    } else {
      view.write<Piles>().add({{kind}, amount, cell});
      view.context().note("pile/drop"_rule);
    }
  }
}

/// Rule pile/unplace (step, assumed, §4.9). Building at ground level on a pile makes it unplaced
/// again.
void pile_unplace(View<dropping> view, Cell built_on) {
  Piles& piles = view.write<Piles>();
  if (const auto covered = piles.on_cell.extract(built_on)) {
    piles.all.at(covered.mapped()).placed = false;
    view.context().note("pile/unplace"_rule);
  }
}

/// Rule pile/join (step, stated, §8). A new pile has no place yet. One that is placed on a pile of
/// its own kind joins it, and their counts add up.
PileId pile_join(Piles& piles, PileId pile, Cell cell) {
  const auto [there, was_bare] = piles.on_cell.emplace(cell, pile);
  if (was_bare) {
    piles.all.at(pile).cell = cell;
    piles.all.at(pile).placed = true;
  } else {
    piles.all.at(there->second).count += piles.all.extract(pile).mapped().count;
  }
  return there->second;
}

/// Rule pile/place (step, assumed, §4.9). Unplaced piles, oldest first, take the nearest unbuilt
/// cell that has no pile of another kind: fewest steps along the axes, then lowest y, then lowest
/// x. A cell with only an underpass is unbuilt.
void processor::pile_place(ViewOf<ProcessorId::piles> view) {
  Piles& piles = view.write<Piles>();
  if (piles.all.size() == piles.on_cell.size()) return;
  std::vector<std::pair<PileId, Pile>> unplaced;
  std::ranges::copy_if(piles.all, std::back_inserter(unplaced),
                       [](const auto& entry) { return !entry.second.placed; });
  for (const auto& [id, pile] : unplaced) {
    const Cell cell = nearest_cell(pile.cell, [&, kind = pile.kind](Cell other) {
      return !view.read<Grid>().cells.contains({other}) && piles.suits(other, kind);
    });
    const PileId there = pile_join(piles, id, cell);
    const Lot lot{pile.kind.id, pile.count};
    view.fire({there == id ? "pile/place"_rule : "pile/join"_rule, there, {}, lot});
  }
}

}  // namespace floorproof::reference
