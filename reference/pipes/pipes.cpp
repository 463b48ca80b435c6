// Moves fluid through each pipe network, oldest first.
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access piping = declaration_of(ProcessorId::pipes).access;

struct Taker {
  Rank rank;
  Store<piping> machine;
};

void flow(View<piping> view, const PipeNetwork& network, Fluid fluid) {
  SmallVector<Store<piping>> givers;
  for (const PortLink& port : network.givers)
    if (const auto machine = view.find(port.machine))
      if (machine->uses_port(fluid, port.port) && machine->offer(fluid) > Amount{})
        givers.push_back(*machine);
  if (givers.empty()) return;

  SmallVector<Taker> takers;
  for (const PortLink& port : network.takers)
    if (const auto machine = view.find(port.machine))
      if (machine->uses_port(fluid, port.port) && machine->demand(fluid) > Amount{})
        takers.push_back({machine->rank(fluid), *machine});
  sort_by_demand(view.context(), takers);

  Amount budget = view.pass_budget().pipe;
  auto first_wet = givers.begin();
  for (const auto& [rank, taker] : takers) {
    while (first_wet != givers.end() && first_wet->offer(fluid) == Amount{}) ++first_wet;
    for (auto giver = first_wet; giver != givers.end(); ++giver) {
      const Amount wanted = std::min(budget, taker.demand(fluid));
      if (wanted == Amount{}) break;
      const Amount amount = std::min(wanted, giver->offer(fluid));
      if (amount == Amount{} || giver->id() == taker.id()) continue;
      giver->take(fluid, amount);
      taker.deliver(fluid, amount);
      budget -= amount;
      view.fire({.rule = "pipe/flow"_rule,
                 .subject = giver->id(),
                 .object = taker.id(),
                 .lot = {fluid.id, amount},
                 .via = network.tiles.front()});
    }
  }
}

}  // namespace

void pipes(ViewOf<ProcessorId::pipes> view) {
  const PipeNetworks& networks = view.read<PipeNetworks>();
  for (const NetworkId id : networks.oldest_first)
    if (const PipeNetwork& network = networks.all[id];
        network.life == Life::working && network.fluid)
      flow(view, network, *network.fluid);
}

}  // namespace floorproof::reference::processor
