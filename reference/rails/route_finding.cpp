// Each rail network's runs, loaders, and routes of fewest tiles.
#include "reference/rails/route_finding.hpp"

#include "reference/rails/admission.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference {

/// Rule rail/route (step, assumed, §4.8). A stack follows the route of fewest tiles to the port
/// that its kind uses, ties by north, east, south, west.
void rail_route(RailNetwork& network, const std::function<bool(FloorIndex)>& any_port) {
  // A way is as long as the runs that it enters. `rail_branch` breaks ties.
  const auto vertex_of = [](RailRunId run) { return id_at<Distances::Vertex>(number(run)); };
  std::vector<Distances::Arc> arcs;
  network.routes.clear();
  for (const RailRunId run : network.runs.ids())
    for (const auto& exit : network.runs[run].exits) {
      if (const auto* const next = std::get_if<RailRunId>(&exit))
        arcs.push_back({vertex_of(run), vertex_of(*next), network.runs[*next].tiles});
      if (const auto* const port = std::get_if<PortLink>(&exit)) {
        const Target target{port->machine,
                            any_port(port->machine) ? std::nullopt : std::optional{port->port}};
        const auto unused = id_at<Route>(network.runs.size() + network.routes.size());
        arcs.push_back({vertex_of(run), network.routes.try_emplace(target, unused).first->second});
      }
    }
  network.distances = Distances::of(network.runs.size() + network.routes.size(), arcs);
}

namespace rebuild {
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

}  // namespace

void find_routes(TopologyView view) {
  number_runs(view);
  RailNetworks& networks = view.write<RailNetworks>();
  for (const NetworkId id : networks.oldest_first) {
    connect_runs(view, networks.all[id]);
    rail_route(networks.all[id],
               [&](FloorIndex machine) { return view.find(machine).value().layout().has_stock(); });
    if (view.rules().choices.rail_admission == RailAdmission::below_loop_limit)
      networks.all[id].loops = find_loops(networks.all[id], view.rules().spacing());
    view.fire({"rail/route"_rule, networks.all[id].tiles.front()});
  }
}

}  // namespace rebuild
}  // namespace floorproof::reference
