// One island's share of a pass: all that its stages may touch, and the stages themselves.
#pragma once

#include "engines/floor/islands/island.hpp"
#include "spec/data/geometry.hpp"

namespace floorproof::fast {

struct IslandPass {
  const Choices& choices;
  const Pass& pass;
  /// It touches only the island's own.
  Stations& stations;
  Island& island;
  WakeTimes& wake_times;
  /// The machines that the supply or the bots must look at again. Each thread has its own list.
  std::vector<MachineId>& reports;

  Machine& machine(MachineId id) const { return stations[id].machine; }

  /// Call it after any change to a machine. It wakes the machine, and what waits for the gains.
  void changed(MachineId id, Gains gains) const;

  void deliver(MachineId id, Lot lot) const { changed(id, machine(id).deliver(lot)); }
  void take(MachineId id, Lot lot) const { changed(id, machine(id).take(lot)); }
  void reserve(MachineId id, Flow flow, Lot change) const {
    changed(id, machine(id).reserve(flow, change));
  }
};

// Each does nothing unless the island's alarm for it is due.
void run_recipes(const IslandPass& island_pass);
void move_direct(const IslandPass& island_pass);
void flow_pipes(const IslandPass& island_pass);
void advance_rails(const IslandPass& island_pass);
void load_rails(const IslandPass& island_pass);
void move_belts(const IslandPass& island_pass);

/// A machine's demand for a kind that a rail network can bring it.
struct Customer {
  Rank rank;
  MachineId machine{};
  NetId net{};
  Serial net_age{};
  RouteId route{};
};
using Customers = SmallVector<Customer, 8>;

/// Adds the network's customers, and leaves the list in demand order.
void add_customers(const Stations& stations, const Island& island, NetId net, Customers& customers);
/// Where the kind must be sent, if the network goes there at all.
RouteId route_to(const Stations& stations, const RailNet& net, MachineId machine, KindId kind);

/// The first of `sides` clockwise after `last`. There must be one.
constexpr Side side_after(Side last, EnumSet<Side> sides) {
  Side side = clockwise(last);
  while (!sides.has(side)) side = clockwise(side);
  return side;
}

}  // namespace floorproof::fast
