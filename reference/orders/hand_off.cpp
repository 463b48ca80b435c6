// Moving parts between slots, bins and the floor: by bot, or at once in a book that has none.
#include <algorithm>
#include <utility>

#include "reference/orders/steps.hpp"

namespace floorproof::orders {
namespace {

Cell cell_of(const Works& works, Owner owner, const Part& part) {
  switch (owner.sort) {
    case OwnerSort::slot:
      return works.book().machines[works.plan->machine_of[SlotId{owner.place}]].at;
    case OwnerSort::bin: return works.book().bins[BinId{owner.place}].at;
    case OwnerSort::bot: return works.haulers[BotId{owner.place}].at;
    case OwnerSort::floor: break;
  }
  return part.at;
}

BinId nearest_bin(const Book& book, Cell cell) {
  const auto how_far = [&](const Bin& bin) { return distance(bin.at, cell); };
  return id_at<BinId>(std::ranges::min_element(book.bins, {}, how_far) - book.bins.begin());
}

/// order/route: where the part should be. That may be where it is.
Owner home_of(const Works& works, const Registry::Record& record) {
  const Book& book = works.book();
  const Part& part = record.part;
  const Owner owner = owner_of(record);
  if (!part.consumer) return Owner{book.orders[book.operations[part.maker.value()].order].bin};
  if (const std::optional<SlotId> slot = works.tasks[*part.consumer].slot) return Owner{*slot};
  const bool frees_its_maker =
      part.maker && !part.exported && book.rules.repairs.exports == Export::to_a_bin_too;
  return frees_its_maker || owner.sort == OwnerSort::bot
             ? Owner{nearest_bin(book, cell_of(works, owner, part))}
             : owner;
}

Microseconds walking_time(const Rules& rules, Cell from, Cell to) {
  const Micrometres length = cell_length * distance(from, to);
  return Microseconds{(length * million + rules.bot_per_second - Micrometres{1}) /
                      rules.bot_per_second};
}

/// order/export
void note_pick_up(const Turn& turn, Part& part) {
  if (!part.maker || std::exchange(part.exported, true)) return;
  Task& sender = turn.works.tasks[*part.maker];
  if (--sender.awaited > 0) return;
  sender.phase = Phase::complete;
  turn.free_slot(*part.maker);
  --turn.works.unfinished;
  turn.fire("order/export"_rule);
}

/// order/deliver
void put_down(const Turn& turn, const PartRef& ref, Owner home) {
  Works& works = turn.works;
  const Part& part = turn.record_of(turn.transfer(ref, home)).part;
  if (home.sort == OwnerSort::slot && --works.tasks[part.consumer.value()].awaited == 0) {
    works.tasks[*part.consumer].phase = Phase::queued;
    works.queued.insert(*part.consumer);
  }
  if (!part.consumer) {
    --works.unfinished;
    turn.journal.makespan = works.now;
  }
  turn.fire("order/deliver"_rule);
}

void send(Works& works, BotId bot, Haul haul, Microseconds wait) {
  haul.set_out = works.now;
  haul.arrives =
      works.now + walking_time(works.book().rules, works.haulers[bot].at, haul.goal) + wait;
  works.bot_arrivals.emplace(haul.arrives, bot);
  works.haulers[bot].haul = haul;
}

/// order/haul: whatever has changed on the way, the bot asks again where the part should be.
void arrive(const Turn& turn, BotId bot) {
  Works& works = turn.works;
  Haul haul = std::exchange(works.haulers[bot].haul, std::nullopt).value();
  const Cell here = works.haulers[bot].at = haul.goal;
  Registry::Record& record = turn.record_of(haul.part);
  if (!haul.loaded && home_of(works, record) != owner_of(record)) {
    haul.part = turn.transfer(haul.part, Owner{bot});
    haul.loaded = true;
    note_pick_up(turn, record.part);
  }
  turn.fire("order/haul"_rule);
  const Owner home = home_of(works, record);
  haul.goal = cell_of(works, home, record.part);
  if (haul.loaded && haul.goal != here) return send(works, bot, haul, {});
  record.part.claimed = false;
  if (haul.loaded) put_down(turn, haul.part, home);
  works.idle_bots.insert(bot);
}

void move(const Turn& turn, const PartRef& ref, Registry::Record& record) {
  Works& works = turn.works;
  const Owner home = home_of(works, record);
  if (record.part.claimed || home == owner_of(record)) return;
  if (owner_of(record).sort == OwnerSort::floor) turn.fire("registry/recover"_rule);
  if (works.haulers.empty()) {
    note_pick_up(turn, record.part);
    return put_down(turn, ref, home);
  }
  const Cell source = cell_of(works, owner_of(record), record.part);
  const BotId bot = *std::ranges::min_element(
      works.idle_bots, {}, [&](BotId id) { return distance(works.haulers[id].at, source); });
  works.idle_bots.erase(bot);
  record.part.claimed = true;
  send(works, bot, {.part = ref, .goal = source}, works.book().rules.pick_up_time);
  turn.fire("order/haul"_rule);
}

}  // namespace

Cell place_of(const Works& works, BotId id) {
  const Hauler& bot = works.haulers[id];
  if (!bot.haul) return bot.at;
  const Rules& rules = works.book().rules;
  const Microseconds walked = works.now - bot.haul->set_out;
  if (walked >= walking_time(rules, bot.at, bot.haul->goal)) return bot.haul->goal;
  const auto cells =
      static_cast<std::int32_t>(rules.bot_per_second * walked.value / (cell_length * million));
  const std::int32_t across = std::clamp(bot.haul->goal.x - bot.at.x, -cells, cells);
  const std::int32_t left = cells - std::abs(across);
  return bot.at + Cell{across, std::clamp(bot.haul->goal.y - bot.at.y, -left, left)};
}

void hand_off(const Turn& turn) {
  Works& works = turn.works;
  auto& arrivals = works.bot_arrivals;
  while (!arrivals.empty() && arrivals.begin()->first <= works.now)
    arrive(turn, arrivals.extract(arrivals.begin()).value().second);
  while (!works.to_move.empty() && (works.haulers.empty() || !works.idle_bots.empty())) {
    const PartRef ref = works.to_move.front();
    works.to_move.pop_front();
    // It may have been listed twice, and have been delivered and consumed since.
    if (Registry::Record* const record = works.registry.resolve(ref.handle))
      move(turn, ref, *record);
  }
}

}  // namespace floorproof::orders
