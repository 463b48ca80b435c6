// The bot-hand-off processor: pick-ups and deliveries, oldest bot first.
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

/// Rule bot/pick-up (step, assumed, §4.10). A bot at its source waits `pick_up_seconds`, counted
/// from the start of the frame that it arrives in, and takes one component. The wait stops while
/// its pile is unplaced, and a bot that follows the pile keeps the time that it has waited.
void bot_pick_up(HandOffView view, BotId bot, Job& job) {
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

/// Ends the job and its reservation, and returns what the bot carried.
Solid end_job(HandOffView view, Bot& bot) {
  Job job = std::exchange(bot.job, std::nullopt).value();
  book(view, job, view.kernels().arrive(job.delivery.claim));
  return job.kind;
}

/// Rule bot/deliver (step, assumed, §4.10). A bot at its destination delivers at once, and its
/// reservation ends.
void bot_deliver(HandOffView view, BotId id, Bot& bot, MachineId destination) {
  const Solid kind = end_job(view, bot);
  view.machine(destination).deliver(kind, one_unit);
  view.fire({"bot/deliver"_rule, id, destination, one(kind)});
}

/// Rule bot/consume (step, stated, §4.4). A swept component is consumed as it arrives. It does not
/// enter the stock.
void bot_consume(HandOffView view, BotId id, Bot& bot, MachineId sweeper) {
  const Solid kind = end_job(view, bot);
  view.count_consumed(view.machine(sweeper), one(kind));
  view.fire({"bot/consume"_rule, id, sweeper, one(kind)});
}

}  // namespace

void bot_hand_off(ViewOf<ProcessorId::bot_hand_off> view) {
  for (auto& [id, bot] : view.write<Bots>().all) {
    if (!bot.job || !bot.path.empty()) continue;
    Job& job = *bot.job;
    if (!job.loaded()) {
      if (bot.cell == job.source_cell) bot_pick_up(view, id, job);
    } else if (bot.cell == job.destination_cell) {
      const auto machine = view.find(job.delivery.to.target.machine);
      if (machine && job.delivery.claim.sweeping)
        bot_consume(view, id, bot, machine->id());
      else if (machine)
        bot_deliver(view, id, bot, machine->id());
    }
  }
}

}  // namespace floorproof::reference::processor
