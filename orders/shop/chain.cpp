// One processor at a time, and the clock.
#include <utility>

#include "orders/shop/steps.hpp"

namespace floorproof::orders {
namespace {

std::optional<Microseconds> next_moment(const ShopState& state) {
  std::optional<Microseconds> next;
  const auto consider = [&](Microseconds time) { next = std::min(next.value_or(time), time); };
  const Book& book = state.book();
  if (!state.run_ends.empty()) consider(state.run_ends.begin()->first);
  if (!state.bot_arrivals.empty()) consider(state.bot_arrivals.begin()->first);
  if (state.orders_placed < book.orders.size())
    consider(book.orders[state.plan->arrivals[state.orders_placed]].placed);
  if (state.events_done < book.events.size() && !state.is_finished())
    consider(book.events[state.events_done].time);
  return next;
}

bool has_event_now(const ShopState& state) {
  const std::vector<Event>& events = state.book().events;
  return state.events_done < events.size() && events[state.events_done].time <= state.now;
}

void apply_next_event(const Turn& turn) {
  const Event& event = turn.state.book().events[turn.state.events_done++];
  apply_event(turn.state, turn.journal, event.verb, event.target);
}

/// Rule order/progress (step, assumed). The clock moves only when a whole turn of the chain has
/// done nothing, and then to the next moment at which something is due. So all that ends at one
/// time is released before any machine chooses. Neither an extra stop of the clock nor the indexes
/// of the records changes a result.
bool order_progress(const Turn& turn, std::optional<Microseconds> longest_wait) {
  ShopState& state = turn.state;
  if (std::exchange(state.has_changed, false)) return true;
  if (has_event_now(state)) return apply_next_event(turn), true;
  std::optional<Microseconds> next = next_moment(state);
  if (!next) return false;
  if (longest_wait) next = std::min(*next, state.now + *longest_wait);
  if (*next > state.now) state.steps_now = -1;
  state.now = *next;
  turn.journal.fire("order/progress"_rule);
  return true;
}

/// Rule order/chain (definition, stated). The processors run in one order, again and again:
/// readiness, work remaining, dispatch, progress, completion, hand-off.
bool order_chain(const Turn& turn, std::optional<Microseconds> longest_wait) {
  // `step` takes these in turn. Only `progress` can find that nothing will ever happen again.
  switch (turn.state.next) {
    case Processor::readiness: order_ready(turn); break;
    case Processor::work_remaining: order_work_remaining(turn); break;
    case Processor::dispatch: dispatch(turn); break;
    case Processor::progress: return order_progress(turn, longest_wait);
    case Processor::completion: complete(turn); break;
    case Processor::hand_off: hand_off(turn); break;
  }
  return true;
}

}  // namespace

Registry::Record& Turn::record_of(const PartRef& part) const {
  Registry::Record* const record = state.registry.resolve(part.handle);
  if (record == nullptr)
    throw Breach{"law/handles"_rule, "the handle to part " + std::to_string(number(part.meant)) +
                                         " is stale, though the part has not been consumed"};
  journal.fire("registry/resolve"_rule);
  return *record;
}

PartRef Turn::transfer(const PartRef& part, Owner to) const {
  record_of(part);
  fire("registry/transfer"_rule);
  return state.registry.registry_transfer(part.handle, to);
}

void Turn::free_slot(OperationId id) const {
  const std::optional<SlotId> slot = std::exchange(state.tasks[id].slot, std::nullopt);
  if (!slot) return;
  journal.begin(state, *slot, Activity::free);
  state.slots[*slot].reset();
  state.machines[state.plan->machine_of[*slot]].free_slots.insert(*slot);
  update_willing(state, state.plan->machine_of[*slot]);
}

bool step(ShopState& state, Journal& journal, std::optional<Microseconds> longest_wait) {
  const Turn turn{state, journal};
  while (has_event_now(state) &&
         state.book().events[state.events_done].after_steps <= state.steps_now)
    apply_next_event(turn);
  if (!order_chain(turn, longest_wait)) return false;
  ++state.steps_now;
  state.next = id_at<Processor>((number(state.next) + 1) % chain_length);
  journal.most_parts =
      std::max(journal.most_parts, state.registry.created - state.registry.consumed);
  return true;
}

}  // namespace floorproof::orders
