// Asking a rail network's routes: how far, which way, and what demand they reach.
#pragma once

#include "reference/context.hpp"
#include "reference/view.hpp"

namespace floorproof::reference {

/// The tiles from the start of a tile to the target, if it can be reached.
std::optional<std::int32_t> route_length(const RailNetwork& network, const TileLink& from,
                                         Route route);
std::optional<std::int32_t> route_length(const RailNetwork& network, const TileLink& from,
                                         const Target& target);

/// The exit that a stack takes at the end of the tile's run, if it has a route.
std::optional<Side> rail_branch(const RailNetwork& network, const TileLink& tile,
                                const Delivery& delivery);

inline bool leads_to(const PortLink& port, const Target& target) {
  return port.machine == target.machine && port.port == target.port.value_or(port.port);
}

inline constexpr Access customers_access{
    .operations = {Operation::room}, .forms = {Form::solid}, .machines = any_machine};

struct Customer {
  Rank rank;
  MachineId machine{};
  Solid kind;
  Trader trader;
  const RailNetwork* network = nullptr;
  Route route{};
};

/// Adds each kind that a machine demands through a port on the network. They are not sorted.
void add_customers(View<customers_access> view, const RailNetwork& network,
                   std::vector<Customer>& customers);

}  // namespace floorproof::reference
