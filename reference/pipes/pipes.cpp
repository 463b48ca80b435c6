// The pipes processor: it moves fluid through each pipe network, oldest first.
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

constexpr Access pipes_access = declaration_of(ProcessorId::pipes).access;

struct Taker {
  Rank rank;
  Store<pipes_access> machine;
};

/// Rule pipe/flow (step, assumed, §4.5). Takers in demand order draw from givers, oldest first and
/// never from themselves, up to the network's rate for the frame. Its givers and takers are those
/// that offer or demand the fluid as the network starts, and each giver gives what it holds at its
/// turn.
void pipe_flow(View<pipes_access> view, const PipeNetwork& network, Fluid fluid) {
  SmallVector<Store<pipes_access>> givers;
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
  demand_order(view.context(), takers);

  Amount budget = view.pass_budget().pipe;
  auto first_with_fluid = givers.begin();
  for (const auto& [rank, taker] : takers) {
    while (first_with_fluid != givers.end() && first_with_fluid->offer(fluid) == Amount{})
      ++first_with_fluid;
    for (auto giver = first_with_fluid; giver != givers.end(); ++giver) {
      const Amount wanted = std::min(budget, taker.demand(fluid));
      if (wanted == Amount{}) break;
      const Amount amount = std::min(wanted, giver->offer(fluid));
      if (amount == Amount{} || giver->id() == taker.id()) continue;
      giver->take(fluid, amount);
      taker.deliver(fluid, amount);
      taker.served(fluid);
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
      pipe_flow(view, network, *network.fluid);
}

}  // namespace floorproof::reference::processor
