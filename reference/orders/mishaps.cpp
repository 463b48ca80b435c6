// Destroying, rebuilding and switching machines and bots.
#include <utility>

#include "reference/orders/steps.hpp"

namespace floorproof::orders {
namespace {

std::vector<SlotId> slots_of(const Works& works, MachineId machine) {
  std::vector<SlotId> slots(works.book().machines[machine].slots);
  for (std::size_t i = 0; i < slots.size(); ++i)
    slots[i] = id_at<SlotId>(number(works.plan->first_slot[machine]) + i);
  return slots;
}

/// registry/drop
void drop_all(const Turn& turn, Owner owner, Cell cell) {
  for (const PartRef& part : turn.works.registry.held_by(owner)) {
    turn.record_of(turn.works.to_move.emplace_back(turn.transfer(part, Owner{}))).part.at = cell;
    turn.fire("registry/drop"_rule);
  }
}

void pause(const Turn& turn, OperationId id) {
  Task& task = turn.works.tasks[id];
  if (const std::optional<Microseconds> ends = std::exchange(task.ends, std::nullopt)) {
    turn.works.run_ends.erase({*ends, id});
    task.left = *ends - turn.works.now;
  }
}

/// order/destroy-machine
void destroy(const Turn& turn, MachineId machine) {
  Works& works = turn.works;
  if (!std::exchange(works.stations[machine].standing, false)) return;
  for (const SlotId slot : slots_of(works, machine)) {
    const std::optional<OperationId> id = works.slots[slot];
    if (!id) continue;
    Task& task = works.tasks[*id];
    drop_all(turn, Owner{slot}, works.book().machines[machine].at);
    if (task.phase != Phase::awaiting_export) turn.journal.lose(works, slot);
    pause(turn, *id);
    works.queued.erase(*id);
    turn.free_slot(*id);
    const bool is_forgotten = task.phase == Phase::awaiting_delivery &&
                              works.book().rules.repairs.lost_receiver == LostReceiver::waits;
    if (task.phase == Phase::awaiting_export || is_forgotten) continue;
    task.phase = Phase::waiting_for_machine;
    task.awaited = 0;
    task.left = {};
    works.newly_waiting.push_back(*id);
  }
  update_willing(works, machine);
  turn.fire("order/destroy-machine"_rule);
}

/// order/destroy-bot
void destroy(const Turn& turn, BotId id) {
  Works& works = turn.works;
  Hauler& bot = works.haulers[id];
  if (!std::exchange(bot.standing, false)) return;
  const Cell last_place = place_of(works, id);
  works.idle_bots.erase(id);
  if (const std::optional<Haul> haul = std::exchange(bot.haul, std::nullopt)) {
    works.bot_arrivals.erase({haul->arrives, id});
    turn.record_of(haul->part).part.claimed = false;
    if (!haul->loaded) works.to_move.push_back(haul->part);
  }
  drop_all(turn, Owner{id}, last_place);
  bot.at = works.book().bots[id].at;
  turn.fire("order/destroy-bot"_rule);
}

void rebuild(const Turn& turn, MachineId id) {
  if (std::exchange(turn.works.stations[id].standing, true)) return;
  update_willing(turn.works, id);
  turn.fire("order/rebuild"_rule);
}

void rebuild(const Turn& turn, BotId id) {
  if (std::exchange(turn.works.haulers[id].standing, true)) return;
  turn.works.idle_bots.insert(id);
  turn.fire("order/rebuild"_rule);
}

/// order/power
void switch_power(const Turn& turn, MachineId machine, bool on) {
  Works& works = turn.works;
  if (std::exchange(works.stations[machine].powered, on) == on) return;
  for (const SlotId slot : slots_of(works, machine)) {
    const std::optional<OperationId> id = works.slots[slot];
    if (id && on && works.tasks[*id].phase == Phase::queued) works.queued.insert(*id);
    if (!id || works.tasks[*id].phase != Phase::in_progress) continue;
    if (on) {
      resume(turn, *id);
    } else {
      pause(turn, *id);
      turn.journal.begin(works, slot, Activity::unpowered);
    }
  }
  update_willing(works, machine);
  turn.fire("order/power"_rule);
}

}  // namespace

void befall(Works& works, Journal& journal, Verb verb, std::variant<MachineId, BotId> target) {
  const Turn turn{works, journal};
  if (verb == Verb::destroy)
    std::visit([&](auto id) { destroy(turn, id); }, target);
  else if (verb == Verb::rebuild)
    std::visit([&](auto id) { rebuild(turn, id); }, target);
  else
    switch_power(turn, std::get<MachineId>(target), verb == Verb::power_on);
}

}  // namespace floorproof::orders
