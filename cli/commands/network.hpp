// What `replicate` and `size network` make of their flags.
#pragma once

#include <cmath>

#include "cli/commands/commands.hpp"
#include "model/replication/trial.hpp"

namespace floorproof::cli {

inline replication::TrialOptions trial_options(const NetworkOptions& network,
                                               double window_seconds) {
  return {.link = {network.seed, network.drop_percent.value_or(1), network.delay_frames},
          .clients = network.clients,
          .window = Microseconds{std::llround(window_seconds * million)}};
}

/// By default, a stack that is drawn still touches the place where it is.
inline Micrometres error_limit(const NetworkOptions& network, const FloorRules& rules) {
  return network.max_error_cm ? Micrometres{std::llround(*network.max_error_cm * 10'000)}
                              : rules.spacing();
}

}  // namespace floorproof::cli
