// Lets a bot serve a machine that outranks all of a source's rail customers.
#include "reference/bots/dispatcher.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"
#include "reference/rails/customers.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::reference::processor {
namespace {

using RanksToBeat = std::map<std::pair<MachineId, Solid>, Rank>;

/// Raises the bar of each source and kind on the network to the rank of its best customer.
void raise_bars(ViewOf<ProcessorId::bot_rail_priority> view, const RailNetwork& network,
                RanksToBeat& ranks_to_beat) {
  std::optional<std::vector<Customer>> customers;
  for (const RailLoader& loader : network.loaders) {
    const TileLink& tile = view.read<TileLinks>()[loader.tile];
    const auto source = view.find(loader.port.machine);
    if (!tile.linked || !source || !source->served_by_bots()) continue;
    for (const Solid kind : offered_solids(*source, loader.port.port)) {
      if (!customers) {
        add_customers(view, network, customers.emplace());
        sort_by_demand(view.context(), *customers);
      }
      const auto best = std::ranges::find_if(*customers, [&](const Customer& customer) {
        return customer.kind == kind && customer.machine != source->id() &&
               route_length(*customer.route, tile) &&
               may_give(view.context(), source->trader(), customer.trader);
      });
      if (best == customers->end()) continue;
      Rank& bar = ranks_to_beat.try_emplace({source->id(), kind}, best->rank).first->second;
      if (view.kernels().outranks(best->rank, bar)) bar = best->rank;
    }
  }
}

}  // namespace

void bot_rail_priority(ViewOf<ProcessorId::bot_rail_priority> view) {
  const RailNetworks& networks = view.read<RailNetworks>();

  Dispatcher dispatcher{view};
  if (!dispatcher.has_idle_bot()) return;
  RanksToBeat ranks_to_beat;
  for (const NetworkId id : networks.oldest_first)
    if (networks.all[id].life == Life::working) raise_bars(view, networks.all[id], ranks_to_beat);
  if (ranks_to_beat.empty()) return;
  // A machine that the rails reach is a customer itself, so it can never clear the bar.
  for (const auto& [source, bar] : ranks_to_beat)
    dispatcher.add_source(source.first, source.second, bar);
  dispatcher.serve(dispatcher.wants(), "bot/rail-priority"_rule);
}

}  // namespace floorproof::reference::processor
