// Readiness, work remaining, dispatch and completion.
#include <algorithm>
#include <utility>

#include "orders/shop/steps.hpp"

namespace floorproof::orders {
namespace {

/// The processes that may have both work and a machine for it. Each stands with its first willing
/// machine, or with one before that in the book.
using Openings = std::set<std::pair<MachineId, SkillId>>;

/// Rule order/place (step, assumed). An order enters the graph at its time. That, like any other
/// event, falls between two processors.
void order_place(const Turn& turn) {
  ShopState& state = turn.state;
  for (const std::vector<OrderId>& arrivals = state.plan->arrivals;
       state.orders_placed < arrivals.size() &&
       state.book().orders[arrivals[state.orders_placed]].placed <= state.now;) {
    const OrderId order = state.new_graphs.emplace_back(arrivals[state.orders_placed++]);
    for (const OperationId id : state.plan->last_first[order])
      if (state.tasks[id].awaited == 0) state.maybe_ready.insert(id);
    turn.fire("order/place"_rule);
  }
}

/// Rule order/choice (definition, assumed). An operation's work remaining is its own time, at a
/// speed of 1, plus the longest path of those that follow it. A machine chooses when it has a free
/// slot, among the operations whose process it has. Machines choose in the book's order, and a tie
/// goes to the earlier operation. Only then are its parts sent for.
std::optional<MachineId> order_choice(const ShopState& state, Openings& openings) {
  // The first machine in the book that could take a waiting operation.
  while (!openings.empty()) {
    const auto [machine, process] = *openings.begin();
    const std::set<MachineId>& willing = state.willing[process];
    const bool is_open = !state.waiting[process].empty() && !willing.empty();
    if (is_open && *willing.begin() == machine) return machine;
    openings.erase(openings.begin());
    if (is_open) openings.emplace(*willing.begin(), process);
  }
  return std::nullopt;
}

/// Rule order/pull (step, stated). A machine pulls its own work, and only while it has power. It
/// takes the waiting operation with most work remaining.
void order_pull(const Turn& turn, MachineId machine) {
  ShopState& state = turn.state;
  std::set<std::pair<Microseconds, OperationId>>* best = nullptr;
  for (const Skill& skill : state.book().machines[machine].skills)
    if (auto& waiting = state.waiting[skill.process];
        !waiting.empty() && (best == nullptr || *waiting.begin() < *best->begin()))
      best = &waiting;
  const OperationId id = best->extract(best->begin()).value().second;

  std::set<SlotId>& free_slots = state.machines[machine].free_slots;
  Task& task = state.tasks[id];
  task.slot = free_slots.extract(free_slots.begin()).value();
  state.slots[*task.slot] = id;
  update_willing(state, machine);
  task.awaited = task.inputs.size();
  task.phase = task.inputs.empty() ? Phase::queued : Phase::awaiting_delivery;
  if (task.phase == Phase::queued) state.queued.insert(id);
  state.to_move.insert(state.to_move.end(), task.inputs.begin(), task.inputs.end());
  turn.journal.begin(state, *task.slot, Activity::waiting);
  turn.fire("order/pull"_rule);
}

/// Rule order/start (step, assumed). A queued operation starts if its machine has power. It takes
/// its time divided by the machine's speed, to the nearest microsecond, unless the machine has a
/// time of its own for the process. Slots work side by side.
void order_start(const Turn& turn, OperationId id) {
  Task& task = turn.state.tasks[id];
  const Operation& operation = turn.state.book().operations[id];
  const Machine& machine =
      turn.state.book().machines[turn.state.plan->machine_of[task.slot.value()]];
  for (const PartRef& input : task.inputs) turn.record_of(input);
  task.phase = Phase::in_progress;
  const Skill& skill = *std::ranges::find(machine.skills, operation.process, &Skill::process);
  task.left = skill.time.value_or(time_at(operation.time, skill.speed));
  resume(turn, id);
  turn.fire("order/start"_rule);
}

/// Rule order/finish (step, stated). When its work is done, an operation registers its outputs as
/// parts, and awaits their export.
void order_finish(const Turn& turn, OperationId id) {
  ShopState& state = turn.state;
  Task& task = state.tasks[id];
  for (const PartRef& input : task.inputs) {
    turn.record_of(input);
    state.registry.registry_consume(input.handle);
    turn.fire("registry/consume"_rule);
  }
  const auto make = [&](std::optional<OperationId> consumer) {
    ++task.awaited;
    turn.fire("registry/create"_rule);
    return state.to_move.emplace_back(state.registry.registry_create(
        {.maker = id, .consumer = consumer}, Owner{task.slot.value()}));
  };
  for (const OperationId later : state.plan->successors[id]) {
    state.tasks[later].inputs.push_back(make(later));
    if (--state.tasks[later].awaited == 0) state.maybe_ready.insert(later);
  }
  if (task.awaited == 0) {
    make(std::nullopt);
    ++state.unfinished;
  }
  task.phase = Phase::awaiting_export;
  task.left = {};
  task.ends.reset();
  turn.journal.begin(state, *task.slot, Activity::exporting);
  turn.fire("order/finish"_rule);
}

}  // namespace

void update_willing(ShopState& state, MachineId id) {
  const MachineState& station = state.machines[id];
  const bool is_willing = station.standing && station.powered && !station.free_slots.empty();
  for (const Skill& skill : state.book().machines[id].skills) {
    if (!is_willing)
      state.willing[skill.process].erase(id);
    else if (state.willing[skill.process].insert(id).second)
      state.changed_processes.insert(skill.process);
  }
}

void resume(const Turn& turn, OperationId id) {
  Task& task = turn.state.tasks[id];
  task.ends = turn.state.now + task.left;
  turn.state.run_ends.emplace(*task.ends, id);
  turn.journal.begin(turn.state, task.slot.value(), Activity::working);
}

/// Rule order/ready (step, assumed). An operation waits for a machine once all that it follows have
/// done their work. It is then given its materials, the first bin's first. Of several, the earlier
/// in the book is given first.
void order_ready(const Turn& turn) {
  ShopState& state = turn.state;
  order_place(turn);
  for (const OperationId id : std::exchange(state.maybe_ready, {})) {
    Task& task = state.tasks[id];
    for (const auto [material, count] : state.book().operations[id].takes)
      for (std::int64_t taken = 0; taken < count; ++taken) {
        turn.record_of(task.inputs.emplace_back(state.spare[material].back())).part.consumer = id;
        state.spare[material].pop_back();
      }
    task.phase = Phase::waiting_for_machine;
    state.newly_waiting.push_back(id);
    turn.fire("order/ready"_rule);
  }
}

/// Rule order/work-remaining (step, stated). Each operation's work remaining is found by walking
/// the graph. It is kept, and worked out again only when the graph changes.
void order_work_remaining(const Turn& turn) {
  ShopState& state = turn.state;
  for (const OrderId order : std::exchange(state.new_graphs, {})) {
    for (const OperationId id : state.plan->last_first[order]) {
      Microseconds longest;
      for (const OperationId later : state.plan->successors[id])
        longest = std::max(longest, state.tasks[later].work_remaining.value());
      state.tasks[id].work_remaining = state.book().operations[id].time + longest;
      ++turn.journal.graph_visits;
    }
    turn.fire("order/work-remaining"_rule);
  }
}

void dispatch(const Turn& turn) {
  ShopState& state = turn.state;
  for (const OperationId id : std::exchange(state.newly_waiting, {})) {
    const SkillId process = state.book().operations[id].process;
    state.waiting[process].emplace(-state.tasks[id].work_remaining.value(), id);
    state.changed_processes.insert(process);
  }
  Openings openings;
  for (const SkillId process : std::exchange(state.changed_processes, {}))
    openings.emplace(MachineId{}, process);
  while (const std::optional<MachineId> machine = order_choice(state, openings))
    order_pull(turn, *machine);
  // One whose machine has no power is listed again when the power comes back.
  for (const OperationId id : std::exchange(state.queued, {}))
    if (state.machines[state.plan->machine_of[state.tasks[id].slot.value()]].powered)
      order_start(turn, id);
}

void complete(const Turn& turn) {
  auto& ends = turn.state.run_ends;
  while (!ends.empty() && ends.begin()->first <= turn.state.now)
    order_finish(turn, ends.extract(ends.begin()).value().second);
}

}  // namespace floorproof::orders
