// The chain's processors. Each is given only the view that spec/rules/chain.hpp declares for it.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference::processor {

void bot_walk(ViewOf<ProcessorId::bot_walk> view);
void settings(ViewOf<ProcessorId::settings> view);
void topology(ViewOf<ProcessorId::topology> view);
void supply(ViewOf<ProcessorId::supply> view);
void recipes(ViewOf<ProcessorId::recipes> view);
void direct(ViewOf<ProcessorId::direct> view);
void pipes(ViewOf<ProcessorId::pipes> view);
void rail_advance(ViewOf<ProcessorId::rail_advance> view);
void bot_rail_priority(ViewOf<ProcessorId::bot_rail_priority> view);
void rail_load(ViewOf<ProcessorId::rail_load> view);
void belts(ViewOf<ProcessorId::belts> view);
void bot_hand_off(ViewOf<ProcessorId::bot_hand_off> view);
void bot_dispatch(ViewOf<ProcessorId::bot_dispatch> view);
void piles(ViewOf<ProcessorId::piles> view);

}  // namespace floorproof::reference::processor
