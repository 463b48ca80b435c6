// Wrong processors. Each does some harm before or after the true one.
#include "fuzz/mutants/mutants.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::fuzz {
namespace {

using namespace reference;
using P = ProcessorId;

void run_true(P processor, World& world, const Context& context) {
  true_mechanics().run(processor, world, context);
}

/// A topology processor that does this first, when it is about to rebuild.
template <void (*Harm)(World&, const Context&)>
void before_rebuild(World& world, const Context& context) {
  Harm(world, context);
  run_true(P::topology, world, context);
}

void reuse_indexes_first(World& world, const Context& context) {
  rebuild::topology_index({world, context});
}

void forget_oldest_network(World& world, const Context&) {
  const std::vector<NetworkId>& networks = world.read<PipeNetworks>().oldest_first;
  if (networks.size() < 2) return;
  for (TileLink& link : world.write<TileLinks>())
    if (link.network == networks.front() && link.leader) link.network.reset();
}

void reset_turns(World& world, const Context&) {
  for (Splitter& splitter : world.write<BeltCargo>().splitters) splitter.last_given = Side::west;
}

void skip_recount(World& world, const Context& context) {
  // As if releasing, though the edits before it released nothing.
  Setup releasing = context.setup;
  releasing.rules.choices.reservations = Reservations::release;
  run_true(P::topology, world, {releasing, context.kernels, context.observer, context.pass_budget});
}

void keep_old_paths(World& world, const Context& context) {
  const Bots before = world.read<Bots>();
  run_true(P::topology, world, context);
  for (auto& [id, bot] : world.write<Bots>().all)
    if (bot.job && bot.job == before.all.at(id).job) bot = before.all.at(id);
}

void cap_routes(World& world, const Context& context) {
  run_true(P::topology, world, context);
  auto& networks = world.write<RailNetworks>().all;
  for (const NetworkId id : networks)
    for (auto* const labels : {&networks[id].distances.outward, &networks[id].distances.inward})
      for (std::vector<Distances::Hub>& hubs : *labels)
        for (Distances::Hub& hub : hubs) hub.length = std::min(hub.length, 1);
}

void bot_ports_block(World& world, const Context& context) {
  run_true(P::topology, world, context);
  for (const MachineLink& link : world.read<MachineLinks>().of)
    if (link.bot_ports.size() > 1)
      world.write<Navigation>().blocked.insert(link.bot_ports.back().cell);
}

void pipe_rate_per_taker(World& world, const Context& context) {
  std::size_t takers = 1;
  const auto& networks = world.read<PipeNetworks>().all;
  for (const NetworkId id : networks) takers = std::max(takers, networks[id].takers.size());
  Context generous = context;
  generous.pass_budget.pipe = context.pass_budget.pipe * static_cast<std::int64_t>(takers);
  run_true(P::pipes, world, generous);
}

void forget_turns(World& world, const Context& context) {
  run_true(P::rail_advance, world, context);
  for (Turn& turn : world.write<RailCargo>().turns) turn.held = false;
}

void cut_nudges_stacks(World& world, const Context& context) {
  true_mechanics().cut(world, context);
  for (std::vector<Stack>& stacks : world.write<BeltCargo>().on_section)
    if (!stacks.empty() && stacks.front().offset == cell_length)
      stacks.front().offset -= Micrometres{1};
}

void piles_round_toward_zero(World& world, const Context& context) {
  for (auto& [id, pile] : world.write<Piles>().all)
    if (!pile.placed && pile.cell.x < 0) ++pile.cell.x;
  run_true(P::piles, world, context);
}

}  // namespace

Mutants processor_mutants() {
  return {
      {"index-reused-too-soon", "A dead index is given out before cargo forgets it",
       [](Mechanics& m) { m[P::topology] = before_rebuild<reuse_indexes_first>; }},
      {"network-follows-first-tile",
       "A network follows the tiles that start its sections, not its oldest",
       [](Mechanics& m) { m[P::topology] = before_rebuild<forget_oldest_network>; }},
      {"rebuild-resets-splitters", "Each rebuild sends every splitter's turn back to north",
       [](Mechanics& m) { m[P::topology] = before_rebuild<reset_turns>; }},
      {"reservations-leak", "A rebuild does not recount",
       [](Mechanics& m) { m[P::topology] = skip_recount; }},
      {"bots-keep-old-paths", "A bot walks through what was built in its way",
       [](Mechanics& m) { m[P::topology] = keep_old_paths; }},
      {"routes-stop-counting", "A route counts no tiles past the next junction",
       [](Mechanics& m) { m[P::topology] = cap_routes; }},
      {"second-bot-port-blocks", "Only a machine's first bot port can be walked on",
       [](Mechanics& m) { m[P::topology] = bot_ports_block; }},
      {"pipe-rate-per-taker", "A network carries its rate once for each taker",
       [](Mechanics& m) { m[P::pipes] = pipe_rate_per_taker; }},
      {"rail-turn-forgotten", "A join's turn is freed at the end of each frame",
       [](Mechanics& m) { m[P::rail_advance] = forget_turns; }},
      {"cut-nudges-stacks", "Cutting sections moves a stack at a section's end back a little",
       [](Mechanics& m) { m.cut = cut_nudges_stacks; }},
      {"piles-round-toward-zero", "A pile at a negative x falls one cell east",
       [](Mechanics& m) { m[P::piles] = piles_round_toward_zero; }},
  };
}

}  // namespace floorproof::fuzz
