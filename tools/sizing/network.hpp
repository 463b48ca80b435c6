// How often to sample belts and rails.
#pragma once

#include "model/replication/trial.hpp"
#include "tools/sizing/sizing.hpp"

namespace floorproof::tools {

/// Plays the script at each rate, or with none given at the usual ones up to the tick rate.
Sizing size_network(FloorFile floor, std::vector<std::int64_t> rates,
                    replication::TrialOptions options, Micrometres limit);

}  // namespace floorproof::tools
