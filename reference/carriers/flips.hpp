// Reversing the runs whose flips were requested.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access flipping{
    .reads = {Fragment::grid, Fragment::bodies, Fragment::sections},
    .writes = {Fragment::requests, Fragment::tiles, Fragment::belt_cargo, Fragment::rail_cargo}};

/// Consumes the requests in order. The tiles must be linked again before anything moves.
void flip_runs(View<flipping> view);

}  // namespace floorproof::reference
