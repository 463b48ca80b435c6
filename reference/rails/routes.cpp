#include "reference/rails/routes.hpp"

namespace floorproof::reference {

std::optional<std::int32_t> route_length(const Route& route, const TileLink& from) {
  const std::int32_t beyond = route[from.rail_run];
  return beyond == no_route ? std::nullopt : std::optional{from.tiles_left + beyond};
}

std::optional<std::int32_t> route_length(const RailNetwork& network, const TileLink& from,
                                         const Target& target) {
  const auto route = network.routes.find(target);
  return route == network.routes.end() ? std::nullopt : route_length(route->second, from);
}

std::optional<Side> way_out(const RailNetwork& network, const TileLink& tile,
                            const Delivery& delivery) {
  const auto found = network.routes.find(delivery.to.target);
  if (!delivery.claim.addressed || found == network.routes.end()) return std::nullopt;
  const Route& route = found->second;
  for (const Side side : all_sides) {
    const auto& exit = network.runs[tile.rail_run].exits[side];
    if (const auto* const port = std::get_if<PortLink>(&exit))
      if (leads_to(*port, delivery.to.target)) return side;
    if (const auto* const next = std::get_if<RailRunId>(&exit))
      if (route[*next] != no_route &&
          network.runs[*next].tiles + route[*next] == route[tile.rail_run])
        return side;
  }
  return std::nullopt;
}

}  // namespace floorproof::reference
