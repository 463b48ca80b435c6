#include "spec/laws/fields.hpp"

#include <algorithm>

#include "spec/format/node.hpp"

namespace floorproof::laws {

Fields fields_named(std::string name) {
  std::ranges::replace(name, '.', '/');
  if (name.starts_with('/')) name.erase(0, 1);
  Fields fields;
  for (const Field field : every<Field>())
    if (same_word(word(field), name) || same_word(family_of(field), name)) fields.add(field);
  return fields;
}

Fields promised_fields(const Abilities& abilities) {
  Fields fields;
  // A family says too little: an engine that lists `machines` may give only some of their fields.
  for (const std::string& name : abilities.fields) {
    const Fields named = fields_named(name);
    fields = fields | (named.has(Field::held)            ? Fields{Field::held}
                       : named == fields_named("totals") ? Fields{}
                                                         : named);
  }
  if (!abilities.fields.empty()) return fields;
  for (const auto& [part, field] : {std::pair{"belts", Field::stacks},
                                    {"splitters", Field::stacks},
                                    {"rails", Field::stacks},
                                    {"machines", Field::held},
                                    {"bots", Field::bots},
                                    {"piles", Field::piles}})
    if (abilities.parts.empty() ||
        find_word(part, {abilities.parts.begin(), abilities.parts.end()}))
      fields.add(field);
  return fields;
}

Fields fields_in(const State& state) {
  Fields fields;
  const auto see = [&](Field field, bool is_there) {
    if (is_there) fields.add(field);
  };
  see(Field::frame, state.frame != 0);
  see(Field::stacks, !state.stacks.empty());
  see(Field::piles, !state.piles.empty());
  see(Field::bots, !state.bots.empty());
  see(Field::networks, !state.networks.empty());
  for (const MachineState& machine : state.machines) {
    see(Field::held, !machine.held.empty());
    see(Field::consumed, !machine.consumed.empty());
    see(Field::inbound, !machine.inbound.empty());
    see(Field::outbound, !machine.outbound.empty());
    see(Field::shares, !machine.shares.empty());
    see(Field::stock_shares, !machine.stock_shares.empty());
    see(Field::rows, !machine.rows.empty());
    see(Field::run, machine.run.has_value());
  }
  for (const KindTotals& totals : state.totals)
    for (const Total total : every<Total>()) see(field_of(total), totals[total] != Amount{});
  return fields;
}

bool has_contents(const State& state) {
  using enum Field;
  return fields_in(state).meets(
             {stacks, piles, networks, held, consumed, run, shares, stock_shares}) ||
         std::ranges::any_of(state.bots, [](const BotState& bot) { return bot.cargo.has_value(); });
}

}  // namespace floorproof::laws
