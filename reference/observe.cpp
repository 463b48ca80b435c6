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
void read_column(const Buffer& buffer, Amount Row::*column, Amounts& amounts) {
  amounts.clear();
  for (const Row& row : buffer.rows)
    if (row.*column != Amount{}) add(amounts, {row.kind, row.*column});
}

void read_by_recipe(const Machine& machine, Amount Row::*column, std::vector<RecipeAmounts>& all) {
  all.resize(machine.layout.has_stock() ? 0 : machine.layout.recipes.size());
  for (const RecipeSlot slot : IdRange<RecipeSlot>{all.size()}) {
    const RecipeLayout& recipe = machine.layout.recipes[slot];
    RecipeAmounts& entry = all[number(slot)];
    entry.recipe = recipe.recipe;
    for (const Flow flow : {Flow::in, Flow::out}) {
      Amounts& side = flow == Flow::in ? entry.takes : entry.makes;
      side.clear();
      for (const RowSpec& spec : recipe.side(flow))
        if (const Amount amount = machine.buffer.rows[spec.row].*column;
            amount != Amount{} || column == &Row::share)
          add(side, {spec.lot.kind, amount});
    }
  }
}

void read_machine(const World& world, const Context& context, MachineId id, MachineState& state) {
  const Body& body = world.read<Bodies>()[id];
  const Machine machine = machine_of(world, context, id);
  const std::optional<Run>& run = world.read<Runs>()[id];
  state.name = body.name;
  state.type = body.type;
  state.at = body.footprint.at;
  state.status = machine_status(world, context, id);
  read_column(machine.buffer, &Row::held, state.held);
  read_column(machine.buffer, &Row::inbound, state.inbound);
  read_column(machine.buffer, &Row::outbound, state.outbound);
  read_by_recipe(machine, &Row::share, state.shares);
  read_by_recipe(machine, &Row::held, state.rows);
  state.consumed.clear();
  for (const auto& [kind, amount] : world.read<Counters>().consumed[id])
    state.consumed.push_back({kind, amount});
  state.stock_shares.clear();
  if (machine.layout.has_stock() && machine.has_list())
    read_column(machine.buffer, &Row::share, state.stock_shares);
  state.run = run ? std::optional{RunState{machine.layout.recipes[run->slot].recipe, run->left}}
                  : std::nullopt;
}

std::string destination_name(const World& world, const Delivery& delivery) {
  if (!delivery.claim.addressed) return {};
  const auto machine = world.read<Indexes>().machine_at(delivery.to.target.machine);
  return machine ? world.read<Bodies>()[*machine].name : std::string{};
}

void read_stacks(const World& world, std::vector<StackState>& stacks) {
  stacks.clear();
  const auto add_from = [&](const Cargo& cargo, Bearer on) {
    each_stack(cargo, [&](const Stack& stack) {
      stacks.push_back({world.read<Tiles>()[stack.tile].place, stack.offset, stack.kind.id, on,
                        destination_name(world, stack.delivery)});
    });
  };
  add_from(world.read<BeltCargo>(), Bearer::belt);
  add_from(world.read<RailCargo>(), Bearer::rail);
  for (const MachineId id : world.read<Bodies>())
    for (const Stack& stack : world.read<BeltCargo>().splitters[id].stacks)
      stacks.push_back(
          {{world.read<Bodies>()[id].footprint.at}, stack.offset, stack.kind.id, Bearer::splitter});
  std::ranges::sort(stacks);
}

void read_networks(const World& world, std::vector<NetworkState>& states) {
  states.clear();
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
}

}  // namespace

State observe(const World& world, const Setup& setup) {
  State state;
  observe(world, setup, state);
  return state;
}

void observe(const World& world, const Setup& setup, State& state) {
  const Context context{setup, true_mechanics().kernels};
  state.machines.resize(world.read<Bodies>().size());
  state.bots.clear();
  state.piles.clear();
  auto next_machine = state.machines.begin();
  state.frame = world.read<Clock>().frame;
  for (const auto& [name, entity] : world.read<Names>()) {
    if (const auto* const machine = std::get_if<MachineId>(&entity)) {
      read_machine(world, context, *machine, *next_machine++);
      continue;
    }
    const Bot& bot = world.read<Bots>().all.at(std::get<BotId>(entity));
    BotState& seen = state.bots.emplace_back(BotState{name, bot.cell});
    if (bot.job && bot.job->loaded()) seen.cargo = bot.job->kind.id;
    if (bot.job) seen.to = destination_name(world, bot.job->delivery);
  }
  read_stacks(world, state.stacks);
  for (const auto& [id, pile] : world.read<Piles>().all)
    state.piles.push_back({pile.cell, {pile.kind.id, pile.count}, pile.placed});
  std::ranges::sort(state.piles);
  read_networks(world, state.networks);
  state.totals = world.read<Counters>().totals;
  each_holding(world, [&](Total total, Lot lot) { state.totals[lot.kind][total] += lot.amount; });
}

void observe(const World& world, const Setup& setup, MachineId id, MachineState& state) {
  read_machine(world, {setup, true_mechanics().kernels}, id, state);
}

}  // namespace floorproof::reference
