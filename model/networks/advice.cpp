#include "model/networks/advice.hpp"

#include <fmt/format.h>

#include <set>

#include "model/invariants/monitor.hpp"
#include "model/networks/graphs.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::networks {
namespace {

using namespace reference;
using namespace invariants;

using Ports = std::set<std::pair<FloorIndex, PortId>>;

Ports linked_ports(const World& world) {
  Ports linked;
  const auto add_sides = [&](const BySide<Link>& sides) {
    for (const Link& link : sides)
      if (const auto* const port = std::get_if<PortLink>(&link.other))
        linked.emplace(port->machine, port->port);
  };
  for (const TileLink& tile : world.read<TileLinks>()) add_sides(tile.sides);
  for (const MachineLink& machine : world.read<MachineLinks>().of) add_sides(machine.sides);
  for (const DirectLink& direct : world.read<MachineLinks>().direct)
    for (const PortLink& port : {direct.giver, direct.taker})
      linked.emplace(port.machine, port.port);
  return linked;
}

std::vector<std::string> loose_ports(const World& world, const Setup& setup) {
  const Ports linked = linked_ports(world);
  std::vector<std::string> loose;
  for (const MachineId id : rebuild::machines_by_age(world.read<Bodies>())) {
    const Body& body = world.read<Bodies>()[id];
    const auto& ports = setup.catalogue.types[body.type].ports;
    for (const PortId port : ports.ids()) {
      if (ports[port].type == PortType::bot ||
          linked.contains({world.read<MachineLinks>().of[id].index.value(), port}))
        continue;
      const Edge edge = body.footprint.edge_of(ports[port]);
      loose.push_back(fmt::format("{}: {} {}, {} of {}", quote(body.name), word(ports[port].type),
                                  word(ports[port].flow), word(edge.side), text(edge.cell)));
    }
  }
  return loose;
}

std::vector<std::string> dead_ends(const World& world) {
  std::vector<std::string> ends;
  for (const LaneSet* const set : {&world.read<Sections>().belts, &world.read<Sections>().rails})
    for (const Lane& lane : set->lanes)
      if (lane.exits == BySide<LaneEnd>{})
        ends.push_back(
            describe(world, lane.splitter ? Entity{*lane.splitter} : Entity{lane.tiles.back()}));
  return ends;
}

std::vector<std::string> unlinked_splitters(const World& world, const Setup& setup) {
  const Bodies& bodies = world.read<Bodies>();
  const auto splits = [&](MachineId id) { return setup.catalogue.types[bodies[id].type].splits; };
  std::vector<std::string> pairs;
  for (const MachineId id : rebuild::machines_by_age(bodies))
    for (const Side side : {Side::east, Side::south}) {
      const auto other =
          world.read<Grid>().find<MachineId>({beside(bodies[id].footprint.at, side)});
      if (splits(id) && other && splits(*other) &&
          world.read<MachineLinks>().of[id].sides[side] == Link{})
        pairs.push_back(quote(bodies[id].name) + " and " + quote(bodies[*other].name));
    }
  return pairs;
}

}  // namespace

Advice advise(const World& world, const Setup& setup) {
  Advice advice{.cut_tiles = {},
                .loose_ports = loose_ports(world, setup),
                .dead_ends = dead_ends(world),
                .unlinked_splitters = unlinked_splitters(world, setup),
                .mixed_networks = {},
                .dry_networks = {},
                .unreachable_demand = unreachable_demand(world, setup)};
  for (const Carrier carrier : {Carrier::rail, Carrier::pipe}) {
    const TileGraph graph = graph_of(world, setup, carrier);
    for (const Vertex vertex : graphs::cut_vertices(graph.tiles.size(), graph.edges))
      advice.cut_tiles.push_back(describe(world, graph.tiles[vertex]));
  }
  const PipeNetworks& pipes = world.read<PipeNetworks>();
  for (const NetworkId id : pipes.oldest_first) {
    const PipeNetwork& network = pipes.all[id];
    const bool dry = !network.fluid && !network.givers.empty() && !network.takers.empty();
    if (network.mixed || dry)
      (network.mixed ? advice.mixed_networks : advice.dry_networks)
          .push_back(describe(world, network.tiles.front()));
  }
  return advice;
}

}  // namespace floorproof::networks
