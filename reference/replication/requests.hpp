// The five changes that a player can ask the server for. A client may be out of date, or lying.
#pragma once

#include "reference/floor.hpp"
#include "reference/replication/proxy.hpp"

namespace floorproof::reference {

struct SetRecipes {
  std::vector<RecipeId> on;
};
struct SetKinds {
  KindSetting kinds;
};
struct SetLogistics {
  Priority priority = default_priority;
  bool bots = true;
  bool sweep = false;
};
struct SetSplitterPriority {
  std::optional<Side> side;
};
struct FlipRun {};

struct PlayerRequest {
  /// A machine, or for a flip a section.
  ProxyId target;
  std::variant<SetRecipes, SetKinds, SetLogistics, SetSplitterPriority, FlipRun> change;
};

/// Gives the floor the `set` or `flip` that the request stands for, whatever is in it.
Reply player_request(Floor& floor, const PlayerRequest& request);

/// The requests that paste one machine's settings on to another. Each is judged by itself.
std::vector<PlayerRequest> paste(const MachineFacts& from, ProxyId to);

}  // namespace floorproof::reference
