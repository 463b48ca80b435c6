// Faults in bots, sweeping, reservations and piles.
#include "properties/faults/fault.hpp"
#include "reference/machines/operations.hpp"

namespace floorproof::faults {
namespace {

void stock_what_is_swept(const CheckContext& scene) {
  Counters& counters = scene.world.write<Counters>();
  Buffers& buffers = scene.world.write<Buffers>();
  for (const MachineId id : scene.world.read<Bodies>()) {
    auto earlier = scene.old.read<Counters>().consumed[id];
    for (auto& [kind, count] : counters.consumed[id]) {
      const Lot swept{kind, count - earlier[kind]};
      if (swept.amount == Amount{} || scene.machine(id).room(kind) < swept.amount) continue;
      operation::machine_arrival(scene.machine(id), buffers[id], swept);
      count -= swept.amount;
      counters.totals[kind][Total::consumed] -= swept.amount;
    }
    std::erase_if(counters.consumed[id], [](const auto& each) { return each.second == Amount{}; });
  }
}

/// A stack whose destination is removed stands where it is for ever.
void keep_dead_addresses(State& state, const State& last) {
  std::erase_if(state.stacks, [](const StackState& stack) {
    return stack.on == Bearer::rail && stack.to.empty();
  });
  for (const StackState& earlier : last.stacks)
    if (!earlier.to.empty() &&
        std::ranges::count(state.machines, earlier.to, &MachineState::name) == 0)
      state.stacks.push_back(earlier);
}

/// A pile that lands on its own kind stays a pile of its own.
void keep_piles_apart(State& state, const State& last) {
  for (const PileState& earlier : last.piles) {
    const auto grown = std::ranges::find_if(state.piles, [&](const PileState& pile) {
      return earlier.placed && pile.placed && pile.at == earlier.at &&
             pile.lot.kind == earlier.lot.kind && pile.lot.amount > earlier.lot.amount;
    });
    if (grown == state.piles.end()) continue;
    grown->lot.amount -= earlier.lot.amount;
    state.piles.push_back(earlier);
  }
  std::ranges::sort(state.piles);
}

}  // namespace

Faults bot_faults() {
  return {
      {.rule = "bot/job"_rule,
       .name = "bots_serve_every_machine",
       .request = [](SettingsChange& change) { change.bots.reset(); }},
      {.rule = "bot/job"_rule,
       .name = "pick_up_takes_no_time",
       .rules = [](FloorRules& rules) { rules.pick_up_time = {}; }},
      {.rule = "bot/sweep"_rule,
       .name = "sweep_is_always_on",
       .in = {P::bot_dispatch},
       .misread = [](Settings& settings,
                     const Machine& machine) { settings.sweep = machine.type.sweeps; }},
      {.rule = "bot/sweep"_rule,
       .name = "sweep_flag_is_ignored",
       .request = [](SettingsChange& change) { change.sweep.reset(); }},
      {.rule = "bot/sweep"_rule,
       .name = "sweeps_while_bots_are_off",
       .in = {P::bot_dispatch},
       .misread = [](Settings& settings,
                     const Machine&) { settings.bots = settings.bots || settings.sweep; }},
      {.rule = "bot/sweep"_rule,
       .name = "sweeps_what_it_names",
       .in = {P::bot_dispatch},
       .misread =
           [](Settings& settings, const Machine& machine) {
             if (settings.sweep && machine.demands().empty()) settings.kinds.reset();
           }},
      {.rule = "bot/consume"_rule,
       .name = "swept_component_enters_the_stock",
       .in = {P::bot_hand_off},
       .after = stock_what_is_swept},
      {.rule = "claim/dead-end"_rule,
       .name = "stack_keeps_a_dead_address",
       .state = keep_dead_addresses},
      {.rule = "claim/recount"_rule,
       .name = "rebuild_does_not_recount",
       .plant = "reservations-leak"},
      {.rule = "law/recount"_rule,
       .name = "arrival_keeps_its_reservation",
       .kernels =
           [](Kernels& kernels) { kernels.arrive = [](const Claim&) { return ClaimStep{}; }; }},
      {.rule = "law/buffers"_rule,
       .name = "job_reserves_nothing_at_its_source",
       .plant = "job-skips-source"},
      {.rule = "law/buffers"_rule,
       .name = "reserved_component_is_offered_again",
       .plant = "two-takers-one-item"},
      {.rule = "pile/join"_rule, .name = "piles_do_not_join", .state = keep_piles_apart},
  };
}

}  // namespace floorproof::faults
