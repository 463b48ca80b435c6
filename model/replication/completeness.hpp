// law/complete: what a client shows for an entity, from that entity's proxy alone, is the truth.
#pragma once

#include "reference/floor.hpp"
#include "reference/replication/client.hpp"

namespace floorproof::replication {

/// Each of these reads the truth from the observable state and the grid, and not as the sync
/// processors do. It returns what is wrong, or nothing.
using Fault = std::optional<std::string>;

/// Machines, pipes, piles and bots, which are sent in the frame in which they change.
Fault law_complete(const reference::World& world, const reference::Setup& setup,
                   const reference::Client& client, Microseconds now);

/// Belts, rails and splitters, once the samples of this world have arrived.
Fault check_carriers(const reference::World& world, const reference::Setup& setup,
                     const reference::Client& client);

}  // namespace floorproof::replication
