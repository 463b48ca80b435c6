// The pipe and rail network entities.
#pragma once

#include <map>

#include "reference/state/tiles.hpp"

namespace floorproof::reference {

/// Creating and destroying are deferred. A network does nothing unless it is working.
enum class Life : std::uint8_t { spawning, working, retired };

struct Network {
  Life life = Life::spawning;
  Serial oldest{};
  std::vector<TileId> tiles{};
  bool operator==(const Network&) const = default;
};

struct PipeNetwork : Network {
  /// By the machine's age, then its port.
  std::vector<PortLink> givers{};
  std::vector<PortLink> takers{};
  std::optional<Fluid> fluid{};
  bool mixed = false;
  bool operator==(const PipeNetwork&) const = default;
};

struct RailRun {
  std::int32_t tiles = 0;
  BySide<std::variant<std::monostate, RailRunId, PortLink>> exits{};
  bool operator==(const RailRun&) const = default;
};

struct RailLoader {
  PortLink port;
  TileId tile{};
  bool operator==(const RailLoader&) const = default;
};

inline constexpr std::int32_t no_route = -1;
/// For each run, how many more tiles lie between its end and one target.
using Route = Column<RailRunId, std::int32_t>;

struct RailNetwork : Network {
  Column<RailRunId, RailRun> runs{};
  /// By the machine's age, then its port.
  std::vector<RailLoader> loaders{};
  std::map<Target, Route> routes{};
  bool operator==(const RailNetwork&) const = default;
};

template <std::derived_from<Network> N, Fragment F>
struct Networks {
  static constexpr Fragment id = F;
  Slots<NetworkId, N> all;
  /// Without the retired ones.
  std::vector<NetworkId> oldest_first;
  bool operator==(const Networks&) const = default;
};

using PipeNetworks = Networks<PipeNetwork, Fragment::pipe_networks>;
using RailNetworks = Networks<RailNetwork, Fragment::rail_networks>;

}  // namespace floorproof::reference
