// What each pipe is linked to, and the fluid that each network carries.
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

/// Rule pipe/tank (step, assumed, §4.5). A stock whose type can take and give counts, while it
/// gives, as giving the fluids that its setting names. If no given fluid is taken by name, it also
/// counts as giving whichever one is, since a setting never stops it giving what it holds.
std::set<KindId> pipe_tank(TopologyView view, const PortFluids& given, const PortFluids& taken) {
  if (!given.open_tank) return {};
  view.context().note("pipe/tank"_rule);
  return taken.named;
}

/// Rule pipe/fluid (step, stated, §4.5). A network carries the one fluid that a port gives and
/// another takes by name. If no port takes one by name, it carries the one that is given. A machine
/// gives or takes by name what its recipes that are on make or take through that port. A stock
/// takes by name what its setting names, whether or not its recipes are on. A supplied stock gives
/// the fluids that the floor supplies to it. Pipes hold nothing, and networks flow one at a time,
/// oldest first.
std::set<KindId> pipe_fluid(TopologyView view, const PipeNetwork& network) {
  PortFluids given;
  PortFluids taken;
  for (const PortLink& port : network.givers) add_fluids(view, port, given);
  for (const PortLink& port : network.takers) add_fluids(view, port, taken);
  if (taken.named.empty()) return given.named;
  std::set<KindId> both;
  std::ranges::set_intersection(given.named, taken.named, std::inserter(both, both.end()));
  return both.empty() ? pipe_tank(view, given, taken) : both;
}

/// Rule pipe/mixed (step, stated, §4.5). A network that two or more fluids would suit is `mixed`,
/// and moves none of them.
void pipe_mixed(PipeNetwork& network, const std::set<KindId>& fitting) {
  network.mixed = fitting.size() > 1;
  if (fitting.size() == 1) network.fluid = Fluid{*fitting.begin()};
}

}  // namespace

/// Rule pipe/link (definition, assumed, §4.5). A pipe tile joins every pipe beside it on its level,
/// and every pipe port that faces it.
Link pipe_link(TopologyView view, const Survey& survey, TileId tile, Side side) {
  if (const auto other = survey.across(tile, side)) return {*other, Flow::out};
  const Link giver = link_to_opening(view, survey, tile, side, Flow::in);
  return giver == Link{} ? link_to_opening(view, survey, tile, side, Flow::out) : giver;
}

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

    pipe_mixed(network, pipe_fluid(view, network));
    view.fire({network.mixed ? "pipe/mixed"_rule : "pipe/fluid"_rule, network.tiles.front()});
  }
}

}  // namespace floorproof::reference::rebuild
