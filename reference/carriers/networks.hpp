// What pipe and rail networks have in common.
#pragma once

#include <map>

#include "reference/carriers/tiles.hpp"

namespace floorproof::reference {

/// Creating and destroying are deferred. A network does nothing unless it is working.
enum class Life : std::uint8_t { spawning, working, retired };

struct Network {
  Life life = Life::spawning;
  Serial oldest{};
  std::vector<TileId> tiles{};
  bool operator==(const Network&) const = default;
};

template <std::derived_from<Network> N, Fragment F>
struct Networks {
  static constexpr Fragment id = F;
  Slots<NetworkId, N> all;
  /// Without the retired ones.
  std::vector<NetworkId> oldest_first;
  bool operator==(const Networks&) const = default;
};

}  // namespace floorproof::reference
