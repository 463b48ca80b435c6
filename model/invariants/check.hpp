// What the invariant checks share. There is one check for each concern.
#pragma once

#include <stdexcept>

#include "reference/machines/machine.hpp"
#include "reference/mechanics.hpp"
#include "spec/data/schedule.hpp"

namespace floorproof::invariants {

// Every check reads the whole of the reference's state.
using namespace reference;

/// Thrown by a check, which stops the floor where it stands.
class Breach : public std::runtime_error {
 public:
  Breach(RuleId broken, Entity where, const std::string& detail)
      : std::runtime_error{detail}, rule{broken}, entity{where} {}

  RuleId rule;
  Entity entity;
  /// For law/orders.
  std::optional<RacingPair> racing;
  /// If both are of the chain.
  std::array<Order, 2> racing_orders{};
};

/// What every check is told.
struct CheckContext {
  const Setup& setup;
  /// Those of the floor being checked.
  const Mechanics& mechanics;
  /// With the true kernels, so that a planted one cannot vouch for itself.
  Context context{setup, true_mechanics().kernels};
  /// How many things each rule has been checked on.
  std::array<std::int64_t, rule_count> checked{};

  Machine machine(const World& world, MachineId id) const { return machine_of(world, context, id); }
  std::string kind_name(KindId kind) const { return quote(setup.catalogue.kinds[kind].name); }
  void count(RuleId rule, std::int64_t things = 1) { checked[number(rule)] += things; }
  /// One of the laws on a step. They are all counted together.
  void require(RuleId rule, bool holds, Entity entity, const char* otherwise) {
    count("frame/chain"_rule);
    if (!holds) throw Breach{rule, entity, otherwise};
  }
};

class Check : public Observer {
 public:
  explicit Check(CheckContext& check_context) : check_context_{check_context} {}

  /// Checks what must be true between any two atomic steps.
  virtual void check_state(const World&) {}
  /// After each edit, or on a large floor after all that came together.
  virtual void after_edits(const World&) {}
  /// Forgets the past, and goes on from this world, which is between two frames.
  virtual void resume(const World&) {}

 protected:
  CheckContext& check_context() const { return check_context_; }
  const FloorRules& rules() const { return check_context_.setup.rules; }
  const PassBudget& pass_budget() const { return check_context_.context.pass_budget; }

 private:
  CheckContext& check_context_;
};

using CheckPointer = std::unique_ptr<Check>;

CheckPointer check_conservation(CheckContext& check_context);
CheckPointer check_buffers(CheckContext& check_context);
CheckPointer check_room(CheckContext& check_context);
CheckPointer check_trade(CheckContext& check_context);
CheckPointer check_turns(CheckContext& check_context);
CheckPointer check_motion(CheckContext& check_context);
CheckPointer check_stack_places(CheckContext& check_context);
CheckPointer check_flow(CheckContext& check_context);
CheckPointer check_clock(CheckContext& check_context);
CheckPointer check_work(CheckContext& check_context);
CheckPointer check_reservations(CheckContext& check_context);
CheckPointer check_settled(CheckContext& check_context);
CheckPointer check_ground(CheckContext& check_context);
CheckPointer check_steps(CheckContext& check_context);
CheckPointer check_edits(CheckContext& check_context);
CheckPointer check_rest_of_invariant(CheckContext& check_context);
/// One for each proposal that is on.
std::vector<CheckPointer> check_proposals(CheckContext& check_context);

/// Whether the step serves one taker of several that may compete.
constexpr bool goes_by_demand_order(RuleId rule) {
  return rule == "direct/move"_rule || rule == "rail/load"_rule || rule == "bot/dispatch"_rule ||
         rule == "bot/rail-priority"_rule || rule == "pipe/flow"_rule;
}

/// All of it: the buffers, the reservations and the rest.
void check_invariant(CheckContext& check_context, const World& world);

/// The floor must be settled.
void law_shares(CheckContext& check_context, const World& world);

}  // namespace floorproof::invariants
