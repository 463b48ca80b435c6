// Destroying, rebuilding and switching machines and bots.
#include <utility>

#include "orders/shop/steps.hpp"

namespace floorproof::orders {
namespace {

std::vector<SlotId> slots_of(const ShopState& state, MachineId machine) {
  std::vector<SlotId> slots(state.book().machines[machine].slots);
  for (std::size_t i = 0; i < slots.size(); ++i)
    slots[i] = id_at<SlotId>(number(state.plan->first_slot[machine]) + i);
  return slots;
}

/// registry/drop
void drop_all(const Turn& turn, Owner owner, Cell cell) {
  for (const PartRef& part : turn.state.registry.held_by(owner)) {
    turn.record_of(turn.state.to_move.emplace_back(turn.transfer(part, Owner{}))).part.at = cell;
    turn.fire("registry/drop"_rule);
  }
}

void pause(const Turn& turn, OperationId id) {
  Task& task = turn.state.tasks[id];
  if (const std::optional<Microseconds> ends = std::exchange(task.ends, std::nullopt)) {
    turn.state.run_ends.erase({*ends, id});
    task.left = *ends - turn.state.now;
  }
}

/// order/destroy-machine
void destroy(const Turn& turn, MachineId machine) {
  ShopState& state = turn.state;
  if (!std::exchange(state.machines[machine].standing, false)) return;
  for (const SlotId slot : slots_of(state, machine)) {
    const std::optional<OperationId> id = state.slots[slot];
    if (!id) continue;
    Task& task = state.tasks[*id];
    drop_all(turn, Owner{slot}, state.book().machines[machine].at);
    if (task.phase != Phase::awaiting_export) turn.journal.lose(state, slot);
    pause(turn, *id);
    state.queued.erase(*id);
    turn.free_slot(*id);
    const bool is_forgotten = task.phase == Phase::awaiting_delivery &&
                              state.book().rules.repairs.lost_receiver == LostReceiver::waits;
    if (task.phase == Phase::awaiting_export || is_forgotten) continue;
    task.phase = Phase::waiting_for_machine;
    task.awaited = 0;
    task.left = {};
    state.newly_waiting.push_back(*id);
  }
  update_willing(state, machine);
  turn.fire("order/destroy-machine"_rule);
}

/// order/destroy-bot
void destroy(const Turn& turn, BotId id) {
  ShopState& state = turn.state;
  BotState& bot = state.bots[id];
  if (!std::exchange(bot.standing, false)) return;
  const Cell last_place = place_of(state, id);
  state.idle_bots.erase(id);
  if (const std::optional<BotJob> job = std::exchange(bot.job, std::nullopt)) {
    state.bot_arrivals.erase({job->arrives, id});
    turn.record_of(job->part).part.claimed = false;
    if (!job->loaded) state.to_move.push_back(job->part);
  }
  drop_all(turn, Owner{id}, last_place);
  bot.at = state.book().bots[id].at;
  turn.fire("order/destroy-bot"_rule);
}

void rebuild(const Turn& turn, MachineId id) {
  if (std::exchange(turn.state.machines[id].standing, true)) return;
  update_willing(turn.state, id);
  turn.fire("order/rebuild"_rule);
}

void rebuild(const Turn& turn, BotId id) {
  if (std::exchange(turn.state.bots[id].standing, true)) return;
  turn.state.idle_bots.insert(id);
  turn.fire("order/rebuild"_rule);
}

/// order/power
void switch_power(const Turn& turn, MachineId machine, bool on) {
  ShopState& state = turn.state;
  if (std::exchange(state.machines[machine].powered, on) == on) return;
  for (const SlotId slot : slots_of(state, machine)) {
    const std::optional<OperationId> id = state.slots[slot];
    if (id && on && state.tasks[*id].phase == Phase::queued) state.queued.insert(*id);
    if (!id || state.tasks[*id].phase != Phase::in_progress) continue;
    if (on) {
      resume(turn, *id);
    } else {
      pause(turn, *id);
      turn.journal.begin(state, slot, Activity::unpowered);
    }
  }
  update_willing(state, machine);
  turn.fire("order/power"_rule);
}

}  // namespace

void befall(ShopState& state, Journal& journal, Verb verb, std::variant<MachineId, BotId> target) {
  const Turn turn{state, journal};
  if (verb == Verb::destroy)
    std::visit([&](auto id) { destroy(turn, id); }, target);
  else if (verb == Verb::rebuild)
    std::visit([&](auto id) { rebuild(turn, id); }, target);
  else
    switch_power(turn, std::get<MachineId>(target), verb == Verb::power_on);
}

}  // namespace floorproof::orders
