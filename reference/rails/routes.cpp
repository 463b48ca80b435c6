#include "reference/rails/routes.hpp"

namespace floorproof::reference {

std::optional<std::int32_t> route_length(const RailNetwork& network, const TileLink& from,
                                         Route route) {
  const std::optional<std::int32_t> beyond = network.tiles_beyond(route, from.rail_run);
  return beyond ? std::optional{from.tiles_left + *beyond} : std::nullopt;
}

std::optional<std::int32_t> route_length(const RailNetwork& network, const TileLink& from,
                                         const Target& target) {
  const auto route = network.routes.find(target);
  return route == network.routes.end() ? std::nullopt : route_length(network, from, route->second);
}

/// Rule rail/branch (definition, stated, §4.8). A rail may branch at any tile. Each stack on it has
/// a destination, and at a branch it goes the way that leads there.
std::optional<Side> rail_branch(const RailNetwork& network, const TileLink& tile,
                                const Delivery& delivery) {
  const auto found = network.routes.find(delivery.to.target);
  if (!delivery.claim.addressed || found == network.routes.end()) return std::nullopt;
  const Route route = found->second;
  // The first exit that is the destination's port, or that starts a shortest route to it.
  for (const Side side : all_sides) {
    const auto& exit = network.runs[tile.rail_run].exits[side];
    if (const auto* const port = std::get_if<PortLink>(&exit))
      if (leads_to(*port, delivery.to.target)) return side;
    if (const auto* const next = std::get_if<RailRunId>(&exit))
      if (const std::optional<std::int32_t> rest = network.tiles_beyond(route, *next))
        if (network.runs[*next].tiles + *rest == network.tiles_beyond(route, tile.rail_run))
          return side;
  }
  return std::nullopt;
}

void add_customers(View<customers_access> view, const RailNetwork& network,
                   std::vector<Customer>& customers) {
  for (const auto& [target, route] : network.routes) {
    const auto machine = view.find(target.machine);
    if (!machine) continue;
    for (const Solid kind : machine->demands<Form::solid>())
      if (machine->address_for(kind).target == target)
        customers.push_back(
            {machine->rank(kind), machine->id(), kind, machine->trader(), &network, route});
  }
}

}  // namespace floorproof::reference
