// Flipping runs, cutting and joining sections, and tracing the lanes that they make up.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access tracing{
    .reads = {Fragment::bodies, Fragment::machine_links, Fragment::indexes, Fragment::tiles,
              Fragment::tile_links, Fragment::rail_networks},
    .writes = {Fragment::sections}};

inline constexpr Access cutting{
    .reads = tracing.reads,
    .writes = {Fragment::sections, Fragment::indexes, Fragment::belt_cargo, Fragment::rail_cargo}};

void section_cut(View<cutting> view);

/// Fills in each lane's entries, exits and merges, and the order in which lanes are visited.
void connect_lanes(View<tracing> view);

void belt_oldest_first(std::vector<Lane>& lanes);

inline constexpr Access flipping{
    .reads = {Fragment::grid, Fragment::bodies, Fragment::sections},
    .writes = {Fragment::requests, Fragment::tiles, Fragment::belt_cargo, Fragment::rail_cargo}};

/// Consumes the requests in order. The tiles must be linked again before anything moves.
void flip_runs(View<flipping> view);

}  // namespace floorproof::reference
