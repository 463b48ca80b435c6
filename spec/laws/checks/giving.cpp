#include "spec/laws/checks/transfers.hpp"

namespace floorproof::laws {
namespace {

Ruling unless(bool is_allowed, RuleId rule, std::string_view allowed) {
  return is_allowed ? Ruling{} : Objection{rule, std::string{allowed}};
}

}  // namespace

Ruling first_of(std::initializer_list<Ruling> rulings) {
  const auto found = std::ranges::find_if(rulings, &Ruling::has_value);
  return found == rulings.end() ? Ruling{} : *found;
}

Ruling may_pass(const Observation& seen, const MachinePort& port, KindId kind) {
  return first_of({unless(port.may_carry(kind), "machine/port"_rule,
                          "a kind goes in or out only by the port that it uses"),
                   port.port().flow == Flow::in ? may_take(seen, *port.machine, kind)
                                                : may_give(seen, *port.machine, kind)});
}

Ruling may_give(const Observation& seen, const Machine& machine, KindId) {
  if (!machine.layout->has_stock()) return {};
  return unless(
      seen.is_settled() ? machine.is_open(Flow::out) : !machine.layout->stock_givers.empty(),
      "stock/gate"_rule, "a stock gives only while a recipe that makes * is on");
}

Ruling may_take(const Observation& seen, const Machine& machine, KindId kind) {
  if (!machine.layout->has_stock())
    return unless(machine.layout->find(Flow::in, kind) != nullptr, "machine/rows"_rule,
                  "a machine takes only the kinds that its recipes take");
  const bool takes =
      seen.is_settled() ? machine.is_open(Flow::in) : !machine.layout->stock_takers.empty();
  return first_of(
      {unless(takes, "stock/gate"_rule, "a stock takes only while a recipe that takes * is on"),
       unless(machine.layout->forms.has(seen.config.form_of(kind)), "stock/gate"_rule,
              "a stock holds solids only if it has a belt port, and fluid only with a pipe port"),
       unless(!seen.is_settled() || !machine.kinds || machine.is_named(kind), "stock/setting"_rule,
              "a stock with a setting takes only the kinds that it names")});
}

Ruling may_demand(const Observation& seen, const Machine& machine, KindId kind) {
  return first_of(
      {may_take(seen, machine, kind),
       unless(!seen.is_settled() || !machine.layout->has_stock() || machine.is_named(kind),
              "demand/stock"_rule,
              "rails and bots bring a stock only the kinds that its setting names")});
}

Ruling may_trade(const Observation& seen, const Machine& giver, const Machine& taker) {
  const auto takes_and_gives = [](const Machine& machine) {
    return machine.is_open(Flow::in) && machine.is_open(Flow::out);
  };
  if (!seen.is_settled()) return {};
  return first_of(
      {unless(
           !takes_and_gives(giver) || !takes_and_gives(taker) || taker.priority > giver.priority ||
               &giver == &taker,
           "give/uphill"_rule,
           "a stock that takes and gives passes to another only if that has the higher priority"),
       unless(!giver.layout->supplied() || !taker.type->refuses_supply, "give/refuse-supply"_rule,
              "the floor's supply reaches a machine that refuses it only by belt or pipe")});
}

Ruling may_be_supplied(const Observation& seen, const Machine& machine, KindId kind) {
  const bool is_wanted = machine.is_open(Flow::out) && (!machine.kinds || machine.is_named(kind));
  return unless(machine.layout->supplied() && seen.built().supply.contains(kind) &&
                    machine.layout->forms.has(seen.config.form_of(kind)) &&
                    (is_wanted || !seen.is_settled()),
                "supply/stock"_rule,
                "the floor fills a stock that only gives, while it gives, with the supplied kinds "
                "that its setting names");
}

}  // namespace floorproof::laws
