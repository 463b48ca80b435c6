// Judges which tiles form each network, and which entity it is.
#include <fmt/format.h>

#include <set>

#include "model/networks/graphs.hpp"
#include "model/networks/judge.hpp"

namespace floorproof::networks {
namespace {

using reference::Life;
using reference::NetworkId;

struct Component {
  /// Oldest first.
  std::vector<TileId> tiles;
  std::optional<NetworkId> inherited;
};

[[noreturn]] void fail(reference::Entity where, const std::string& detail) {
  throw invariants::Breach{"law/networks"_rule, where, detail};
}

/// Going through the tiles oldest first, each old network is met first at its oldest survivor,
/// and each component meets first the oldest network that it is offered.
std::vector<Component> expected_components(const World& world, const TileGraph& graph,
                                           const Membership& before) {
  const std::vector<std::size_t> numbers = graphs::components(graph.tiles.size(), graph.edges);
  std::vector<Component> components;
  std::set<NetworkId> offered;
  for (Vertex vertex = 0; vertex < graph.tiles.size(); ++vertex) {
    components.resize(std::max(components.size(), numbers[vertex] + 1));
    Component& component = components[numbers[vertex]];
    component.tiles.push_back(graph.tiles[vertex]);
    const auto old = before.find(world.read<reference::Tiles>()[graph.tiles[vertex]].serial);
    if (old != before.end() && offered.insert(old->second).second && !component.inherited)
      component.inherited = old->second;
  }
  return components;
}

template <class Networks>
Membership compare(const World& world, const std::vector<Component>& components,
                   const Membership& before) {
  const Networks& networks = world.read<Networks>();
  const auto& tiles = world.read<reference::Tiles>();
  std::size_t alive = 0;
  for (const NetworkId id : networks.all) alive += networks.all[id].life == Life::retired ? 0U : 1U;
  if (alive != components.size() || networks.oldest_first.size() != alive)
    fail({}, fmt::format("it has {} networks, and its tiles form {}", alive, components.size()));
  std::set<NetworkId> old_ids;
  for (const auto& [serial, id] : before) old_ids.insert(id);

  Membership after;
  auto listed = networks.oldest_first.begin();
  for (const auto& [members, inherited] : components) {
    const NetworkId id = *listed++;
    const reference::Network& network = networks.all[id];
    if (network.tiles != members || network.oldest != tiles[members.front()].serial)
      fail(members.front(),
           fmt::format("it is the oldest of {} connected tiles, and the network in "
                       "its place has other tiles or another age",
                       members.size()));
    if (inherited && (id != *inherited || network.life != Life::working))
      fail(members.front(), "its network did not keep the entity of its oldest piece");
    if (!inherited && (old_ids.contains(id) || network.life != Life::spawning))
      fail(members.front(), "its network must be a new entity that starts on the next frame");
    for (const TileId tile : members) {
      if (world.read<reference::TileLinks>()[tile].network != id)
        fail(tile, "it is linked to another network than its own");
      after.emplace(tiles[tile].serial, id);
    }
  }
  return after;
}

}  // namespace

Membership judge_networks(const World& world, const TileGraph& graph, Carrier carrier,
                          const Membership& before) {
  const std::vector<Component> components = expected_components(world, graph, before);
  return carrier == Carrier::pipe ? compare<reference::PipeNetworks>(world, components, before)
                                  : compare<reference::RailNetworks>(world, components, before);
}

}  // namespace floorproof::networks
