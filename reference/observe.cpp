// The observable state of a world.
#include "reference/census.hpp"
#include "reference/floor.hpp"
#include "reference/machines/machine.hpp"

namespace floorproof::reference {
namespace {

void add(Amounts& amounts, Lot lot) {
  const auto place = std::ranges::lower_bound(amounts, lot.kind, {}, &Lot::kind);
  if (place != amounts.end() && place->kind == lot.kind)
    place->amount += lot.amount;
  else
    amounts.insert(place, lot);
}

/// One column of the rows, by kind, without zeros.
Amounts column_of(const Buffer& buffer, Amount Row::*column) {
  Amounts amounts;
  for (const Row& row : buffer.rows)
    if (row.*column != Amount{}) add(amounts, {row.kind, row.*column});
  return amounts;
}

std::vector<RecipeAmounts> by_recipe(const Machine& machine, Amount Row::*column) {
  std::vector<RecipeAmounts> all;
  if (machine.layout.has_stock()) return all;
  for (const RecipeLayout& recipe : machine.layout.recipes) {
    RecipeAmounts& entry = all.emplace_back(RecipeAmounts{recipe.recipe});
    for (const Flow flow : {Flow::in, Flow::out})
      for (const RowSpec& spec : recipe.side(flow))
        if (const Amount amount = machine.buffer.rows[spec.row].*column;
            amount != Amount{} || column == &Row::share)
          add(flow == Flow::in ? entry.takes : entry.makes, {spec.lot.kind, amount});
  }
  return all;
}

/// machine/status, for a machine with no run.
Status waiting_status(const Machine& machine) {
  Status status = Status::idle;
  for (const RecipeSlot slot : machine.settings.order) {
    if (!machine.layout.recipes[slot].can_run) continue;
    if (!machine.inputs_for(slot))
      status = Status::starved;
    else if (!machine.outputs_fit(slot))
      return Status::blocked;
  }
  return status;
}

MachineState machine_state(const World& world, const Context& context, MachineId id) {
  const Body& body = world.read<Bodies>()[id];
  const Machine machine = machine_of(world, context, id);
  const std::optional<Run>& run = world.read<Runs>()[id];
  MachineState state{.name = body.name,
                     .type = body.type,
                     .at = body.footprint.at,
                     .status = status_of(world, context, id),
                     .held = column_of(machine.buffer, &Row::held),
                     .inbound = column_of(machine.buffer, &Row::inbound),
                     .outbound = column_of(machine.buffer, &Row::outbound),
                     .shares = by_recipe(machine, &Row::share),
                     .rows = by_recipe(machine, &Row::held)};
  for (const auto& [kind, amount] : world.read<Counters>().consumed[id])
    state.consumed.push_back({kind, amount});
  if (machine.layout.has_stock() && machine.has_list())
    state.stock_shares = column_of(machine.buffer, &Row::share);
  if (run) state.run = RunState{machine.layout.recipes[run->slot].recipe, run->left};
  return state;
}

std::string destination_name(const World& world, const Errand& errand) {
  if (!errand.claim.addressed) return {};
  const auto machine = world.read<Indexes>().machine_at(errand.to.target.machine);
  return machine ? world.read<Bodies>()[*machine].name : std::string{};
}

std::vector<StackState> stack_states(const World& world) {
  std::vector<StackState> stacks;
  const auto add_from = [&](const Cargo& cargo, Bearer on) {
    each_stack(cargo, [&](const Stack& stack) {
      stacks.push_back({world.read<Tiles>()[stack.tile].place, stack.offset, stack.kind.id, on,
                        destination_name(world, stack.errand)});
    });
  };
  add_from(world.read<BeltCargo>(), Bearer::belt);
  add_from(world.read<RailCargo>(), Bearer::rail);
  for (const MachineId id : world.read<Bodies>())
    for (const Stack& stack : world.read<BeltCargo>().splitters[id].stacks)
      stacks.push_back(
          {{world.read<Bodies>()[id].footprint.at}, stack.offset, stack.kind.id, Bearer::splitter});
  std::ranges::sort(stacks);
  return stacks;
}

std::vector<NetworkState> network_states(const World& world) {
  std::vector<NetworkState> states;
  const auto& rails = world.read<RailNetworks>().all;
  for (const NetworkId id : rails)
    states.push_back({rails[id].oldest, Carrier::rail, std::ssize(rails[id].tiles)});
  const auto& pipes = world.read<PipeNetworks>().all;
  for (const NetworkId id : pipes) {
    const PipeNetwork& network = pipes[id];
    states.push_back({network.oldest, Carrier::pipe, std::ssize(network.tiles),
                      network.fluid ? std::optional{network.fluid->id} : std::nullopt,
                      network.mixed});
  }
  std::ranges::sort(states, {}, &NetworkState::oldest);
  return states;
}

}  // namespace

State observe(const World& world, const Setup& setup) {
  const Context context{setup, true_mechanics().kernels};
  State state;
  state.frame = world.read<Clock>().frame;
  for (const auto& [name, entity] : world.read<Names>()) {
    if (const auto* const machine = std::get_if<MachineId>(&entity)) {
      state.machines.push_back(machine_state(world, context, *machine));
      continue;
    }
    const Bot& bot = world.read<Bots>().all.at(std::get<BotId>(entity));
    BotState& seen = state.bots.emplace_back(BotState{name, bot.cell});
    if (bot.job && bot.job->loaded()) seen.cargo = bot.job->kind.id;
    if (bot.job) seen.to = destination_name(world, bot.job->errand);
  }
  state.stacks = stack_states(world);
  for (const auto& [id, pile] : world.read<Piles>().all)
    state.piles.push_back({pile.cell, {pile.kind.id, pile.count}, pile.placed});
  std::ranges::sort(state.piles);
  state.networks = network_states(world);
  state.totals = world.read<Counters>().totals;
  each_holding(world, [&](Total total, Lot lot) { state.totals[lot.kind][total] += lot.amount; });
  return state;
}

Status status_of(const World& world, const Context& context, MachineId id) {
  return world.read<Runs>()[id] ? Status::running : waiting_status(machine_of(world, context, id));
}

}  // namespace floorproof::reference
