// What has stopped for good on a floor, and the root of each stoppage.
#pragma once

#include "model/waits/wait_graph.hpp"
#include "reference/floor.hpp"

namespace floorproof::waits {

/// A root has stopped for good, and waits for nothing, or only for other roots that wait for it.
enum class Prospect : std::uint8_t { may_move, stopped, root };
Column<WaitId, Prospect> prospects_of(const WaitGraph& graph);

/// Unless the floor is edited, none of these will get on: all that they wait for is stopped too.
struct Stoppage {
  /// One that waits for nothing that could move, or several that wait only for each other.
  std::string cause;
  std::vector<Waiter> waiters{};
  /// The names of the machines among them, sorted.
  std::vector<std::string> machines{};
  /// The clauses from the furthest of those machines to the cause.
  std::vector<std::string> chain{};
  /// The name of the machine at the root, if one is.
  std::string root{};
};

/// The one that stops most machines comes first. One that stops nothing more is left out. The floor
/// must be settled.
std::vector<Stoppage> find_stoppages(const reference::World& world, const reference::Setup& setup);

/// What becomes of a floor's machines if it is left alone.
struct Outlook {
  /// Those that stop a machine.
  std::vector<Stoppage> stoppages{};
  /// By when they had all come about. Zero if they had already.
  Microseconds within{};
};

/// Runs the floor on for ten minutes, or for less if it is large.
Outlook look_ahead(reference::Floor floor);

}  // namespace floorproof::waits
