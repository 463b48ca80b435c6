// One processor at a time, and the clock.
#include <utility>

#include "reference/orders/steps.hpp"

namespace floorproof::orders {
namespace {

std::optional<Microseconds> next_moment(const Works& works) {
  std::optional<Microseconds> next;
  const auto consider = [&](Microseconds time) { next = std::min(next.value_or(time), time); };
  const Book& book = works.book();
  if (!works.run_ends.empty()) consider(works.run_ends.begin()->first);
  if (!works.bot_arrivals.empty()) consider(works.bot_arrivals.begin()->first);
  if (works.orders_placed < book.orders.size())
    consider(book.orders[works.plan->arrivals[works.orders_placed]].placed);
  if (works.events_done < book.events.size() && !works.is_finished())
    consider(book.events[works.events_done].time);
  return next;
}

bool has_event_now(const Works& works) {
  const std::vector<Event>& events = works.book().events;
  return works.events_done < events.size() && events[works.events_done].time <= works.now;
}

void apply_next_event(const Turn& turn) {
  const Event& event = turn.works.book().events[turn.works.events_done++];
  befall(turn.works, turn.journal, event.verb, event.target);
}

/// order/progress: the clock moves only when a whole turn of the chain has done nothing.
bool progress(const Turn& turn, std::optional<Microseconds> longest_wait) {
  Works& works = turn.works;
  if (std::exchange(works.astir, false)) return true;
  if (has_event_now(works)) return apply_next_event(turn), true;
  std::optional<Microseconds> next = next_moment(works);
  if (!next) return false;
  if (longest_wait) next = std::min(*next, works.now + *longest_wait);
  if (*next > works.now) works.steps_now = -1;
  works.now = *next;
  turn.journal.fire("order/progress"_rule);
  return true;
}

}  // namespace

Registry::Record& Turn::record_of(const PartRef& part) const {
  Registry::Record* const record = works.registry.resolve(part.handle);
  if (record == nullptr)
    throw Breach{"law/handles"_rule, "the handle to part " + std::to_string(number(part.meant)) +
                                         " is stale, though the part has not been consumed"};
  journal.fire("registry/resolve"_rule);
  return *record;
}

PartRef Turn::transfer(const PartRef& part, Owner to) const {
  record_of(part);
  fire("registry/transfer"_rule);
  return works.registry.transfer(part.handle, to);
}

void Turn::free_slot(OperationId id) const {
  const std::optional<SlotId> slot = std::exchange(works.tasks[id].slot, std::nullopt);
  if (!slot) return;
  journal.begin(works, *slot, Activity::free);
  works.slots[*slot].reset();
  works.stations[works.plan->machine_of[*slot]].free_slots.insert(*slot);
  update_willing(works, works.plan->machine_of[*slot]);
}

bool step(Works& works, Journal& journal, std::optional<Microseconds> longest_wait) {
  const Turn turn{works, journal};
  while (has_event_now(works) &&
         works.book().events[works.events_done].after_steps <= works.steps_now)
    apply_next_event(turn);
  switch (works.next) {
    case Processor::readiness: find_ready(turn); break;
    case Processor::work_remaining: walk_graphs(turn); break;
    case Processor::dispatch: dispatch(turn); break;
    case Processor::progress:
      if (!progress(turn, longest_wait)) return false;
      break;
    case Processor::completion: complete(turn); break;
    case Processor::hand_off: hand_off(turn); break;
  }
  ++works.steps_now;
  works.next = id_at<Processor>((number(works.next) + 1) % chain_length);
  journal.most_parts =
      std::max(journal.most_parts, works.registry.created - works.registry.consumed);
  return true;
}

}  // namespace floorproof::orders
