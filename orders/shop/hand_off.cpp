// Moving parts between slots, bins and the floor: by bot, or at once in a book that has none.
#include <algorithm>
#include <utility>

#include "orders/shop/steps.hpp"

namespace floorproof::orders {
namespace {

Cell cell_of(const ShopState& state, Owner owner, const Part& part) {
  switch (owner.sort) {
    case OwnerSort::slot:
      return state.book().machines[state.plan->machine_of[SlotId{owner.place}]].at;
    case OwnerSort::bin: return state.book().bins[BinId{owner.place}].at;
    case OwnerSort::bot: return state.bots[BotId{owner.place}].at;
    case OwnerSort::floor: break;
  }
  return part.at;
}

/// Rule order/route (definition, assumed). A product belongs in its order's bin, and any other part
/// in its consumer's slot. While the consumer has none, an output goes to the nearest bin, unless
/// `exports` is `to_receiver_only`; so does a part that is on a bot.
Owner order_route(const ShopState& state, const Registry::Record& record) {
  const Book& book = state.book();
  const Part& part = record.part;
  const Owner owner = owner_of(record);
  if (!part.consumer) return Owner{book.orders[book.operations[part.maker.value()].order].bin};
  if (const std::optional<SlotId> slot = state.tasks[*part.consumer].slot) return Owner{*slot};
  const bool frees_its_maker =
      part.maker && !part.exported && book.rules.repairs.exports == Export::to_a_bin_too;
  return frees_its_maker || owner.sort == OwnerSort::bot
             ? Owner{state.plan->bins.nearest(cell_of(state, owner, part))}
             : owner;
}

Microseconds walking_time(const Rules& rules, Cell from, Cell to) {
  const Micrometres length = cell_length * distance(from, to);
  return Microseconds{(length * million + rules.bot_per_second - Micrometres{1}) /
                      rules.bot_per_second};
}

/// Rule order/export (step, assumed). An operation consumes its parts as its work ends, and makes
/// its outputs in its slot. It is complete, and its slot free, once each of its outputs has been
/// picked up.
void order_export(const Turn& turn, Part& part) {
  if (!part.maker || std::exchange(part.exported, true)) return;
  Task& sender = turn.state.tasks[*part.maker];
  if (--sender.awaited > 0) return;
  sender.phase = Phase::complete;
  turn.free_slot(*part.maker);
  --turn.state.unfinished;
  turn.fire("order/export"_rule);
}

/// Rule order/deliver (step, stated). An operation is queued once all its parts have come.
void order_deliver(const Turn& turn, const PartRef& ref, Owner home) {
  ShopState& state = turn.state;
  const Part& part = turn.record_of(turn.transfer(ref, home)).part;
  if (home.sort == OwnerSort::slot && --state.tasks[part.consumer.value()].awaited == 0) {
    state.tasks[*part.consumer].phase = Phase::queued;
    state.queued.insert(*part.consumer);
  }
  if (!part.consumer) {
    --state.unfinished;
    turn.journal.makespan = state.now;
  }
  turn.fire("order/deliver"_rule);
}

void send(ShopState& state, BotId bot, BotJob job, Microseconds wait) {
  job.set_out = state.now;
  job.arrives = state.now + walking_time(state.book().rules, state.bots[bot].at, job.goal) + wait;
  state.bot_arrivals.emplace(job.arrives, bot);
  state.bots[bot].job = job;
}

/// Rule order/haul (step, assumed). Parts are fetched in the order that they came to need it, each
/// by the nearest idle bot. A bot goes along the axes, waits `pick_up_seconds`, and at each stop
/// asks again where the part belongs. With no bots in the book, parts move at once. A part is put
/// down where it belongs. A bot is on the last cell that it has come to.
void order_haul(const Turn& turn, BotId bot) {
  ShopState& state = turn.state;
  BotJob job = std::exchange(state.bots[bot].job, std::nullopt).value();
  const Cell here = state.bots[bot].at = job.goal;
  Registry::Record& record = turn.record_of(job.part);
  if (!job.loaded && order_route(state, record) != owner_of(record)) {
    job.part = turn.transfer(job.part, Owner{bot});
    job.loaded = true;
    order_export(turn, record.part);
  }
  turn.fire("order/haul"_rule);
  const Owner home = order_route(state, record);
  job.goal = cell_of(state, home, record.part);
  if (job.loaded && job.goal != here) return send(state, bot, job, {});
  record.part.claimed = false;
  if (job.loaded) order_deliver(turn, job.part, home);
  state.add_idle(bot);
}

/// Rule registry/recover (step, stated). A part on the floor is fetched like any other, once it
/// belongs somewhere else.
void registry_recover(const Turn& turn, const PartRef& ref, Registry::Record& record) {
  ShopState& state = turn.state;
  const Owner home = order_route(state, record);
  if (record.part.claimed || home == owner_of(record)) return;
  if (owner_of(record).sort == OwnerSort::floor) turn.fire("registry/recover"_rule);
  if (state.bots.empty()) {
    order_export(turn, record.part);
    return order_deliver(turn, ref, home);
  }
  const Cell source = cell_of(state, owner_of(record), record.part);
  const BotId bot = state.idle_bots.nearest(source);
  state.remove_idle(bot);
  record.part.claimed = true;
  send(state, bot, {.part = ref, .goal = source}, state.book().rules.pick_up_time);
  turn.fire("order/haul"_rule);
}

}  // namespace

Cell place_of(const ShopState& state, BotId id) {
  const BotState& bot = state.bots[id];
  if (!bot.job) return bot.at;
  const Rules& rules = state.book().rules;
  const Microseconds walked = state.now - bot.job->set_out;
  if (walked >= walking_time(rules, bot.at, bot.job->goal)) return bot.job->goal;
  const auto cells =
      static_cast<std::int32_t>(rules.bot_per_second * walked.value / (cell_length * million));
  const std::int32_t across = std::clamp(bot.job->goal.x - bot.at.x, -cells, cells);
  const std::int32_t left = cells - std::abs(across);
  return bot.at + Cell{across, std::clamp(bot.job->goal.y - bot.at.y, -left, left)};
}

void hand_off(const Turn& turn) {
  ShopState& state = turn.state;
  auto& arrivals = state.bot_arrivals;
  while (!arrivals.empty() && arrivals.begin()->first <= state.now)
    order_haul(turn, arrivals.extract(arrivals.begin()).value().second);
  while (!state.to_move.empty() && (state.bots.empty() || !state.idle_bots.empty())) {
    const PartRef ref = state.to_move.front();
    state.to_move.pop_front();
    // It may have been listed twice, and have been delivered and consumed since.
    if (Registry::Record* const record = state.registry.resolve(ref.handle))
      registry_recover(turn, ref, *record);
  }
}

}  // namespace floorproof::orders
