// Demand order (3.1) and the two giving rules (4.4).
#pragma once

#include "floor.h"

namespace engine {

// The machine's rank for a kind. With no demand for it, it comes last within its priority.
Demand claim_of(Floor& floor, Entity machine, KindId kind);

// Whether a demand for a solid from earlier in the frame still has room behind it.
bool still_wants_solid(Floor& floor, const Demand& demand);

Giver giver_of(Floor& floor, Entity machine);
bool may_give(Floor& floor, const Giver& giver, Entity taker);

}  // namespace engine
