#include "spec/laws/checks/cargo.hpp"

#include <algorithm>

#include "spec/format/node.hpp"
#include "spec/laws/checks/transfers.hpp"

namespace floorproof::laws {

CargoRules::CargoRules(const Interval& interval, KindId kind, Findings& findings)
    : interval_{interval}, kind_{kind}, findings_{findings} {
  for (const State* state : {&interval.before, &interval.after})
    for (const PileState& pile : state->piles)
      if (pile.lot.kind == kind) piles_.push_back(pile.at);
}

bool CargoRules::leads(const StackState& stack, Certainty certainty) const {
  const Machine* const destination = interval_.built().machine_named(stack.to);
  return destination != nullptr &&
         interval_.latest().leads_to(stack.at, *destination, kind_, certainty);
}

Ruling CargoRules::may_become(const StackState& stack, const StackState& later) const {
  if (stack.on != Bearer::rail || !interval_.is_settled() || stack.to.empty()) return {};
  if (later.to == stack.to &&
      (!leads(stack, Certainty::certain) || leads(later, Certainty::possible)))
    return {};
  return Objection{"rail/branch"_rule,
                   "it keeps its destination, " + quote(stack.to) + ", and takes the way there"};
}

Ruling CargoRules::may_enter(const StackState& stack, const MachinePort& port) const {
  if (stack.on != Bearer::rail) return may_pass(interval_, port, kind_);
  // machine/arrival: what was reserved comes in whatever the settings are now.
  if (stack.to == port.machine->name) findings_.exercise("rail/deliver"_rule);
  if (stack.to.empty() || stack.to == port.machine->name || !interval_.is_settled()) return {};
  return Objection{"rail/deliver"_rule, "it enters only its destination, " + quote(stack.to)};
}

Ruling CargoRules::may_fall(const StackState& stack, const Reach& reach) const {
  bool is_cut = interval_.crowded.contains(stack.at);
  if (interval_.has_recent(Edit::Sort::removal))
    for (const Edit& edit : interval_.history.edits())
      for (const Stretch& stretch : reach.stretches)
        is_cut = is_cut || (edit.sort == Edit::Sort::removal &&
                            std::ranges::count(edit.places, stretch.place) > 0);
  // claim/dead-end
  if (is_cut || (stack.on == Bearer::rail && !interval_.is_settled())) return {};
  return Objection{"section/cut"_rule, "only a stack over a tile that is removed is put down"};
}

Ruling CargoRules::may_send(const Machine* giver, const Machine& taker) const {
  return first_of({may_demand(interval_, taker, kind_),
                   giver != nullptr ? may_trade(interval_, *giver, taker) : Ruling{}});
}

Ruling CargoRules::may_load(const Machine& giver, const StackState& later) const {
  const Machine* const taker = interval_.built().machine_named(later.to);
  if (taker == nullptr || !interval_.is_settled()) return {};
  findings_.exercise("rail/load"_rule);
  if (!leads(later, Certainty::possible))
    return Objection{"rail/load"_rule, "a rail loads only for a machine that it reaches"};
  return may_send(&giver, *taker);
}

bool CargoRules::has_old_job(const std::string& bot) const {
  return !interval_.is_settled() || interval_.bots_with_old_jobs.contains(bot);
}

/// A bot may stand beside a cell to use it, and may cut corners.
bool CargoRules::can_get_to(const BotState& bot, Cell cell) const {
  const Micrometres speed = std::max(interval_.config.rules.bot_per_second, centimetres(400));
  const std::int64_t cells = 2 * (scaled(speed, in_seconds(interval_.time)) / cell_length) + 4;
  return distance(bot.at, cell) <= cells;
}

bool CargoRules::can_visit(const BotState* bot, const Machine* machine) const {
  if (bot == nullptr || !interval_.is_settled()) return true;
  if (machine == nullptr)
    return piles_.empty() || !interval_.puts.on_ground.empty() ||
           std::ranges::any_of(piles_, [&](Cell cell) { return can_get_to(*bot, cell); });
  return std::ranges::any_of(machine->type->ports, [&](const Port& port) {
    return port.type == PortType::bot && can_get_to(*bot, machine->footprint.cell_of(port.cell));
  });
}

Ruling CargoRules::may_serve(const Machine& machine) {
  return machine.may_use_bots
             ? Ruling{}
             : Objection{"bot/job"_rule, "bots use only the machines that they are set to serve"};
}

Ruling CargoRules::may_fetch(const Machine* giver, const Machine& taker) const {
  const Ruling demanded = may_send(giver, taker);
  if (giver != nullptr || !demanded || !taker.type->sweeps)
    return first_of({may_serve(taker), demanded});
  if (taker.may_sweep && !taker.is_named(kind_)) return may_serve(taker);
  return Objection{"bot/sweep"_rule, "a machine is swept into only while it is set to sweep"};
}

Ruling CargoRules::may_keep(const Machine& taker) const {
  const auto consumed = [&](const State& state) {
    return amount_in(machine_in(state, taker.name).consumed, kind_);
  };
  if (!taker.type->sweeps || !may_demand(interval_, taker, kind_)) return {};
  findings_.exercise("bot/consume"_rule);
  if (consumed(interval_.after) > consumed(interval_.before) ||
      amount_in(machine_in(interval_.after, taker.name).held, kind_) == Amount{})
    return {};
  return Objection{"bot/consume"_rule, "a swept component is consumed as it arrives"};
}

}  // namespace floorproof::laws
