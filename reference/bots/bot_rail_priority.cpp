// The bot-rail-priority processor: a bot serves a machine that outranks a source's rail customers.
#include "reference/bots/dispatcher.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::reference::processor {
namespace {

using RanksToBeat = std::map<std::pair<MachineId, Solid>, Rank>;

/// For each source and kind, keeps the rank of its best customer on any network so far.
void add_best_customers(ViewOf<ProcessorId::bot_rail_priority> view, const RailNetwork& network,
                        RanksToBeat& ranks_to_beat) {
  std::optional<std::vector<Customer>> customers;
  for (const RailLoader& loader : network.loaders) {
    const TileLink& tile = view.read<TileLinks>()[loader.tile];
    const auto source = view.find(loader.port.machine);
    if (!tile.linked || !source || !source->served_by_bots()) continue;
    for (const Solid kind : offered_solids(*source, loader.port.port)) {
      if (!customers) {
        add_customers(view, network, customers.emplace());
        demand_order(view.context(), *customers);
      }
      const auto best = std::ranges::find_if(*customers, [&](const Customer& customer) {
        return customer.kind == kind && customer.machine != source->id() &&
               route_length(*customer.network, tile, customer.route) &&
               may_give(view.context(), source->trader(), customer.trader);
      });
      if (best == customers->end()) continue;
      Rank& rank = ranks_to_beat.try_emplace({source->id(), kind}, best->rank).first->second;
      if (view.kernels().outranks(best->rank, rank)) rank = best->rank;
    }
  }
}

}  // namespace

/// Rule bot/rail-priority (step, assumed, §3.1). Before rails load, a bot may fetch from a source
/// that has rail customers for the kind, for a machine that outranks them all in demand order. A
/// network that has not started working has no customers.
void bot_rail_priority(ViewOf<ProcessorId::bot_rail_priority> view) {
  const RailNetworks& networks = view.read<RailNetworks>();
  Dispatcher dispatcher{view};
  if (!dispatcher.has_idle_bot()) return;
  RanksToBeat ranks_to_beat;
  for (const NetworkId id : networks.oldest_first)
    if (networks.all[id].life == Life::working)
      add_best_customers(view, networks.all[id], ranks_to_beat);
  if (ranks_to_beat.empty()) return;
  // A machine that the rails reach is a customer itself, so it never outranks them all.
  for (const auto& [source, rank] : ranks_to_beat)
    dispatcher.add_source(source.first, source.second, rank);
  dispatcher.serve(dispatcher.wants("bot/rail-priority"_rule));
}

}  // namespace floorproof::reference::processor
