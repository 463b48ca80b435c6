// Readiness, work remaining, dispatch and completion.
#include <algorithm>
#include <utility>

#include "reference/orders/steps.hpp"

namespace floorproof::orders {
namespace {

void place_orders(const Turn& turn) {
  Works& works = turn.works;
  for (const std::vector<OrderId>& arrivals = works.plan->arrivals;
       works.orders_placed < arrivals.size() &&
       works.book().orders[arrivals[works.orders_placed]].placed <= works.now;) {
    const OrderId order = works.new_graphs.emplace_back(arrivals[works.orders_placed++]);
    for (const OperationId id : works.plan->last_first[order])
      if (works.tasks[id].awaited == 0) works.maybe_ready.insert(id);
    turn.fire("order/place"_rule);
  }
}

/// The first machine in the book that could take a waiting operation.
std::optional<MachineId> next_puller(Works& works) {
  std::erase_if(works.stirred, [&](SkillId process) {
    return works.waiting[process].empty() || works.willing[process].empty();
  });
  std::optional<MachineId> first;
  for (const SkillId process : works.stirred)
    first =
        std::min(first.value_or(*works.willing[process].begin()), *works.willing[process].begin());
  return first;
}

/// order/pull and order/choice
void pull(const Turn& turn, MachineId machine) {
  Works& works = turn.works;
  std::set<std::pair<Microseconds, OperationId>>* best = nullptr;
  for (const Skill& skill : works.book().machines[machine].skills)
    if (auto& waiting = works.waiting[skill.process];
        !waiting.empty() && (best == nullptr || *waiting.begin() < *best->begin()))
      best = &waiting;
  const OperationId id = best->extract(best->begin()).value().second;

  std::set<SlotId>& free_slots = works.stations[machine].free_slots;
  Task& task = works.tasks[id];
  task.slot = free_slots.extract(free_slots.begin()).value();
  works.slots[*task.slot] = id;
  update_willing(works, machine);
  task.awaited = task.inputs.size();
  task.phase = task.inputs.empty() ? Phase::queued : Phase::awaiting_delivery;
  if (task.phase == Phase::queued) works.queued.insert(id);
  works.to_move.insert(works.to_move.end(), task.inputs.begin(), task.inputs.end());
  turn.journal.begin(works, *task.slot, Activity::waiting);
  turn.fire("order/pull"_rule);
}

/// order/start
void start(const Turn& turn, OperationId id) {
  Task& task = turn.works.tasks[id];
  const Operation& operation = turn.works.book().operations[id];
  const Machine& machine =
      turn.works.book().machines[turn.works.plan->machine_of[task.slot.value()]];
  for (const PartRef& input : task.inputs) turn.record_of(input);
  task.phase = Phase::in_progress;
  task.left = time_at(operation.time,
                      std::ranges::find(machine.skills, operation.process, &Skill::process)->speed);
  resume(turn, id);
  turn.fire("order/start"_rule);
}

/// order/finish
void finish(const Turn& turn, OperationId id) {
  Works& works = turn.works;
  Task& task = works.tasks[id];
  for (const PartRef& input : task.inputs) {
    turn.record_of(input);
    works.registry.consume(input.handle);
    turn.fire("registry/consume"_rule);
  }
  const auto make = [&](std::optional<OperationId> consumer) {
    ++task.awaited;
    turn.fire("registry/create"_rule);
    return works.to_move.emplace_back(
        works.registry.create({.maker = id, .consumer = consumer}, Owner{task.slot.value()}));
  };
  for (const OperationId later : works.plan->successors[id]) {
    works.tasks[later].inputs.push_back(make(later));
    if (--works.tasks[later].awaited == 0) works.maybe_ready.insert(later);
  }
  if (task.awaited == 0) {
    make(std::nullopt);
    ++works.unfinished;
  }
  task.phase = Phase::awaiting_export;
  task.left = {};
  task.ends.reset();
  turn.journal.begin(works, *task.slot, Activity::exporting);
  turn.fire("order/finish"_rule);
}

}  // namespace

void update_willing(Works& works, MachineId id) {
  const Station& station = works.stations[id];
  const bool is_willing = station.standing && station.powered && !station.free_slots.empty();
  for (const Skill& skill : works.book().machines[id].skills) {
    if (!is_willing)
      works.willing[skill.process].erase(id);
    else if (works.willing[skill.process].insert(id).second)
      works.stirred.insert(skill.process);
  }
}

void resume(const Turn& turn, OperationId id) {
  Task& task = turn.works.tasks[id];
  task.ends = turn.works.now + task.left;
  turn.works.run_ends.emplace(*task.ends, id);
  turn.journal.begin(turn.works, task.slot.value(), Activity::working);
}

/// order/ready
void find_ready(const Turn& turn) {
  Works& works = turn.works;
  place_orders(turn);
  for (const OperationId id : std::exchange(works.maybe_ready, {})) {
    Task& task = works.tasks[id];
    for (const auto [material, count] : works.book().operations[id].takes)
      for (std::int64_t taken = 0; taken < count; ++taken) {
        turn.record_of(task.inputs.emplace_back(works.spare[material].back())).part.consumer = id;
        works.spare[material].pop_back();
      }
    task.phase = Phase::waiting_for_machine;
    works.newly_waiting.push_back(id);
    turn.fire("order/ready"_rule);
  }
}

/// order/work-remaining
void walk_graphs(const Turn& turn) {
  Works& works = turn.works;
  for (const OrderId order : std::exchange(works.new_graphs, {})) {
    for (const OperationId id : works.plan->last_first[order]) {
      Microseconds longest;
      for (const OperationId later : works.plan->successors[id])
        longest = std::max(longest, works.tasks[later].work_remaining.value());
      works.tasks[id].work_remaining = works.book().operations[id].time + longest;
      ++turn.journal.graph_visits;
    }
    turn.fire("order/work-remaining"_rule);
  }
}

void dispatch(const Turn& turn) {
  Works& works = turn.works;
  for (const OperationId id : std::exchange(works.newly_waiting, {})) {
    const SkillId process = works.book().operations[id].process;
    works.waiting[process].emplace(-works.tasks[id].work_remaining.value(), id);
    works.stirred.insert(process);
  }
  while (const std::optional<MachineId> machine = next_puller(works)) pull(turn, *machine);
  // One whose machine has no power is listed again when the power comes back.
  for (const OperationId id : std::exchange(works.queued, {}))
    if (works.stations[works.plan->machine_of[works.tasks[id].slot.value()]].powered)
      start(turn, id);
}

void complete(const Turn& turn) {
  auto& ends = turn.works.run_ends;
  while (!ends.empty() && ends.begin()->first <= turn.works.now)
    finish(turn, ends.extract(ends.begin()).value().second);
}

}  // namespace floorproof::orders
