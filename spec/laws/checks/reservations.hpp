// What is on its way to a machine.
#pragma once

#include "spec/laws/checks/interval.hpp"

namespace floorproof::laws {

/// The rail stacks and bots' cargo of a kind that are bound for the machine and need room there.
Amount cargo_bound_for(const State& state, const Machine& machine, KindId kind);

/// That, or what the machine says is coming, whichever is more.
Amount coming_to(const State& state, const Machine& machine, KindId kind);

}  // namespace floorproof::laws
