// The chain's processors. Each is given only the view that spec/rules/chain.hpp declares for it.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference::processor {

void bot_walk(ViewOf<ProcessorId::bot_walk> view);
void settings(ViewOf<ProcessorId::settings> view);
void topology_rebuild(ViewOf<ProcessorId::topology> view);
void supply(ViewOf<ProcessorId::supply> view);
void recipes(ViewOf<ProcessorId::recipes> view);
void direct_move(ViewOf<ProcessorId::direct> view);
void pipes(ViewOf<ProcessorId::pipes> view);
void rail_advance(ViewOf<ProcessorId::rail_advance> view);
void bot_rail_priority(ViewOf<ProcessorId::bot_rail_priority> view);
void load_rails(ViewOf<ProcessorId::rail_load> view);
void belts(ViewOf<ProcessorId::belts> view);
void bot_hand_off(ViewOf<ProcessorId::bot_hand_off> view);
void bot_dispatch(ViewOf<ProcessorId::bot_dispatch> view);
void pile_place(ViewOf<ProcessorId::piles> view);

/// In the order of `ProcessorId`.
inline constexpr auto all = std::make_tuple(
    bot_walk, settings, topology_rebuild, supply, recipes, direct_move, pipes, rail_advance,
    bot_rail_priority, load_rails, belts, bot_hand_off, bot_dispatch, pile_place);
static_assert(std::tuple_size_v<decltype(all)> == processor_count);

}  // namespace floorproof::reference::processor
