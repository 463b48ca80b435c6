// The bot-dispatch processor: it gives idle bots new jobs, demand first and sweeping last.
#include <set>

#include "reference/bots/dispatcher.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

/// Rule bot/sweep (step, stated, §4.4). After every other job, bots bring a sweeping machine that
/// they serve the piles of each kind that no machine demands and its setting does not name. A sweep
/// reserves at the pile alone.
std::vector<Want> bot_sweep(View<dispatching> view) {
  // `bot_dispatch` serves these last, and `bot_job` reserves no room for them.
  std::set<Solid> on_the_ground;
  for (const auto& [id, pile] : view.read<Piles>().all)
    if (pile.reserved < pile.count) on_the_ground.insert(pile.kind);
  if (on_the_ground.empty()) return {};

  std::vector<Store<dispatching>> sweepers;
  view.each_machine([&](const Store<dispatching>& machine) {
    if (machine.settings().sweep && machine.served_by_bots()) sweepers.push_back(machine);
  });
  if (sweepers.empty()) return {};
  view.each_machine([&](const Store<dispatching>& machine) {
    for (const Solid demanded : machine.demands<Form::solid>()) on_the_ground.erase(demanded);
  });

  std::vector<Want> wants;
  for (const Store<dispatching>& sweeper : sweepers)
    for (const Solid kind : on_the_ground) {
      const KindSetting& named = sweeper.settings().kinds;
      if (named && std::ranges::count(*named, kind.id) > 0) continue;
      Rank rank = sweeper.rank(kind);
      rank.waiting_since = kernel::not_waiting;
      wants.push_back({rank, sweeper.id(), kind, "bot/sweep"_rule});
    }
  demand_order(view.context(), wants);
  return wants;
}

}  // namespace

/// Rule bot/dispatch (step, assumed, §4.10). Jobs go in demand order, each until the demand is met.
/// The source is the nearest pile, or else the nearest machine, and the bot is the nearest idle
/// one. Distance is along the axes, between bot ports. A tie goes to the oldest, then to the
/// source's first cell in reading order, then to the taker's first bot port. Bots do not serve a
/// machine until a rebuild has seen it. Sweepers go by higher priority, then oldest, then the
/// earlier kind.
void bot_dispatch(ViewOf<ProcessorId::bot_dispatch> view) {
  Dispatcher dispatcher{view};
  if (!dispatcher.has_idle_bot()) return;
  const std::vector<Want> wants = dispatcher.wants("bot/dispatch"_rule);
  dispatcher.add_piles();
  if (!wants.empty())
    view.each_machine([&](const auto& machine) {
      if (!machine.served_by_bots()) return;
      for (const Solid kind : offered_solids(machine)) dispatcher.add_source(machine.id(), kind);
    });
  dispatcher.serve(wants);
  if (dispatcher.has_idle_bot()) dispatcher.serve(bot_sweep(view));
}

}  // namespace floorproof::reference::processor
