#include "orders/shop/shop_state.hpp"

#include <algorithm>

#include "orders/shop/steps.hpp"

namespace floorproof::orders {

Plan::Plan(Book valid_book)
    : book{std::move(valid_book)}, successors{successors_in(book)}, last_first(book.orders.size()) {
  const std::vector<OperationId> order = in_working_order(book, successors);
  for (auto id = order.rbegin(); id != order.rend(); ++id)
    last_first[book.operations[*id].order].push_back(*id);
  for (const OrderId id : book.orders.ids()) arrivals.push_back(id);
  std::ranges::stable_sort(arrivals, {}, [&](OrderId id) { return book.orders[id].placed; });
  for (const BinId id : book.bins.ids())
    bins.add(book.bins[id].at, static_cast<std::int64_t>(id), id);
  for (const MachineId id : book.machines.ids()) {
    first_slot.push_back(id_at<SlotId>(machine_of.size()));
    machine_of.insert(machine_of.end(), book.machines[id].slots, id);
  }
}

ShopState::ShopState(std::shared_ptr<const Plan> shared_plan)
    : plan{std::move(shared_plan)},
      unfinished{book().operations.size()},
      machines(book().machines.size()),
      slots(plan->machine_of.size()),
      registry{.repairs = book().rules.repairs},
      spare(book().materials.size()),
      waiting(book().processes.size()),
      willing(book().processes.size()) {
  for (const Operation& operation : book().operations)
    tasks.push_back({.awaited = operation.after.size()});
  for (const SlotId slot : slots.ids()) machines[plan->machine_of[slot]].free_slots.insert(slot);
  for (const MachineId id : machines.ids()) {
    machines[id].powered = book().machines[id].powered;
    update_willing(*this, id);
  }
  for (const Bot& bot : book().bots) add_idle(bots.add({.at = bot.at}));
  for (const BinId bin : book().bins.ids())
    for (const auto [material, count] : book().bins[bin].stock)
      for (std::int64_t made = 0; made < count; ++made)
        spare[material].push_back(registry.registry_create({}, Owner{bin}));
  for (std::vector<PartRef>& parts : spare) std::ranges::reverse(parts);
}

}  // namespace floorproof::orders
