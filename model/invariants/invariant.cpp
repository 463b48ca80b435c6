// The invariant: what is true of the state between any two processors. The proofs assume it before
// a step and show it after.
#include "model/invariants/check.hpp"
#include "model/invariants/queues.hpp"
#include "reference/carriers/moving_stacks.hpp"

namespace floorproof::invariants {
namespace {

void check_order_of_stacks(CheckContext& checks, const World& world, const Cargo& cargo,
                           const LaneSet& set) {
  for (const Lane& lane : set.lanes) {
    Micrometres ahead = lane.length();
    each_on_lane(world, cargo, lane, [&](ObservedStack seen) {
      const Micrometres offset = seen.stack->offset;
      checks.require("law/spacing"_rule,
                     Micrometres{} <= offset && offset <= cell_length && seen.position <= ahead,
                     entity_of(lane), "a stack is off its tile, or out of order");
      ahead = seen.position;
    });
  }
}

void check_machine(CheckContext& checks, const World& world, MachineId id) {
  const Machine machine = checks.machine(world, id);
  const std::optional<Run>& run = world.read<Runs>()[id];
  checks.require("run/length"_rule,
                 !run || (Microseconds{} < run->left &&
                          run->left <= machine.layout.recipes[run->slot].run_length),
                 id, "its run has no time left, or more than its length");
  if (!machine.layout.has_stock()) return;
  Amount queued = units(std::ssize(machine.buffer.queue));
  for (const Row& row : machine.buffer.rows) {
    queued += row.inbound;
    checks.require("stock/row-free"_rule,
                   row.named == machine.names(row.kind) && row.fluid == machine.is_fluid(row.kind),
                   id, "a row is wrong about its kind");
  }
  if (checks.setup.rules.choices.queue_counts == QueueCounts::coming_too)
    checks.require("stock/queue"_rule, queued <= checks.setup.rules.stock_queue, id,
                   "its queue has no place for all that is coming");
}

/// The part that no other check has.
class InvariantCheck final : public Check {
 public:
  using Check::Check;

  void after_pass(const World& world) override {
    CheckContext& checks = check_context();
    if (!world.read<Sections>().uncut) {
      check_order_of_stacks(checks, world, world.read<BeltCargo>(), world.read<Sections>().belts);
      check_order_of_stacks(checks, world, world.read<RailCargo>(), world.read<Sections>().rails);
    }
    for (const MachineId id : world.read<Bodies>()) check_machine(checks, world, id);
    for (const auto& [id, pile] : world.read<Piles>().all)
      checks.require("law/buffers"_rule, Amount{} < pile.count && pile.reserved <= pile.count, id,
                     "it is empty, or more of it is reserved than it holds");
    for (const auto& [id, bot] : world.read<Bots>().all)
      checks.require("law/rates"_rule, Micrometres{} <= bot.progress && bot.progress < cell_length,
                     id, "it is a whole cell past its last");
  }
};

}  // namespace

CheckPointer check_rest_of_invariant(CheckContext& check_context) {
  return std::make_unique<InvariantCheck>(check_context);
}

void check_invariant(CheckContext& check_context, const World& world) {
  for (const auto make : {check_buffers, check_reservations, check_rest_of_invariant})
    make(check_context)->after_pass(world);
}

}  // namespace floorproof::invariants
