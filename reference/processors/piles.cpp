// Places the piles that have no cell yet, oldest first.
#include "reference/bots/navigation.hpp"
#include "reference/processors/processors.hpp"

namespace floorproof::reference::processor {

void piles(ViewOf<ProcessorId::piles> view) {
  auto& all = view.write<Piles>().all;
  std::vector<PileId> unplaced;
  for (const auto& [id, pile] : all)
    if (!pile.placed) unplaced.push_back(id);
  if (unplaced.empty()) return;
  std::map<Cell, PileId> ground;
  for (const auto& [id, pile] : all)
    if (pile.placed) ground.emplace(pile.cell, id);

  for (const PileId id : unplaced) {
    Pile& pile = all.at(id);
    const Lot lot{pile.kind.id, pile.count};
    pile.cell = nearest_cell(pile.cell, [&](Cell cell) {
      if (view.read<Grid>().cells.contains({cell})) return false;
      const auto there = ground.find(cell);
      return there == ground.end() || all.at(there->second).kind == pile.kind;
    });
    const auto [there, first] = ground.emplace(pile.cell, id);
    if (first) {
      pile.placed = true;
    } else {
      all.at(there->second).count += pile.count;
      all.erase(id);
    }
    view.fire({first ? "pile/place"_rule : "pile/join"_rule, there->second, {}, lot});
  }
}

}  // namespace floorproof::reference::processor
