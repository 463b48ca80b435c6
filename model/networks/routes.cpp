// Judges rail reachability and route lengths, by a breadth-first search over single tiles.
#include "reference/rails/routes.hpp"

#include <fmt/format.h>

#include "model/networks/graphs.hpp"
#include "model/networks/judge.hpp"

namespace floorproof::networks {
namespace {

/// One network, renumbered from zero, with its arcs reversed.
struct Island {
  std::vector<TileId> tiles;
  std::vector<Arc> arcs;
  std::map<reference::Target, std::vector<Vertex>> arrivals;
};

std::vector<Island> islands_of(const World& world, const Setup& setup, const TileGraph& rails) {
  const std::vector<std::size_t> numbers = graphs::components(rails.tiles.size(), rails.edges);
  std::vector<Island> islands;
  std::vector<Vertex> local;
  for (Vertex vertex = 0; vertex < rails.tiles.size(); ++vertex) {
    islands.resize(std::max(islands.size(), numbers[vertex] + 1));
    local.push_back(islands[numbers[vertex]].tiles.size());
    islands[numbers[vertex]].tiles.push_back(rails.tiles[vertex]);
  }
  for (const auto& [from, to] : rails.arcs)
    islands[numbers[from]].arcs.emplace_back(local[to], local[from]);
  for (const auto& [tile, machine, port] : rails.arrivals) {
    const bool stock = setup.layouts[world.read<reference::Bodies>()[machine].type].has_stock();
    const reference::Target target{world.read<reference::MachineLinks>().of[machine].index.value(),
                                   stock ? std::nullopt : std::optional{port}};
    islands[numbers[tile]].arrivals[target].push_back(local[tile]);
  }
  return islands;
}

std::string length_text(std::int32_t tiles) {
  return tiles == 0 ? "no route" : fmt::format("a route of {} tiles", tiles);
}

}  // namespace

void judge_routes(const World& world, const Setup& setup, const TileGraph& rails) {
  const auto& links = world.read<reference::TileLinks>();
  for (const Island& island : islands_of(world, setup, rails)) {
    const TileId oldest = island.tiles.front();
    const auto& network = world.read<reference::RailNetworks>().all[links[oldest].network.value()];
    if (!std::ranges::equal(network.routes, island.arrivals,
                            [](const auto& a, const auto& b) { return a.first == b.first; }))
      throw invariants::Breach{"law/networks"_rule, oldest,
                               "its network has routes to other ports than its tiles face"};
    const graphs::Digraph backwards{island.tiles.size(), island.arcs};
    for (const auto& [target, ends] : island.arrivals) {
      const std::vector<std::int32_t> distances = backwards.distances_from(ends);
      const reference::Route route = network.routes.at(target);
      for (Vertex vertex = 0; vertex < island.tiles.size(); ++vertex) {
        const TileId tile = island.tiles[vertex];
        const std::int32_t claimed =
            reference::route_length(network, links[tile], route).value_or(0);
        if (claimed == distances[vertex] + 1) continue;
        const MachineId machine =
            world.read<reference::Indexes>().machine_at(target.machine).value();
        throw invariants::Breach{
            "law/networks"_rule, tile,
            fmt::format("it has {} to {}, and a search finds {}", length_text(claimed),
                        quote(world.read<reference::Bodies>()[machine].name),
                        length_text(distances[vertex] + 1))};
      }
    }
  }
}

}  // namespace floorproof::networks
