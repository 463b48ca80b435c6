#include "orders/shop/steps.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace floorproof::orders {
namespace {

std::string quoted_name(const ShopState& state, OperationId id) {
  return quote(full_name(state.book(), id));
}

bool has_done_its_work(const Task& task) { return task.phase >= Phase::awaiting_export; }

bool exists(const ShopState& state, Owner owner) {
  switch (owner.sort) {
    case OwnerSort::slot: return state.slots[SlotId{owner.place}].has_value();
    case OwnerSort::bot: return state.bots[BotId{owner.place}].job.has_value();
    default: return true;
  }
}

/// What the book says there should be, by how far its operations have come.
std::int64_t parts_due(const ShopState& state) {
  std::int64_t parts = 0;
  for (const Bin& bin : state.book().bins)
    for (const Materials& stock : bin.stock) parts += stock.count;
  for (const OperationId id : state.tasks.ids()) {
    if (!has_done_its_work(state.tasks[id])) continue;
    const Operation& operation = state.book().operations[id];
    parts += std::max<std::int64_t>(std::ssize(state.plan->successors[id]), 1) -
             std::ssize(operation.after);
    for (const Materials& taken : operation.takes) parts -= taken.count;
  }
  return parts;
}

/// Rule law/parts (law, stated). Each live part is listed once, by the owner that its record names,
/// and that owner exists.
void law_parts(const ShopState& state) {
  const Registry& registry = state.registry;
  std::int64_t listed = 0;
  for (const auto& [key, holding] : registry.holdings)
    for (const auto& [serial, handle] : holding) {
      const Registry::Record* const record = registry.resolve(handle);
      if (record == nullptr || record->part.serial != serial ||
          kernel::times_listed(record->life, key) != 1)
        throw Breach{"law/parts"_rule,
                     fmt::format("part {} is listed by an owner that its record does not name",
                                 number(serial))};
      if (!exists(state, Owner::of_key(key)))
        throw Breach{
            "law/parts"_rule,
            fmt::format("part {} is orphaned in an empty slot or an idle bot", number(serial))};
      ++listed;
    }
  const std::int64_t live = std::ranges::count_if(
      registry.records,
      [](const Registry::Record& record) { return kernel::is_live(record.life); });
  if (const std::int64_t due = parts_due(state); live != listed || live != due)
    throw Breach{"law/parts"_rule,
                 fmt::format("there should be {} parts; {} have a record, and {} an owner", due,
                             live, listed)};
}

/// Rule law/handles (law, stated). The handle of a live part finds that part and no other. A handle
/// to a part that is gone finds nothing.
void law_handles(const ShopState& state, OperationId id) {
  const Task& task = state.tasks[id];
  for (const PartRef& input : task.inputs) {
    const Registry::Record* const record = state.registry.resolve(input.handle);
    const auto breach = [&](const std::string& fault) {
      return Breach{"law/handles"_rule,
                    fmt::format("the handle that {} has to part {} {}", quoted_name(state, id),
                                number(input.meant), fault)};
    };
    if (record != nullptr && (has_done_its_work(task) || record->part.serial != input.meant))
      throw breach(
          fmt::format("has come back to life, and finds part {}", number(record->part.serial)));
    if (record == nullptr && !has_done_its_work(task))
      throw breach("is stale, though the part has not been consumed");
  }
}

/// Rule law/operations (law, assumed). No operation is ready before those that it follows are done,
/// or works without its slot, its parts and power. A slot has at most one.
std::string_view law_operations(const ShopState& state, OperationId id) {
  const Task& task = state.tasks[id];
  const auto is_done = [&](OperationId earlier) { return has_done_its_work(state.tasks[earlier]); };
  if (task.phase > Phase::waiting_for_parts &&
      !std::ranges::all_of(state.book().operations[id].after, is_done))
    return "before an operation that it follows is done";
  if (task.slot && (task.phase < Phase::awaiting_delivery || task.phase == Phase::complete))
    return "and holds a slot";
  if (task.slot && (state.slots[*task.slot] != id ||
                    !state.machines[state.plan->machine_of[*task.slot]].standing))
    return "in a slot that is another's, or is gone";
  if (task.phase != Phase::queued && task.phase != Phase::in_progress) return "";
  if (!task.slot) return "with no slot";
  const auto is_there = [&](const PartRef& input) {
    return owner_of(*state.registry.resolve(input.handle)) == Owner{*task.slot};
  };
  if (!std::ranges::all_of(task.inputs, is_there)) return "without all its parts";
  const bool runs = task.phase == Phase::in_progress &&
                    state.machines[state.plan->machine_of[*task.slot]].powered;
  return runs == task.ends.has_value() ? "" : "and its clock does not follow its power";
}

/// For each process, a machine that stands, has power and suits.
Column<SkillId, std::optional<MachineId>> machines_for(const ShopState& state,
                                                       std::predicate<MachineId> auto suits) {
  Column<SkillId, std::optional<MachineId>> machines(state.book().processes.size());
  for (const MachineId id : state.machines.ids())
    if (state.machines[id].standing && state.machines[id].powered && suits(id))
      for (const Skill& skill : state.book().machines[id].skills) machines[skill.process] = id;
  return machines;
}

/// Rule law/pull (law, assumed). When the clock moves, no machine with power has a free slot while
/// an operation of one of its processes waits.
void law_pull(const ShopState& state) {
  std::set<MachineId> have_room;
  for (const SlotId slot : state.slots.ids())
    if (!state.slots[slot]) have_room.insert(state.plan->machine_of[slot]);
  const auto idle = machines_for(state, [&](MachineId id) { return have_room.contains(id); });
  for (const OperationId id : state.tasks.ids())
    if (const auto machine = idle[state.book().operations[id].process];
        machine && state.tasks[id].phase == Phase::waiting_for_machine)
      throw Breach{"law/pull"_rule, quoted_name(state, id) + " waits while " +
                                        quote(state.book().machines[*machine].name) +
                                        " has a free slot"};
}

}  // namespace

void audit(const ShopState& state) {
  law_parts(state);
  for (const OperationId id : state.tasks.ids()) {
    law_handles(state, id);
    if (const std::string_view fault = law_operations(state, id); !fault.empty())
      throw Breach{"law/operations"_rule, fmt::format("{} is {} {}", quoted_name(state, id),
                                                      word(state.tasks[id].phase), fault)};
  }
  for (const SlotId slot : state.slots.ids())
    if (state.slots[slot] && state.tasks[*state.slots[slot]].slot != slot)
      throw Breach{"law/operations"_rule, quoted_name(state, *state.slots[slot]) +
                                              " has left a slot that is still kept for it"};
  if (state.next == Processor::progress && !state.has_changed) law_pull(state);
}

std::optional<std::string> missing_means(const ShopState& state) {
  if (!state.bots.empty() && std::ranges::none_of(state.bots, &BotState::standing))
    return "no bot is left";
  const auto able = machines_for(state, [](MachineId) { return true; });
  for (const OperationId id : state.tasks.ids()) {
    const Task& task = state.tasks[id];
    const SkillId process = state.book().operations[id].process;
    if (has_done_its_work(task)) continue;
    if (task.slot && !state.machines[state.plan->machine_of[*task.slot]].powered)
      return quote(state.book().machines[state.plan->machine_of[*task.slot]].name) +
             " has no power";
    if (!able[process])
      return "no machine with power is left for " + quote(state.book().processes[process].name);
  }
  return std::nullopt;
}

std::string describe_standstill(const ShopState& state) {
  // One that only waits for earlier ones is not the cause.
  std::string text;
  std::size_t named = 0;
  for (const OperationId id : state.tasks.ids())
    if (const Phase phase = state.tasks[id].phase;
        phase != Phase::complete && phase != Phase::waiting_for_parts && named++ < 3)
      text += fmt::format("{}{} is {} for ever", text.empty() ? "" : "; ", quoted_name(state, id),
                          word(phase));
  return text.empty() ? "a product never comes to its bin" : text;
}

}  // namespace floorproof::orders
