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

/// Rule registry/drop (step, stated). A part whose owner is destroyed is transferred to the floor,
/// where the owner was.
void registry_drop(const Turn& turn, Owner owner, Cell cell) {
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

/// Rule order/destroy-machine (step, stated). A destroyed machine drops its parts. What was queued
/// or in progress waits for a machine again, and its progress is lost. A sender stays as it is.
void order_destroy_machine(const Turn& turn, MachineId machine) {
  ShopState& state = turn.state;
  if (!std::exchange(state.machines[machine].standing, false)) return;
  for (const SlotId slot : slots_of(state, machine)) {
    const std::optional<OperationId> id = state.slots[slot];
    if (!id) continue;
    Task& task = state.tasks[*id];
    registry_drop(turn, Owner{slot}, state.book().machines[machine].at);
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

/// Rule order/destroy-bot (step, stated). A destroyed bot drops its part where it last was, and its
/// job ends. No operation changes state.
void order_destroy_bot(const Turn& turn, BotId id) {
  ShopState& state = turn.state;
  BotState& bot = state.bots[id];
  if (!std::exchange(bot.standing, false)) return;
  const Cell last_place = place_of(state, id);
  state.remove_idle(id);
  if (const std::optional<BotJob> job = std::exchange(bot.job, std::nullopt)) {
    state.bot_arrivals.erase({job->arrives, id});
    turn.record_of(job->part).part.claimed = false;
    if (!job->loaded) state.to_move.push_back(job->part);
  }
  registry_drop(turn, Owner{id}, last_place);
  bot.at = state.book().bots[id].at;
  turn.fire("order/destroy-bot"_rule);
}

/// Rule order/rebuild (step, assumed). A machine or a bot that is rebuilt is empty, and stands
/// where the book first put it. A receiver does not wait for its own machine to be rebuilt: it goes
/// back to waiting for any machine, unless `lost_receiver` is `waits`.
void order_rebuild(const Turn& turn, std::variant<MachineId, BotId> target) {
  if (const auto* const machine = std::get_if<MachineId>(&target)) {
    if (std::exchange(turn.state.machines[*machine].standing, true)) return;
    update_willing(turn.state, *machine);
  } else {
    if (std::exchange(turn.state.bots[std::get<BotId>(target)].standing, true)) return;
    turn.state.add_idle(std::get<BotId>(target));
  }
  turn.fire("order/rebuild"_rule);
}

/// Rule order/power (step, assumed). A machine with no power starts nothing, and its work waits
/// where it is. Bots still come to it.
void order_power(const Turn& turn, MachineId machine, Verb verb) {
  const bool on = verb == Verb::power_on;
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

void apply_event(ShopState& state, Journal& journal, Verb verb,
                 std::variant<MachineId, BotId> target) {
  const Turn turn{state, journal};
  if (verb == Verb::rebuild)
    order_rebuild(turn, target);
  else if (verb != Verb::destroy)
    order_power(turn, std::get<MachineId>(target), verb);
  else if (const auto* const machine = std::get_if<MachineId>(&target))
    order_destroy_machine(turn, *machine);
  else
    order_destroy_bot(turn, std::get<BotId>(target));
}

}  // namespace floorproof::orders
