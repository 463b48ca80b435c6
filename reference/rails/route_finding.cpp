// Each rail network's runs, loaders, and routes of fewest tiles.
#include <queue>

#include "reference/rails/admission.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

/// Numbers the runs within their networks, and tells each tile which run it is in.
void number_runs(TopologyView view) {
  TileLinks& links = view.write<TileLinks>();
  for (const Lane& lane : view.read<Sections>().rails.lanes) {
    auto left = static_cast<std::int32_t>(lane.tiles.size());
    RailNetwork& network =
        view.write<RailNetworks>().all[links[lane.tiles.front()].network.value()];
    const RailRunId run = network.runs.add({.tiles = left});
    for (const TileId tile : lane.tiles) {
      links[tile].rail_run = run;
      links[tile].tiles_left = left--;
    }
  }
}

void connect_runs(TopologyView view, RailNetwork& network) {
  const TileLinks& links = view.read<TileLinks>();
  for (const TileId tile : network.tiles)
    for (const Side side : all_sides) {
      const Link& link = links[tile].sides[side];
      const auto* const port = std::get_if<PortLink>(&link.other);
      if (link.flow == Flow::in && port != nullptr) network.loaders.push_back({*port, tile});
      if (link.flow == Flow::in || links[tile].tiles_left > 1) continue;
      auto& exit = network.runs[links[tile].rail_run].exits[side];
      if (port != nullptr) exit = *port;
      if (const auto* const next = std::get_if<TileId>(&link.other)) exit = links[*next].rail_run;
    }
  std::ranges::sort(network.loaders, {},
                    [&](const RailLoader& loader) { return port_order(view, loader.port); });
}

/// Rule rail/route (step, assumed, §4.8). A stack follows the route of fewest tiles to the port
/// that its kind uses, ties by north, east, south, west.
Route rail_route(const RailNetwork& network,
                 const Column<RailRunId, SmallVector<RailRunId>>& feeders,
                 const std::vector<RailRunId>& arrivals) {
  // Dijkstra's search, backwards from the runs that end at the target. `rail_branch` breaks ties.
  using Reach = std::pair<std::int32_t, RailRunId>;
  std::priority_queue<Reach, std::vector<Reach>, std::greater<>> open;
  for (const RailRunId run : arrivals) open.emplace(0, run);
  Route route(network.runs.size(), no_route);
  while (!open.empty()) {
    const auto [tiles, run] = open.top();
    open.pop();
    if (tiles_beyond(route, run)) continue;
    route[run] = tiles;
    for (const RailRunId feeder : feeders[run])
      open.emplace(tiles + network.runs[run].tiles, feeder);
  }
  return route;
}

void route_network(TopologyView view, RailNetwork& network) {
  Column<RailRunId, SmallVector<RailRunId>> feeders(network.runs.size());
  std::map<Target, std::vector<RailRunId>> arrivals;
  for (const RailRunId run : network.runs.ids())
    for (const auto& exit : network.runs[run].exits) {
      if (const auto* const next = std::get_if<RailRunId>(&exit)) feeders[*next].push_back(run);
      if (const auto* const port = std::get_if<PortLink>(&exit)) {
        const bool any_port = view.find(port->machine).value().layout().has_stock();
        arrivals[{port->machine, any_port ? std::nullopt : std::optional{port->port}}].push_back(
            run);
      }
    }
  for (const auto& [target, runs] : arrivals)
    network.routes.emplace(target, rail_route(network, feeders, runs));
}

}  // namespace

void find_routes(TopologyView view) {
  number_runs(view);
  RailNetworks& networks = view.write<RailNetworks>();
  for (const NetworkId id : networks.oldest_first) {
    connect_runs(view, networks.all[id]);
    route_network(view, networks.all[id]);
    if (view.rules().choices.rail_admission == RailAdmission::below_loop_limit)
      networks.all[id].loops = find_loops(networks.all[id], view.rules().spacing());
    view.fire({"rail/route"_rule, networks.all[id].tiles.front()});
  }
}

}  // namespace floorproof::reference::rebuild
