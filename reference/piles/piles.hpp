// Putting piles on the ground, and taking their cells away.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access dropping{.writes = {Fragment::piles}, .counts = true};

void pile_drop(View<dropping> view, const std::vector<Lot>& contents, Cell cell);
void pile_unplace(View<dropping> view, Cell built_on);
/// Gives the pile a cell. Returns the pile that now lies there: this one, or one that it joined.
PileId pile_join(Piles& piles, PileId pile, Cell cell);

}  // namespace floorproof::reference
