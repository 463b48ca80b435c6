// That a machine is not served from a source while one of a higher priority waits for that source.
#include <fmt/format.h>

#include "spec/laws/checks/checks.hpp"
#include "spec/laws/checks/transfers.hpp"

namespace floorproof::laws {
namespace {

/// Whether it demands the kind and has room for one, by every reading.
bool surely_waits(const Interval& interval, const State& state, const Machine& machine,
                  KindId kind) {
  const Config& config = interval.config;
  const MachineState& own = machine_in(state, machine.name);
  if (may_demand(interval, machine, kind) || !own.inbound.empty() ||
      coming_to(state, machine, kind) > Amount{})
    return false;
  const Amount held = amount_in(own.held, kind);
  if (!machine.layout->has_stock()) {
    Amount room;
    for (const RowSpec& row : machine.layout->find(Flow::in, kind)->rows)
      room += share_of(config, machine, Flow::in, row).least;
    return held < room;
  }
  Amount all;
  for (const Lot& lot : own.held) all += lot.amount;
  const Amount in_transit = units(std::ranges::count(state.stacks, machine.name, &StackState::to) +
                                  std::ssize(state.bots));
  const Amount size = stock_size(config, machine);
  return all + in_transit + one_unit <= std::min(size, config.rules.stock_queue) &&
         std::ssize(config.catalogue.kinds) <= config.rules.stock_rows &&
         (!has_list(machine) ||
          held < stock_share_of(config, interval.built(), machine, kind).least);
}

/// The one machine whose output can have put a new stack where this one is.
const Outlet* only_loader(const Interval& interval, const StackState& stack) {
  const Outlet* found = nullptr;
  for (const auto& [name, outlet] : interval.latest().ways.outlets) {
    const auto* const place = std::get_if<Place>(&outlet.second);
    if (place == nullptr || distance(place->cell, stack.at.cell) > 2) continue;
    if (found != nullptr || *place != stack.at) return nullptr;
    found = &outlet;
  }
  return found;
}

std::int64_t count_bound_for(const State& state, const StackState& like) {
  return std::ranges::count_if(state.stacks, [&](const StackState& stack) {
    return stack.kind == like.kind && stack.to == like.to;
  });
}

void check_new_stack(const Interval& interval, const StackState& stack, Findings& findings) {
  const Machine* const served = interval.built().machine_named(stack.to);
  const Outlet* const outlet = served != nullptr ? only_loader(interval, stack) : nullptr;
  if (outlet == nullptr) return;
  for (const auto& [name, rival] : interval.built().machines) {
    const MachineState& before = machine_in(interval.before, name);
    const MachineState& after = machine_in(interval.after, name);
    if (rival.priority == served->priority || &rival == outlet->first.machine ||
        before.held != after.held || before.consumed != after.consumed ||
        before.run.has_value() != after.run.has_value() ||
        !interval.latest().leads_to(stack.at, rival, stack.kind, Certainty::certain) ||
        may_trade(interval, *outlet->first.machine, rival) ||
        !surely_waits(interval, interval.before, rival, stack.kind) ||
        !surely_waits(interval, interval.after, rival, stack.kind))
      continue;
    findings.require("demand/order"_rule, rival.priority < served->priority, [&, &rival = rival] {
      return Complaint{
          fmt::format("a rail loaded {} for {}, while {} waited for it",
                      interval.config.name_of(stack.kind), quote(served->name), quote(rival.name)),
          "the machine with the higher priority first", stack.at.cell};
    });
  }
}

}  // namespace

void check_demand_order(const Interval& interval, Findings& findings) {
  const Micrometres travel =
      scaled(interval.config.rules.rail_per_second, in_seconds(interval.time));
  if (!interval.is_settled() || interval.slack.frames != 1 || !interval.puts.empty() ||
      !interval.fields.has(Field::held) || travel > interval.config.rules.stack_radius)
    return;
  for (const StackState& stack : interval.after.stacks) {
    const auto is_near = [&](const StackState& other) {
      return other.kind == stack.kind && other.to == stack.to &&
             distance(other.at.cell, stack.at.cell) <= 2;
    };
    if (!stack.to.empty() && std::ranges::none_of(interval.before.stacks, is_near) &&
        count_bound_for(interval.after, stack) > count_bound_for(interval.before, stack))
      check_new_stack(interval, stack, findings);
  }
}

}  // namespace floorproof::laws
