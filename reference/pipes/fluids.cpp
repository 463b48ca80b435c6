// Each pipe network's ports, and the fluid that it carries (pipe/fluid).
#include <set>

#include "reference/machines/configure.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

struct PortFluids {
  std::set<KindId> named;
  /// A stock that is not supplied gives whatever it has been brought, whatever its setting.
  bool open_tank = false;
};

/// The fluids that a port takes by name, or gives.
void add_fluids(TopologyView view, PortLink link, PortFluids& fluids) {
  const Machine machine = view.parts_of(view.find(link.machine).value().id());
  const Flow flow = machine.type.ports[link.port].flow;
  const auto add = [&](KindId kind) {
    if (machine.uses_port(kind, link.port)) fluids.named.insert(kind);
  };
  for (const RecipeSlot slot : machine.settings.order)
    for (const RowSpec& spec : machine.layout.recipes[slot].side(flow)) add(spec.lot.kind);
  // A setting takes by name whichever recipes are on.
  if (flow == Flow::out && !machine.gives()) return;

  if (flow == Flow::out && machine.layout.supplied()) {
    for (const SupplyLine& line : view.read<Supply>())
      if (!machine.settings.kinds || machine.names(line.kind)) add(line.kind);
    return;
  }
  for (const KindId kind : machine.settings.kinds.value_or(std::vector<KindId>{})) add(kind);
  fluids.open_tank = true;
}

std::set<KindId> fitting_fluids(TopologyView view, const PipeNetwork& network) {
  PortFluids given;
  PortFluids taken;
  for (const PortLink& port : network.givers) add_fluids(view, port, given);
  for (const PortLink& port : network.takers) add_fluids(view, port, taken);
  if (taken.named.empty()) return given.named;
  std::set<KindId> both;
  std::ranges::set_intersection(given.named, taken.named, std::inserter(both, both.end()));
  if (!both.empty() || !given.open_tank) return both;
  view.context().note("pipe/tank"_rule);
  return taken.named;
}

}  // namespace

void choose_fluids(TopologyView view) {
  PipeNetworks& networks = view.write<PipeNetworks>();
  for (const NetworkId id : networks.oldest_first) {
    PipeNetwork& network = networks.all[id];
    for (const TileId tile : network.tiles)
      for (const Link& link : view.read<TileLinks>()[tile].sides)
        if (const auto* const port = std::get_if<PortLink>(&link.other))
          (link.flow == Flow::in ? network.givers : network.takers).push_back(*port);
    for (auto* const ports : {&network.givers, &network.takers})
      std::ranges::sort(*ports, {}, [&](PortLink port) { return port_order(view, port); });

    const std::set<KindId> fitting = fitting_fluids(view, network);
    network.mixed = fitting.size() > 1;
    if (fitting.size() == 1) network.fluid = Fluid{*fitting.begin()};
    view.fire({network.mixed ? "pipe/mixed"_rule : "pipe/fluid"_rule, network.tiles.front()});
  }
}

}  // namespace floorproof::reference::rebuild
