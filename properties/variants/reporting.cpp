// Engines that show less than the reference, show it less exactly, or have only some of its parts.
#include <cmath>

#include "oracle/judge/scope.hpp"
#include "properties/variants/variant.hpp"

namespace floorproof::variants {
namespace {

/// As a float of the protocol's unit, printed with three decimals.
template <class Tag>
void blur(Unit<Tag>& quantity, Unit<Tag> unit) {
  const auto scale = static_cast<double>(unit.value);
  const auto stored = static_cast<float>(static_cast<double>(quantity.value) / scale);
  quantity.value = std::llround(static_cast<double>(stored) * 1000) * (unit.value / 1000);
}

void blur(Amounts& amounts) {
  for (Lot& lot : amounts) blur(lot.amount, one_unit);
}

template <class Tag>
void skew(Unit<Tag>& rate, std::int64_t parts_in_a_million) {
  rate.value += rate.value * parts_in_a_million / million;
}

class FloatEngine final : public Relay {
  void begin(Catalogue& catalogue, FloorRules& rules) override {
    skew(rules.belt_per_second, -2);
    skew(rules.rail_per_second, 3);
    std::int64_t error = 2;
    for (Process& process : catalogue.processes) skew(process.base_speed, error = -error);
  }

  void report(State& state) const override {
    for (StackState& stack : state.stacks) blur(stack.offset, centimetres(1));
    std::ranges::sort(state.stacks);
    for (KindTotals& totals : state.totals)
      for (Amount& amount : totals.amounts) blur(amount, one_unit);
    for (MachineState& machine : state.machines) {
      if (machine.run) blur(machine.run->left, seconds(1));
      for (Amounts* const amounts : {&machine.held, &machine.consumed, &machine.stock_shares})
        blur(*amounts);
      for (auto* const by_recipe : {&machine.shares, &machine.rows})
        for (RecipeAmounts& recipe : *by_recipe) {
          blur(recipe.takes);
          blur(recipe.makes);
        }
    }
  }
};

class ReportingEngine final : public Relay {
 public:
  explicit ReportingEngine(void (*rewrite)(State&)) : rewrite_{rewrite} {}

 private:
  void report(State& state) const override { rewrite_(state); }

  void (*rewrite_)(State&);
};

void forget_destinations(State& state) {
  for (StackState& stack : state.stacks) stack.to.clear();
  for (BotState& bot : state.bots) bot.to.clear();
}

void forget_bookkeeping(State& state) {
  state.totals.clear();
  state.networks.clear();
  for (MachineState& machine : state.machines)
    machine = {machine.name, machine.type, machine.at, machine.status, machine.held};
}

void call_waiting_idle(State& state) {
  for (MachineState& machine : state.machines)
    if (!machine.run) machine.status = Status::idle;
}

/// It shows only what its `hello` says, and breaks on what that says it lacks.
class PartialEngine final : public Relay {
 public:
  explicit PartialEngine(Abilities abilities) : abilities_{std::move(abilities)} {}

  Abilities hello() override { return abilities_; }

  Reply apply(const Command& command) override {
    const auto* const lay = std::get_if<Lay>(&command);
    const auto* const step = std::get_if<Step>(&command);
    if ((lay != nullptr && !lay->under.empty() && lacks("underpasses")) ||
        (std::holds_alternative<Flip>(command) && lacks("flips")) ||
        ((std::holds_alternative<PutAt>(command) || std::holds_alternative<PutIn>(command)) &&
         lacks("put")) ||
        (step != nullptr && !step->frame_lengths.empty() && !abilities_.frame_seconds))
      throw EngineBroke{"was sent what its hello rules out"};
    return Relay::apply(command);
  }

 private:
  bool lacks(const char* what) const { return std::ranges::count(abilities_.without, what) > 0; }
  void report(State& state) const override { scope_.restrict(state); }

  Abilities abilities_;
  oracle::Scope scope_{abilities_};
};

Variant partial(std::string_view name, std::string_view habit, const Abilities& abilities) {
  return {"", name, habit, made_as<PartialEngine>(abilities), false};
}

/// Every field but these.
Abilities showing_no(const std::vector<std::string_view>& hidden) {
  Abilities abilities;
  for (const std::string_view field :
       {"frame", "stacks", "piles", "bots", "networks", "totals", "machines/type", "machines/at",
        "machines/status", "machines/held", "machines/consumed", "machines/inbound",
        "machines/outbound", "machines/shares", "machines/stock_shares", "machines/rows",
        "machines/run"})
    if (std::ranges::count(hidden, field) == 0) abilities.fields.emplace_back(field);
  return abilities;
}

}  // namespace

Variants reporting_variants() {
  return {
      {"", "in-floats",
       "Its state is floats with three decimals, and its speeds are a few millionths off.",
       made_as<FloatEngine>()},
      {"machine/status", "idle-or-running", "A machine with no run is idle, whatever it waits for.",
       made_as<ReportingEngine>(call_waiting_idle)},
      {"", "no-destinations", "Its rail stacks and bots do not say where they are going.",
       made_as<ReportingEngine>(forget_destinations)},
      {"", "no-bookkeeping", "It shows only where things are, and its hello does not say so.",
       made_as<ReportingEngine>(forget_bookkeeping)},
      partial("no-runs", "It shows no run.", showing_no({"machines/run"})),
      partial("no-counters", "It shows no totals, and nothing consumed.",
              showing_no({"totals", "machines/consumed"})),
      partial("no-ledger", "It shows no reservations, shares, rows or networks.",
              showing_no({"machines/inbound", "machines/outbound", "machines/shares",
                          "machines/stock_shares", "machines/rows", "networks"})),
      partial("held-and-stacks", "It shows only what machines hold, and stacks.",
              {.fields = {"machines/held", "stacks"}}),
      partial("belts-only", "It has belts and nothing else.", {.parts = {"belts"}}),
      partial("first-week", "It has machines and plain belts, at a fixed tick.",
              {.parts = {"belts", "splitters", "machines"},
               .frame_seconds = false,
               .without = {"underpasses", "flips"}}),
      partial("no-put", "It has every part, but no underpasses, flips or put.",
              {.without = {"underpasses", "flips", "put"}}),
  };
}

}  // namespace floorproof::variants
