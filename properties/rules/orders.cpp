// Orders and the part registry, over generated books.
#include "orders/book/book_file.hpp"
#include "orders/checking/campaign.hpp"
#include "orders/checking/trial.hpp"
#include "orders/shop/steps.hpp"
#include "properties/rules/property.hpp"

namespace floorproof::orders {

// NOLINTNEXTLINE(readability-identifier-naming): RapidCheck prints a failing case through this.
void showValue(const Book& book, std::ostream& out) { out << pretty(to_json(book)); }

namespace {

using properties::for_all;
using Shop = ShopState;

/// A book shrinks by losing its later events and its last operations.
rc::Gen<Book> books() {
  const auto whole =
      rc::gen::map(rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())),
                   [](std::uint32_t index) { return generate_book(1, index, {}); });
  return rc::gen::shrink(whole, [](const Book& book) {
    std::vector<Book> smaller;
    if (!book.events.empty()) smaller.emplace_back(book).events.pop_back();
    if (book.operations.size() > 1 && successors_in(book).back().empty())
      smaller.emplace_back(book).operations.pop_back();
    return rc::seq::fromContainer(std::move(smaller));
  });
}

/// Each step is the events that are due, and one processor.
void across_steps(const std::function<void(const Shop&, const Shop&)>& check) {
  for_all([&] {
    Shop shop{std::make_shared<const Plan>(*books())};
    Journal journal;
    for (Shop before = shop; !shop.is_finished() && step(shop, journal); before = shop)
      check(before, shop);
  });
}

std::vector<OperationId> entering(Phase phase, const Shop& before, const Shop& after) {
  std::vector<OperationId> ids;
  for (const OperationId id : after.tasks.ids())
    if (after.tasks[id].phase == phase && before.tasks[id].phase != phase) ids.push_back(id);
  return ids;
}

MachineId machine_of(const Shop& shop, OperationId id) {
  return shop.plan->machine_of[shop.tasks[id].slot.value()];
}

/// Calls `check` with each record before and after, if it was live before.
void with_records(const Shop& before, const Shop& after, auto check) {
  for (std::size_t i = 0; i < before.registry.records.size(); ++i)
    if (kernel::is_live(before.registry.records[i].life))
      check(before.registry.records[i], after.registry.records[i]);
}

bool is_same_part(const Registry::Record& old, const Registry::Record& now) {
  return kernel::is_live(now.life) && now.part.serial == old.part.serial;
}

void expect_no_book_breaks(RuleId law) {
  for_all([&] {
    const std::optional<fuzz::Failure> failure = check_book(*books());
    HOLDS(!failure || failure->rule != law);
  });
}

PROPERTY(order_graph, an_operation_that_ends_gives_a_part_to_each_that_follows_it) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : entering(Phase::awaiting_export, before, after))
      for (const OperationId later : after.plan->successors[id])
        HOLDS(std::ranges::count(after.tasks[later].inputs, id, [&](const PartRef& part) {
                return after.registry.resolve(part.handle)->part.maker;
              }) == std::ranges::count(after.book().operations[later].after, id));
  });
}

PROPERTY(order_state, it_goes_back_only_to_waiting_for_a_machine_and_only_on_an_event) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : after.tasks.ids())
      if (after.tasks[id].phase < before.tasks[id].phase)
        HOLDS(after.events_done > before.events_done &&
              after.tasks[id].phase >= Phase::waiting_for_machine &&
              before.tasks[id].phase < Phase::awaiting_export);
  });
}

PROPERTY(order_chain, each_step_is_the_next_processor) {
  across_steps([](const Shop& before, const Shop& after) {
    HOLDS(number(after.next) == (number(before.next) + 1) % chain_length);
  });
}

PROPERTY(order_place, no_operation_is_ready_before_its_orders_time) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : entering(Phase::waiting_for_machine, before, after))
      HOLDS(after.book().orders[after.book().operations[id].order].placed <= after.now);
  });
}

PROPERTY(order_ready, it_waits_for_a_machine_only_once_all_before_it_are_done) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : entering(Phase::waiting_for_machine, before, after))
      for (const OperationId earlier : after.book().operations[id].after)
        HOLDS(after.tasks[earlier].phase >= Phase::awaiting_export);
  });
}

PROPERTY(order_work_remaining, it_is_found_once_and_covers_all_that_follows) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : after.tasks.ids()) {
      if (before.tasks[id].work_remaining)
        HOLDS(after.tasks[id].work_remaining == before.tasks[id].work_remaining);
      if (!after.tasks[id].work_remaining) continue;
      for (const OperationId later : after.plan->successors[id])
        HOLDS(*after.tasks[id].work_remaining >=
              after.book().operations[id].time + after.tasks[later].work_remaining.value());
    }
  });
}

PROPERTY(order_pull, a_machine_with_power_takes_the_most_work_remaining) {
  across_steps([](const Shop& before, const Shop& after) {
    if (before.next != Processor::dispatch) return;
    for (const OperationId id : after.tasks.ids()) {
      if (!after.tasks[id].slot || before.tasks[id].slot) continue;
      HOLDS(after.machines[machine_of(after, id)].powered);
      for (const OperationId other : after.tasks.ids())
        if (after.tasks[other].phase == Phase::waiting_for_machine &&
            after.book().operations[other].process == after.book().operations[id].process)
          HOLDS(after.tasks[other].work_remaining <= after.tasks[id].work_remaining);
    }
  });
}

PROPERTY(order_choice, a_machine_takes_only_a_process_that_it_has) {
  across_steps([](const Shop&, const Shop& after) {
    for (const OperationId id : after.tasks.ids())
      if (after.tasks[id].slot)
        HOLDS(std::ranges::count(after.book().machines[machine_of(after, id)].skills,
                                 after.book().operations[id].process, &Skill::process) > 0);
  });
}

PROPERTY(order_start, it_takes_its_time_over_the_machines_speed) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : entering(Phase::in_progress, before, after)) {
      const Operation& operation = after.book().operations[id];
      const Speed speed = std::ranges::find(after.book().machines[machine_of(after, id)].skills,
                                            operation.process, &Skill::process)
                              ->speed;
      const Microseconds taken = after.tasks[id].ends.value() - after.now;
      HOLDS(2 * std::abs(taken.value * speed.value - operation.time.value * million) <=
            speed.value);
    }
  });
}

PROPERTY(order_progress, the_clock_moves_only_forward_at_rest_and_past_no_end) {
  across_steps([](const Shop& before, const Shop& after) {
    if (after.now == before.now) return;
    HOLDS(after.now > before.now && before.next == Processor::progress && !before.has_changed);
    for (const Task& task : after.tasks) HOLDS(task.ends.value_or(after.now) >= after.now);
  });
}

PROPERTY(order_finish, its_outputs_are_in_its_slot) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : entering(Phase::awaiting_export, before, after))
      HOLDS(after.registry.held_by(Owner{after.tasks[id].slot.value()}).size() ==
            std::max<std::size_t>(1, after.plan->successors[id].size()));
  });
}

PROPERTY(order_route, each_product_ends_in_its_orders_bin) {
  across_steps([](const Shop&, const Shop& after) {
    if (!after.is_finished()) return;
    for (const Registry::Record& record : after.registry.records)
      if (kernel::is_live(record.life) && record.part.maker)
        HOLDS(owner_of(record) ==
              Owner{after.book().orders[after.book().operations[*record.part.maker].order].bin});
  });
}

PROPERTY(order_haul, a_bot_owns_a_part_just_while_it_is_loaded) {
  across_steps([](const Shop&, const Shop& after) {
    for (const BotId id : after.bots.ids())
      if (const std::optional<BotJob>& job = after.bots[id].job)
        HOLDS(after.registry.held_by(Owner{id}).size() == (job->loaded ? 1U : 0U));
  });
}

PROPERTY(order_export, a_complete_operation_has_no_slot_and_no_output_left_there) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : entering(Phase::complete, before, after)) {
      HOLDS(!after.tasks[id].slot);
      for (const Registry::Record& record : after.registry.records)
        if (kernel::is_live(record.life) && record.part.maker == id) HOLDS(record.part.exported);
    }
  });
}

PROPERTY(order_deliver, a_queued_operation_has_all_its_parts) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const OperationId id : entering(Phase::queued, before, after))
      for (const PartRef& part : after.tasks[id].inputs)
        HOLDS(owner_of(*after.registry.resolve(part.handle)) ==
              Owner{after.tasks[id].slot.value()});
  });
}

PROPERTY(order_power, work_without_power_has_no_end_in_sight) {
  across_steps([](const Shop&, const Shop& after) {
    for (const OperationId id : after.tasks.ids())
      if (after.tasks[id].slot && !after.machines[machine_of(after, id)].powered)
        HOLDS(!after.tasks[id].ends);
  });
}

PROPERTY(order_destroy_machine, its_slots_hold_no_operation_and_no_part) {
  across_steps([](const Shop&, const Shop& after) {
    for (const SlotId slot : after.slots.ids())
      if (!after.machines[after.plan->machine_of[slot]].standing)
        HOLDS(!after.slots[slot] && after.registry.held_by(Owner{slot}).empty());
  });
}

PROPERTY(order_destroy_bot, it_has_no_job_and_no_part) {
  across_steps([](const Shop&, const Shop& after) {
    for (const BotId id : after.bots.ids())
      if (!after.bots[id].standing)
        HOLDS(!after.bots[id].job && after.registry.held_by(Owner{id}).empty());
  });
}

PROPERTY(order_rebuild, a_bot_comes_back_empty_where_the_book_put_it) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const BotId id : after.bots.ids())
      if (after.bots[id].standing && !before.bots[id].standing)
        HOLDS(after.bots[id].at == after.book().bots[id].at &&
              after.registry.held_by(Owner{id}).empty());
  });
}

PROPERTY(registry_create, a_record_never_goes_back_a_generation) {
  across_steps([](const Shop& before, const Shop& after) {
    for (std::size_t i = 0; i < before.registry.records.size(); ++i)
      if (after.registry.records[i].part.serial != before.registry.records[i].part.serial)
        HOLDS(after.registry.records[i].life.generation >=
                  before.registry.records[i].life.generation &&
              after.registry.records[i].life.generation > 0);
  });
}

PROPERTY(registry_resolve, an_old_handle_finds_its_own_part_or_nothing) {
  across_steps([](const Shop& before, const Shop& after) {
    for (const Task& task : before.tasks)
      for (const PartRef& part : task.inputs) {
        const Registry::Record* const record = after.registry.resolve(part.handle);
        HOLDS(record == nullptr || record->part.serial == part.meant);
      }
  });
}

PROPERTY(registry_transfer, the_new_owner_lists_the_part_and_the_old_one_does_not) {
  across_steps([](const Shop& before, const Shop& after) {
    with_records(before, after, [&](const Registry::Record& old, const Registry::Record& now) {
      const auto listed = [&](Owner owner) {
        return std::ranges::count(after.registry.held_by(owner), old.part.serial, &PartRef::meant);
      };
      if (is_same_part(old, now) && owner_of(now) != owner_of(old))
        HOLDS(listed(owner_of(now)) == 1 && listed(owner_of(old)) == 0);
    });
  });
}

PROPERTY(registry_consume, a_generation_advances_just_when_its_part_goes) {
  across_steps([](const Shop& before, const Shop& after) {
    with_records(before, after, [](const Registry::Record& old, const Registry::Record& now) {
      HOLDS((now.life.generation > old.life.generation) == !is_same_part(old, now));
    });
  });
}

PROPERTY(registry_drop, a_part_falls_only_from_a_slot_or_a_bot_on_an_event) {
  across_steps([](const Shop& before, const Shop& after) {
    with_records(before, after, [&](const Registry::Record& old, const Registry::Record& now) {
      if (is_same_part(old, now) && owner_of(now) == Owner{} && owner_of(old) != Owner{})
        HOLDS(owner_of(old).sort != OwnerSort::bin && after.events_done > before.events_done);
    });
  });
}

PROPERTY(registry_recover, nothing_is_left_on_the_floor_at_the_end) {
  bool dropped = false;
  across_steps([&](const Shop& before, const Shop& after) {
    if (before.now == Microseconds{} && before.steps_now == 0) dropped = false;
    dropped = dropped || !after.registry.held_by(Owner{}).empty();
    if (dropped && after.is_finished()) HOLDS(after.registry.held_by(Owner{}).empty());
  });
}

PROPERTY(law_parts, no_book_breaks_it) { expect_no_book_breaks("law/parts"_rule); }

PROPERTY(law_handles, no_book_breaks_it) { expect_no_book_breaks("law/handles"_rule); }

PROPERTY(law_operations, no_book_breaks_it) { expect_no_book_breaks("law/operations"_rule); }

PROPERTY(law_pull, no_book_breaks_it) { expect_no_book_breaks("law/pull"_rule); }

PROPERTY(law_finish, no_book_breaks_it) { expect_no_book_breaks("law/finish"_rule); }

PROPERTY(law_repeatable, no_book_breaks_it) { expect_no_book_breaks("law/repeatable"_rule); }

}  // namespace
}  // namespace floorproof::orders
