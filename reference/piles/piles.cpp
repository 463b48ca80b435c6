// Places the piles that have no cell yet, oldest first.
#include "reference/bots/navigation.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {

void piles(ViewOf<ProcessorId::piles> view) {
  Piles& piles = view.write<Piles>();
  if (piles.all.size() == piles.on_cell.size()) return;
  std::vector<std::pair<PileId, Pile>> unplaced;
  std::ranges::copy_if(piles.all, std::back_inserter(unplaced),
                       [](const auto& entry) { return !entry.second.placed; });
  for (const auto& [id, pile] : unplaced) {
    const Cell cell = nearest_cell(pile.cell, [&, kind = pile.kind](Cell other) {
      return !view.read<Grid>().cells.contains({other}) && piles.suits(other, kind);
    });
    const PileId there = piles.place(id, cell);
    view.fire({there == id ? "pile/place"_rule : "pile/join"_rule,
               there,
               {},
               {pile.kind.id, pile.count}});
  }
}

}  // namespace floorproof::reference::processor
