#include "reference/bots/dispatcher.hpp"

#include "reference/bots/navigation.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"

namespace floorproof::reference {

Dispatcher::Dispatcher(View<dispatching> view) : view_{view} {
  for (const auto& [id, bot] : view.read<Bots>().all)
    if (!bot.job) idle_[region_of(view.read<Navigation>(), bot.cell)].push_back(id);
}

std::vector<Dispatcher::Want> Dispatcher::wants() const {
  std::vector<Want> all;
  view_.each_machine([&](const Store<dispatching>& machine) {
    if (!machine.served_by_bots()) return;
    for (const Solid kind : machine.demands<Form::solid>())
      all.push_back({machine.rank(kind), machine.id(), kind});
  });
  sort_by_demand(view_.context(), all);
  return all;
}

void Dispatcher::shelve(RegionId region, Solid kind, const std::optional<Trader>& trader,
                        const Offer& offer) {
  if (!idle_.contains(region)) return view_.context().note("bot/region"_rule);
  std::vector<OfferGroup>& groups = groups_[{region, kind}];
  auto group = std::ranges::find(groups, trader, &OfferGroup::trader);
  if (group == groups.end()) group = groups.insert(group, {trader});
  group->offers.push_back(offer);
}

void Dispatcher::add_source(MachineId machine, Solid kind, std::optional<Rank> bar) {
  const auto source = view_.machine(machine);
  for (const BotPort& bot_port : source.link().bot_ports)
    shelve(bot_port.region, kind, source.trader(),
           {machine, bot_port.cell, static_cast<std::int64_t>(source.serial()), bar});
}

void Dispatcher::add_piles() {
  for (const auto& [id, pile] : view_.read<Piles>().all)
    if (pile.placed && pile.reserved < pile.count)
      shelve(region_of(view_.read<Navigation>(), pile.cell), pile.kind, std::nullopt,
             {id, pile.cell, static_cast<std::int64_t>(id)});
}

bool Dispatcher::still_offers(const Offer& offer, Solid kind) const {
  if (const auto* const machine = std::get_if<MachineId>(&offer.from))
    return view_.machine(*machine).offer(kind) >= one_unit;
  const Pile& pile = view_.read<Piles>().all.at(std::get<PileId>(offer.from));
  return pile.reserved < pile.count;
}

/// Piles before machines, then the nearest, then the oldest, then by cell.
std::optional<Dispatcher::Match> Dispatcher::nearest_source(const Want& want) {
  const auto taker = view_.machine(want.machine);
  std::optional<Match> best;
  std::tuple<bool, std::int32_t, std::int64_t, Cell> best_key;
  for (const BotPort& bot_port : taker.link().bot_ports) {
    const auto groups = groups_.find({bot_port.region, want.kind});
    if (groups == groups_.end() || !idle_.contains(bot_port.region)) continue;
    for (OfferGroup& group : groups->second) {
      if (group.trader &&
          (want.sweeping || !may_give(view_.context(), *group.trader, taker.trader())))
        continue;
      for (std::size_t i = 0; i < group.offers.size(); ++i) {
        const Offer& offer = group.offers[i];
        if (offer.bar && !view_.kernels().outranks(want.rank, *offer.bar)) break;
        const std::tuple key{group.trader.has_value(), distance(offer.cell, bot_port.cell),
                             offer.age, offer.cell};
        if ((best && key >= best_key) || offer.from == Entity{want.machine}) continue;
        best = Match{&group, i, bot_port};
        best_key = key;
      }
    }
  }
  return best;
}

BotId Dispatcher::take_nearest_bot(RegionId region, Cell cell) {
  std::vector<BotId>& idle = idle_.at(region);
  const auto nearest = std::ranges::min_element(
      idle, {}, [&](BotId id) { return distance(view_.read<Bots>().all.at(id).cell, cell); });
  const BotId chosen = *nearest;
  idle.erase(nearest);
  if (idle.empty()) idle_.erase(region);
  return chosen;
}

void Dispatcher::open_job(const Want& want, const Offer& offer, const BotPort& bot_port,
                          RuleId rule) {
  const auto* const giver = std::get_if<MachineId>(&offer.from);
  Bot& bot = view_.write<Bots>().all.at(take_nearest_bot(bot_port.region, offer.cell));
  bot.stop();
  Job& job = bot.job.emplace(
      Job{.kind = want.kind,
          .delivery = {.to = view_.machine(want.machine).address_for(want.kind)},
          .source = giver != nullptr ? Source{view_.machine(*giver).address_for(want.kind)}
                                     : Source{std::get<PileId>(offer.from)},
          .source_cell = offer.cell,
          .destination_cell = bot_port.cell,
          .pick_up_left = view_.rules().pick_up_time});
  if (giver != nullptr) job.delivery.giver = view_.machine(*giver).trader();
  book(view_, job, view_.kernels().open_job(want.sweeping));
  view_.fire({rule, offer.from, want.machine, one(want.kind)});
}

void Dispatcher::serve(const std::vector<Want>& wants, RuleId rule) {
  // With the lowest bar first, a want can stop at the first that it does not clear.
  for (auto& [key, groups] : groups_)
    for (OfferGroup& group : groups)
      if (!group.offers.empty() && group.offers.front().bar)
        std::ranges::sort(group.offers, [&](const Offer& a, const Offer& b) {
          return view_.kernels().outranks(b.bar.value(), a.bar.value());
        });

  for (const Want& want : wants)
    while (has_idle_bot() &&
           (want.sweeping || view_.machine(want.machine).demand(want.kind) >= one_unit)) {
      const std::optional<Match> match = nearest_source(want);
      if (!match) break;
      std::vector<Offer>& offers = match->group->offers;
      if (still_offers(offers[match->offer], want.kind))
        open_job(want, offers[match->offer], match->bot_port, rule);
      else
        offers.erase(offers.begin() + static_cast<std::ptrdiff_t>(match->offer));
    }
}

}  // namespace floorproof::reference
