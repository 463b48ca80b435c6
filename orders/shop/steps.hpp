// The chain's processors, the events between two of them, and what they share.
#pragma once

#include "orders/shop/journal.hpp"

namespace floorproof::orders {

/// Applies the events that are due, and runs the next processor. The clock moves by at
/// most `longest_wait`. Returns false if nothing will ever happen again. Throws Breach if a rule
/// meets a stale handle.
bool step(ShopState& state, Journal& journal, std::optional<Microseconds> longest_wait = {});
/// At once. One that is already so changes nothing.
void apply_event(ShopState& state, Journal& journal, Verb verb,
                 std::variant<MachineId, BotId> target);

/// What each processor and each event is given.
struct Turn {
  ShopState& state;
  Journal& journal;

  void fire(RuleId rule) const {
    state.has_changed = true;
    journal.fire(rule);
  }
  /// Throws Breach for a stale handle.
  Registry::Record& record_of(const PartRef& part) const;
  PartRef transfer(const PartRef& part, Owner to) const;
  void free_slot(OperationId id) const;
};

// scheduling.cpp
void order_ready(const Turn& turn);
void order_work_remaining(const Turn& turn);
void dispatch(const Turn& turn);
void complete(const Turn& turn);
/// Lists the machine under each of its processes if it could take an operation, and else not.
void update_willing(ShopState& state, MachineId id);
void resume(const Turn& turn, OperationId id);

// hand_off.cpp
void hand_off(const Turn& turn);
/// Where a bot has come to by now: along x, and then along y.
Cell place_of(const ShopState& state, BotId id);

/// law/parts, law/handles, law/operations and law/pull, between two processors. Throws Breach.
void audit(const ShopState& state);

/// What it lacks, of a standing machine with power for each process that is still needed, and a
/// bot. Nothing if it has them all, and so must finish (law/finish).
std::optional<std::string> missing_means(const ShopState& state);
/// What the first operation that cannot go on is waiting for.
std::string describe_standstill(const ShopState& state);

}  // namespace floorproof::orders
