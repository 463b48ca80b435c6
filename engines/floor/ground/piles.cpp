// Dropping, placing and joining piles.

#include "engines/floor/ground/steps.hpp"

namespace floorproof::fast {

PileId drop_pile(Ground& ground, Lot lot, Cell cell) {
  const PileId id{ground.piles_made++};
  ground.piles.emplace(id, Pile{lot, cell});
  ground.unplaced.push_back(id);
  return id;
}

bool has_other_kind(const Ground& ground, Cell cell, KindId kind) {
  const auto there = ground.pile_cells.find(cell);
  return there != ground.pile_cells.end() && ground.piles.at(there->second).lot.kind != kind;
}

/// pile/place and pile/join
void place_pile(Ground& ground, PileId id, Cell cell) {
  const PileId host_id = ground.pile_cells.try_emplace(cell, id).first->second;
  Pile& host = ground.piles.at(host_id);
  unlist(ground, host_id, host);
  if (host_id != id) host.lot.amount += ground.piles.extract(id).mapped().lot.amount;
  host.cell = cell;
  host.placed = true;
  relist(ground, host_id, host);
}

void bury_pile(Ground& ground, Cell cell) {
  const auto there = ground.pile_cells.extract(cell);
  if (!there) return;
  Pile& pile = ground.piles.at(there.mapped());
  unlist(ground, there.mapped(), pile);
  pile.placed = false;
  ground.unplaced.push_back(there.mapped());
}

void place_piles(World& world) {
  Ground& ground = world.ground;
  std::ranges::sort(ground.unplaced);
  for (const PileId id : ground.unplaced) {
    const Pile& pile = ground.piles.at(id);
    place_pile(ground, id, closest_cell(pile.cell, [&](Cell cell) {
                 return !world.site.at({cell}) && !has_other_kind(ground, cell, pile.lot.kind);
               }));
  }
  ground.unplaced.clear();
}

}  // namespace floorproof::fast
