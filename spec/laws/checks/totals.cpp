// That an engine's totals, if it keeps any, are those of its floor.
#include <fmt/format.h>

#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {
namespace {

KindTotals counted_in(const State& state, KindId kind) {
  KindTotals counted;
  for (const MachineState& machine : state.machines)
    counted[Total::held] += amount_in(machine.held, kind);
  for (const PileState& pile : state.piles)
    if (pile.lot.kind == kind) counted[Total::piled] += pile.lot.amount;
  counted[Total::carried] =
      units(std::ranges::count(state.stacks, kind, &StackState::kind) +
            std::ranges::count(state.bots, std::optional{kind}, &BotState::cargo));
  return counted;
}

Amount gain(const Interval& interval, KindId kind, Total total) {
  const auto bounded = [&](const State& state) { return scaled(state.totals[kind][total], 1); };
  return bounded(interval.after) - bounded(interval.before);
}

void check_counts(const Interval& interval, KindId kind, Findings& findings) {
  const KindTotals counted = counted_in(interval.after, kind);
  const bool sees_bots = interval.fields.has(Field::bots) || interval.history.built().bots.empty();
  for (const auto& [total, field] : {std::pair{Total::held, Field::held},
                                     {Total::piled, Field::piles},
                                     {Total::carried, Field::stacks}}) {
    if (!interval.fields.covers({field, field_of(total)}) || !sees_bots) continue;
    const Amount said = interval.after.totals[kind][total];
    const Amount found = counted[total];
    const Amount slack = interval.amount_slack(kind, found) * std::ssize(interval.after.machines);
    if (said < found - slack || said > found + slack)
      findings.breach("law/conservation"_rule,
                      {fmt::format("its total `{}` of {} is {}", word(total),
                                   interval.config.name_of(kind), text(said)),
                       text(found) + ", which is what the floor has"});
  }
}

void check_supplied(const Interval& interval, KindId kind, Findings& findings) {
  if (gain(interval, kind, Total::supplied) > interval.amount_slack(kind, {}) &&
      !interval.built().supply.contains(kind))
    findings.breach("supply/stock"_rule, {"the floor supplied " + interval.config.name_of(kind),
                                          "only kinds that have a rate"});
}

}  // namespace

void check_totals(const Interval& interval, Findings& findings) {
  if (!interval.is_settled()) return;
  for (const KindId kind : interval.config.catalogue.kinds.ids()) {
    if (interval.after.totals[kind] == interval.before.totals[kind]) continue;
    check_counts(interval, kind, findings);
    check_supplied(interval, kind, findings);
  }
}

}  // namespace floorproof::laws
