
#include <fmt/format.h>

#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {
namespace {

/// With every stack and bot that does not say where it is going, or has not picked up yet.
Amount most_coming(const State& state, const Machine& machine, KindId kind) {
  const auto may_come = [&](const std::string& to) { return to.empty() || to == machine.name; };
  return units(std::ranges::count_if(state.stacks,
                                     [&](const StackState& stack) {
                                       return stack.on == Bearer::rail && stack.kind == kind &&
                                              may_come(stack.to);
                                     }) +
               std::ranges::count_if(state.bots, [&](const BotState& bot) {
                 return bot.cargo.value_or(kind) == kind && may_come(bot.to);
               }));
}

void check_inbound(const Observation& seen, const Machine& machine, KindId kind,
                   Findings& findings) {
  const Amount reserved = amount_in(machine_in(seen.after, machine.name).inbound, kind);
  const Amount least = cargo_bound_for(seen.after, machine, kind);
  const Amount most = most_coming(seen.after, machine, kind);
  findings.require("law/recount"_rule, reserved >= least && reserved <= most, [&] {
    return Complaint{fmt::format("{} has room reserved for {} of {}", quote(machine.name),
                                 text(reserved), seen.config.name_of(kind)),
                     fmt::format("{}: one for each rail stack and bot job that is on its way",
                                 least == most ? text(least) : text(least) + " to " + text(most)),
                     machine.footprint.at};
  });
}

void check_outbound(const Observation& seen, Findings& findings) {
  Amount free_bots =
      units(std::ranges::count(seen.after.bots, std::optional<KindId>{}, &BotState::cargo));
  for (const MachineState& machine : seen.after.machines)
    for (const Lot& lot : machine.outbound) {
      const auto did = [&] {
        return fmt::format("{} has {} of {} reserved for bots", quote(machine.name),
                           text(lot.amount), seen.config.name_of(lot.kind));
      };
      const Amount held = amount_in(machine.held, lot.kind);
      findings.require(
          "law/buffers"_rule, lot.amount <= held || !seen.fields.has(Field::held), [&] {
            return Complaint{did(), "no more than the " + text(held) + " that it holds",
                             machine.at};
          });
      findings.require("law/recount"_rule, lot.amount <= free_bots, [&] {
        return Complaint{did(), "one for each bot that is coming to pick it up", machine.at};
      });
      free_bots -= lot.amount;
    }
}

void check_destination(const Observation& seen, const std::string& to, Cell at,
                       Findings& findings) {
  if (to.empty()) return;
  findings.require("claim/dead-end"_rule, seen.built().machines.contains(to), [&] {
    return Complaint{fmt::format("cargo at {} is still bound for {}", text(at), quote(to)),
                     "a machine that exists, or else the ground", at};
  });
}

}  // namespace

Amount cargo_bound_for(const State& state, const Machine& machine, KindId kind) {
  // A bot's job at a machine that can sweep may be a sweep, which reserves nothing there.
  return units(std::ranges::count_if(state.stacks,
                                     [&](const StackState& stack) {
                                       return stack.kind == kind && stack.to == machine.name;
                                     }) +
               std::ranges::count_if(state.bots, [&](const BotState& bot) {
                 return bot.cargo == kind && bot.to == machine.name && !machine.type->sweeps;
               }));
}

Amount coming_to(const State& state, const Machine& machine, KindId kind) {
  return std::max(amount_in(machine_in(state, machine.name).inbound, kind),
                  cargo_bound_for(state, machine, kind));
}

void check_reservations(const Observation& seen, Findings& findings) {
  std::set<std::pair<std::string, KindId>> claims;
  for (const StackState& stack : seen.after.stacks) {
    check_destination(seen, stack.to, stack.at.cell, findings);
    if (!stack.to.empty()) claims.emplace(stack.to, stack.kind);
  }
  for (const BotState& bot : seen.after.bots) {
    check_destination(seen, bot.to, bot.at, findings);
    if (bot.cargo) claims.emplace(bot.to, *bot.cargo);
  }
  // What a hidden stack or bot has reserved cannot be counted.
  const auto is_rail = [](const Network& network) { return network.carrier == Carrier::rail; };
  if ((!seen.fields.has(Field::bots) && !seen.history.built().bots.empty()) ||
      (!seen.fields.has(Field::stacks) && std::ranges::any_of(seen.latest().networks, is_rail)))
    return;
  check_outbound(seen, findings);
  if (!seen.fields.has(Field::inbound)) return;
  for (const MachineState& machine : seen.after.machines)
    for (const Lot& lot : machine.inbound) claims.emplace(machine.name, lot.kind);
  for (const auto& [name, kind] : claims)
    if (const Machine* const machine = seen.built().machine_named(name))
      check_inbound(seen, *machine, kind, findings);
}

}  // namespace floorproof::laws
