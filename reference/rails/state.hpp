// Rail networks and their routes, the stacks on rails, and whose turn it is at each join.
#pragma once

#include <map>
#include <variant>
#include <vector>

#include "reference/carriers/cargo.hpp"
#include "reference/carriers/networks.hpp"

namespace floorproof::reference {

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

/// For each run, how many more tiles lie between its end and one target. A network has runs times
/// targets of these, so "no route" is stored as a number. Rules read it with `tiles_beyond`.
using Route = Column<RailRunId, std::int32_t>;
inline constexpr std::int32_t no_route = -1;

inline std::optional<std::int32_t> tiles_beyond(const Route& route, RailRunId run) {
  return route[run] == no_route ? std::nullopt : std::optional{route[run]};
}

/// Runs whose stacks could all come to wait for each other.
struct RailLoop {
  /// In order.
  std::vector<RailRunId> runs{};
  /// The fewest stacks that could stop it.
  std::int64_t stacks_to_fill = 0;
  bool operator==(const RailLoop&) const = default;
};

struct RailNetwork : Network {
  Column<RailRunId, RailRun> runs{};
  /// By the machine's age, then its port.
  std::vector<RailLoader> loaders{};
  std::map<Target, Route> routes{};
  /// They are found only if `rail_admission` needs them.
  std::vector<RailLoop> loops{};
  bool operator==(const RailNetwork&) const = default;
};

using RailNetworks = Networks<RailNetwork, Fragment::rail_networks>;

struct Turn {
  Side last = Side::west;
  /// Whether the entry `last` still holds it.
  bool held = false;
  bool operator==(const Turn&) const = default;
};

struct RailCargo : Cargo {
  static constexpr Fragment id = Fragment::rail_cargo;
  /// By the join's tile, so that a turn survives a rebuild.
  Column<TileId, Turn> turns;
  bool operator==(const RailCargo&) const = default;
};

}  // namespace floorproof::reference
