#include "reference/bots/dispatcher.hpp"

#include "reference/bots/navigation.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"

namespace floorproof::reference {

Dispatcher::Dispatcher(View<dispatching> view) : view_{view} {
  for (const auto& [id, bot] : view.read<Bots>().all)
    if (!bot.job) idle_[region_of(view.read<Navigation>(), bot.cell)].push_back(id);
}

std::vector<Want> Dispatcher::wants(RuleId rule) const {
  std::vector<Want> all;
  view_.each_machine([&](const Store<dispatching>& machine) {
    if (!machine.served_by_bots()) return;
    for (const Solid kind : machine.demands<Form::solid>())
      all.push_back({machine.rank(kind), machine.id(), kind, rule});
  });
  demand_order(view_.context(), all);
  return all;
}

void Dispatcher::add_source(MachineId machine, Solid kind, std::optional<Rank> rank_to_beat) {
  const auto source = view_.machine(machine);
  for (const BotPort& port : source.link().bot_ports)
    sources_[kind].push_back(
        {machine, port, static_cast<std::int64_t>(source.serial()), rank_to_beat});
}

void Dispatcher::add_piles() {
  for (const auto& [id, pile] : view_.read<Piles>().all)
    if (pile.placed)
      sources_[pile.kind].push_back({id,
                                     {pile.cell, region_of(view_.read<Navigation>(), pile.cell)},
                                     static_cast<std::int64_t>(id)});
}

bool Dispatcher::can_give(const BotSource& source, const Want& want) const {
  if (const auto* const id = std::get_if<PileId>(&source.from)) {
    const Pile& pile = view_.read<Piles>().all.at(*id);
    return pile.reserved < pile.count;
  }
  const auto giver = view_.machine(std::get<MachineId>(source.from));
  return !want.is_sweep() && giver.id() != want.machine &&
         (!source.rank_to_beat || view_.kernels().outranks(want.rank, *source.rank_to_beat)) &&
         may_give(view_.context(), giver.trader(), view_.machine(want.machine).trader()) &&
         giver.offer(want.kind) >= one_unit;
}

/// Piles before machines, then the nearest, then the oldest, then by cell.
std::optional<Dispatcher::Trip> Dispatcher::nearest_source(const Want& want) {
  const auto key = [](const Trip& trip) {
    return std::tuple{std::holds_alternative<MachineId>(trip.source.from),
                      distance(trip.source.at.cell, trip.destination), trip.source.age,
                      trip.source.at.cell};
  };
  std::optional<Trip> nearest;
  for (const BotPort& port : view_.machine(want.machine).link().bot_ports)
    for (const BotSource& source : sources_[want.kind]) {
      const Trip trip{source, port.cell};
      if (source.at.region != port.region || !idle_.contains(port.region))
        view_.context().note("bot/region"_rule);
      else if ((!nearest || key(trip) < key(*nearest)) && can_give(source, want))
        nearest = trip;
    }
  return nearest;
}

BotId Dispatcher::take_nearest_bot(BotPort source) {
  std::vector<BotId>& idle = idle_.at(source.region);
  const auto nearest = std::ranges::min_element(idle, {}, [&](BotId id) {
    return distance(view_.read<Bots>().all.at(id).cell, source.cell);
  });
  const BotId chosen = *nearest;
  idle.erase(nearest);
  if (idle.empty()) idle_.erase(source.region);
  return chosen;
}

/// Rule bot/job (definition, stated, §4.10). Bots collect from and deliver to only the machines
/// that they are set to serve, at those machines' bot ports. A job reserves its component at the
/// source, and room at the destination unless it is a sweep. A pick-up takes time.
void Dispatcher::bot_job(const Want& want, const Trip& trip) {
  const auto* const giver = std::get_if<MachineId>(&trip.source.from);
  Bot& bot = view_.write<Bots>().all.at(take_nearest_bot(trip.source.at));
  bot.stop();
  Job& job = bot.job.emplace(
      Job{.kind = want.kind,
          .delivery = {.to = view_.machine(want.machine).address_for(want.kind)},
          .source = giver != nullptr ? Source{view_.machine(*giver).address_for(want.kind)}
                                     : Source{std::get<PileId>(trip.source.from)},
          .source_cell = trip.source.at.cell,
          .destination_cell = trip.destination,
          .pick_up_left = view_.rules().pick_up_time});
  if (giver != nullptr) job.delivery.giver = view_.machine(*giver).trader();
  book(view_, job, view_.kernels().open_job(want.is_sweep()));
  if (!want.is_sweep()) view_.machine(want.machine).served(want.kind);
  view_.fire({want.rule, trip.source.from, want.machine, one(want.kind)});
}

void Dispatcher::serve(const std::vector<Want>& wants) {
  for (const Want& want : wants)
    while (has_idle_bot() &&
           (want.is_sweep() || view_.machine(want.machine).demand(want.kind) >= one_unit)) {
      const std::optional<Trip> trip = nearest_source(want);
      if (!trip) break;
      bot_job(want, *trip);
    }
}

}  // namespace floorproof::reference
