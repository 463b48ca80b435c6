// Rail networks and their routes, the stacks on rails, and whose turn it is at each join.
#pragma once

#include <map>
#include <variant>
#include <vector>

#include "reference/carriers/cargo.hpp"
#include "reference/carriers/networks.hpp"
#include "spec/data/distances.hpp"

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

/// The ways to one target. It is a vertex of its network's distances, after those of the runs.
using Route = Distances::Vertex;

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
  Distances distances{};
  bool operator==(const RailNetwork&) const = default;

  /// How many more tiles lie between the run's end and the target.
  std::optional<std::int32_t> tiles_beyond(Route route, RailRunId run) const {
    return distances.between(id_at<Distances::Vertex>(number(run)), route);
  }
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
