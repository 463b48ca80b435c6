// Gives idle bots new jobs: demand first, sweeping last.
#include <set>

#include "reference/bots/dispatcher.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

using Wants = std::vector<Dispatcher::Want>;

/// bot/sweep: each sweeper wants each piled kind that no machine demands and it does not name.
Wants sweeps(View<dispatching> view) {
  std::set<Solid> litter;
  for (const auto& [id, pile] : view.read<Piles>().all)
    if (pile.reserved < pile.count) litter.insert(pile.kind);
  if (litter.empty()) return {};

  std::vector<Store<dispatching>> sweepers;
  view.each_machine([&](const Store<dispatching>& machine) {
    if (machine.settings().sweep && machine.served_by_bots()) sweepers.push_back(machine);
  });
  if (sweepers.empty()) return {};
  view.each_machine([&](const Store<dispatching>& machine) {
    for (const Solid kind : machine.demands<Form::solid>()) litter.erase(kind);
  });

  Wants wants;
  for (const Store<dispatching>& sweeper : sweepers)
    for (const Solid kind : litter) {
      const KindSetting& named = sweeper.settings().kinds;
      if (named && std::ranges::count(*named, kind.id) > 0) continue;
      wants.push_back({sweeper.rank(kind), sweeper.id(), kind, true});
      wants.back().rank.waiting_since = kernel::not_waiting;
    }
  sort_by_demand(view.context(), wants);
  return wants;
}

}  // namespace

/// bot/job and bot/dispatch
void bot_dispatch(ViewOf<ProcessorId::bot_dispatch> view) {
  Dispatcher dispatcher{view};
  if (!dispatcher.has_idle_bot()) return;
  dispatcher.add_piles();
  if (const Wants wants = dispatcher.wants(); !wants.empty()) {
    std::set<Solid> wanted;
    for (const Dispatcher::Want& want : wants) wanted.insert(want.kind);
    view.each_machine([&](const auto& machine) {
      if (!machine.served_by_bots()) return;
      for (const Solid kind : offered_solids(machine))
        if (wanted.contains(kind)) dispatcher.add_source(machine.id(), kind);
    });
    dispatcher.serve(wants, "bot/dispatch"_rule);
  }
  if (dispatcher.has_idle_bot()) dispatcher.serve(sweeps(view), "bot/sweep"_rule);
}

}  // namespace floorproof::reference::processor
