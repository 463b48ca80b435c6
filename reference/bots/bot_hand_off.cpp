// Pick-ups and deliveries, oldest bot first.
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

using HandOffView = ViewOf<ProcessorId::bot_hand_off>;

/// The machine or pile that the job fetches from, if it is still there.
std::optional<Entity> find_source(HandOffView view, const Job& job) {
  if (const auto* const address = std::get_if<Address>(&job.source)) {
    const auto machine = view.find(address->target.machine);
    return machine ? std::optional<Entity>{machine->id()} : std::nullopt;
  }
  const auto& piles = view.read<Piles>().all;
  const auto pile = piles.find(std::get<PileId>(job.source));
  if (pile == piles.end() || !pile->second.placed || pile->second.cell != job.source_cell)
    return std::nullopt;
  return pile->first;
}

void pick_up(HandOffView view, BotId bot, Job& job) {
  const std::optional<Entity> source = find_source(view, job);
  if (!source) return;
  job.pick_up_left = view.kernels().count_down(job.pick_up_left, view.pass_budget().time).left;
  if (job.pick_up_left > Microseconds{}) return;

  book(view, job, view.kernels().pick_up(job.delivery.claim));
  if (const auto* const pile = std::get_if<PileId>(&*source)) {
    Piles& piles = view.write<Piles>();
    piles.all.at(*pile).count -= one_unit;
    if (piles.all.at(*pile).count == Amount{})
      piles.on_cell.erase(piles.all.extract(*pile).mapped().cell);
  } else {
    view.machine(std::get<MachineId>(*source)).take(job.kind, one_unit);
  }
  job.source = {};
  view.fire({"bot/pick-up"_rule, *source, bot, one(job.kind)});
}

void drop_off(HandOffView view, BotId id, Bot& bot, Job job) {
  const auto machine = view.find(job.delivery.to.target.machine);
  if (!machine) return;
  const bool swept = job.delivery.claim.sweeping;
  bot.job.reset();
  book(view, job, view.kernels().arrive(job.delivery.claim));
  if (swept)
    view.count_consumed(*machine, one(job.kind));
  else
    machine->deliver(job.kind, one_unit);
  view.fire({swept ? "bot/consume"_rule : "bot/deliver"_rule, id, machine->id(), one(job.kind)});
}

}  // namespace

void bot_hand_off(ViewOf<ProcessorId::bot_hand_off> view) {
  for (auto& [id, bot] : view.write<Bots>().all) {
    if (!bot.job || !bot.path.empty()) continue;
    Job& job = *bot.job;
    if (!job.loaded() && bot.cell == job.source_cell)
      pick_up(view, id, job);
    else if (job.loaded() && bot.cell == job.destination_cell)
      drop_off(view, id, bot, job);
  }
}

}  // namespace floorproof::reference::processor
