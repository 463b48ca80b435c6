#include "model/replication/completeness.hpp"

#include <set>

#include "reference/carriers/survey.hpp"
#include "reference/replication/sync.hpp"

namespace floorproof::replication {
namespace {

using namespace reference;

std::vector<std::reference_wrapper<const Proxy>> proxies_of(const Client& client) {
  std::vector<std::reference_wrapper<const Proxy>> all;
  client.each_proxy([&](ProxyId, const Proxy& proxy) { all.emplace_back(proxy); });
  return all;
}

Fault check_machine(const MachineState& machine, ProxyId id, const Client& client,
                    Microseconds now) {
  const Proxy* const proxy = client.find(id);
  const bool right =
      proxy != nullptr && proxy->machine && proxy->machine->name == machine.name &&
      proxy->machine->status == machine.status && proxy->machine->held == machine.held &&
      client.run_left(id, now) == (machine.run ? std::optional{machine.run->left} : std::nullopt);
  return right ? Fault{}
               : "the client has the wrong status, run or contents for " + quote(machine.name);
}

/// What the player chose: it changes only with an edit.
Fault check_build(const World& world, const Setup& setup, MachineId id, const MachineFacts& shown) {
  const Body& body = world.read<Bodies>()[id];
  const Settings& settings = world.read<AllSettings>()[id];
  const auto recipe_in = [&](RecipeSlot slot) {
    return setup.layouts[body.type].recipes[slot].recipe;
  };
  std::vector<RecipeId> recipes;
  std::ranges::transform(settings.order, std::back_inserter(recipes), recipe_in);
  const SettingsChange chosen{recipes,       settings.kinds, settings.priority,
                              settings.bots, settings.sweep, settings.priority_side};
  const std::optional<Run>& run = world.read<Runs>()[id];
  if (shown.type == body.type && shown.footprint == body.footprint && shown.settings == chosen &&
      (!run || (shown.run && shown.run->recipe == recipe_in(run->slot))))
    return std::nullopt;
  return "the client has the wrong type, place, settings or recipe for " + quote(body.name);
}

Fault check_supply(const World& world, const Client& client) {
  std::vector<Lot> rates;
  for (const SupplyLine& line : world.read<Supply>()) rates.push_back({line.kind, line.per_minute});
  const Proxy* const floor = client.find({});
  return floor != nullptr && floor->supply == rates ? Fault{}
                                                    : "the client's supply is not the floor's";
}

/// Every tile of every carrier, once, and as it was laid.
Fault check_shapes(const World& world, const Client& client) {
  std::unordered_map<Place, std::pair<Carrier, TileShape>, GridHash> shown;
  for (const Proxy& proxy : proxies_of(client))
    if (proxy.section)
      for (const TileShape& shape : proxy.section->tiles)
        shown.emplace(shape.place, std::pair{proxy.section->carrier, shape});
  const Tiles& tiles = world.read<Tiles>();
  for (const TileId id : tiles) {
    const Tile& tile = tiles[id];
    const auto found = shown.find(tile.place);
    if (found == shown.end()) return "the client has no section at " + text(tile.place);
    if (found->second != std::pair{tile.carrier, TileShape{tile.place, tile.facing, tile.from,
                                                           tile.branches, tile.ramps}})
      return "the client has the wrong shape for the tile at " + text(tile.place);
  }
  return std::nullopt;
}

Fault check_pipe(const World& world, const SectionFacts& section) {
  for (const TileShape& shape : section.tiles) {
    const auto tile = world.read<Grid>().find<TileId>(shape.place);
    if (!tile) return "the client still has a pipe at " + text(shape.place);
    const std::optional<NetworkId> id = world.read<TileLinks>()[*tile].network;
    const PipeNetwork network = id ? world.read<PipeNetworks>().all[*id] : PipeNetwork{};
    if (section.mixed != network.mixed ||
        section.fluid.value_or(no_kind) != network.fluid.value_or(Fluid{}).id)
      return "the pipe at " + text(shape.place) + " does not show its network's fluid";
  }
  return std::nullopt;
}

/// Where its own tiles put each stack of its own sample.
void lay_out(const Proxy& proxy, std::vector<StackState>& stacks) {
  for (const auto& [kind, at] : proxy.sample->stacks) {
    if (!proxy.section) {
      stacks.push_back(
          {{proxy.machine ? proxy.machine->footprint.at : Cell{}}, at, kind, Bearer::splitter});
      continue;
    }
    const std::vector<TileShape>& tiles = proxy.section->tiles;
    const std::int64_t tile = std::clamp<std::int64_t>(at / cell_length, 0, std::ssize(tiles) - 1);
    stacks.push_back({tiles[static_cast<std::size_t>(tile)].place, at - cell_length * tile, kind,
                      proxy.section->carrier == Carrier::rail ? Bearer::rail : Bearer::belt});
  }
}

/// For each belt and rail tile, whether a stack stands at the end of its run.
using StuckFronts = std::unordered_map<Place, bool, GridHash>;

StuckFronts stuck_fronts(World world, const Setup& setup, const State& state) {
  std::set<Place> at_an_end;
  for (const StackState& stack : state.stacks)
    if (stack.offset == cell_length) at_an_end.insert(stack.at);
  const Context context{setup, true_mechanics().kernels};
  const Survey survey{{world, context}};
  const Tiles& tiles = world.read<Tiles>();
  StuckFronts stuck;
  for (const TileId id : tiles) {
    if (tiles[id].carrier == Carrier::pipe || stuck.contains(tiles[id].place)) continue;
    const std::vector<TileId> run = survey.run_through(id);
    const bool is_stuck =
        !survey.follower(run.back()) && at_an_end.contains(tiles[run.back()].place);
    for (const TileId tile : run) stuck[tiles[tile].place] = is_stuck;
  }
  return stuck;
}

}  // namespace

/// Rule law/complete (law, stated, §6). All that a client shows for an entity comes from that
/// entity's own proxy.
Fault law_complete(const World& world, const Setup& setup, const Client& client, Microseconds now) {
  const State state = observe(world, setup);
  for (const MachineState& machine : state.machines) {
    const auto id = std::get<MachineId>(world.read<Names>().at(machine.name));
    const ProxyId proxy = proxy_id(world.read<Bodies>()[id]);
    if (Fault fault = check_machine(machine, proxy, client, now)) return fault;
    if (Fault fault = check_build(world, setup, id, client.find(proxy)->machine.value()))
      return fault;
  }
  if (Fault fault = check_supply(world, client)) return fault;
  std::vector<PileState> piles;
  std::multiset<std::pair<Cell, std::optional<KindId>>> bots;
  std::size_t machines = 0;
  for (const Proxy& proxy : proxies_of(client)) {
    if (proxy.machine) ++machines;
    if (proxy.pile) piles.push_back(*proxy.pile);
    if (proxy.bot) bots.emplace(proxy.bot->at, proxy.bot->cargo);
    if (proxy.section && proxy.section->carrier == Carrier::pipe)
      if (Fault fault = check_pipe(world, *proxy.section)) return fault;
  }
  if (machines != state.machines.size()) return "the client has a machine that is gone";
  std::ranges::copy_if(state.piles, std::back_inserter(piles),
                       [](const PileState& pile) { return !pile.placed; });
  std::ranges::sort(piles);
  if (piles != state.piles) return "the client's piles are not the floor's";
  decltype(bots) true_bots;
  for (const BotState& bot : state.bots) true_bots.emplace(bot.at, bot.cargo);
  return bots == true_bots ? Fault{} : "the client's bots are not the floor's";
}

Fault check_carriers(const World& world, const Setup& setup, const Client& client) {
  State state = observe(world, setup);
  for (StackState& stack : state.stacks) stack.to.clear();
  std::ranges::sort(state.stacks);
  StuckFronts stuck = stuck_fronts(world, setup, state);
  std::vector<StackState> shown;
  for (const Proxy& proxy : proxies_of(client)) {
    if (!proxy.sample) continue;
    lay_out(proxy, shown);
    if (!proxy.section) continue;
    for (const TileShape& tile : proxy.section->tiles) {
      const auto truth = stuck.extract(tile.place);
      if (!truth) return "the client has a tile too many at " + text(tile.place);
      if (truth.mapped() != proxy.section->front_stuck)
        return "the section at " + text(tile.place) + " does not know whether its front is stuck";
    }
  }
  if (Fault fault = check_shapes(world, client)) return fault;
  if (!stuck.empty())
    return "the client has no sample for " + text(std::ranges::min_element(stuck)->first);
  std::ranges::sort(shown);
  const auto [mine, theirs] = std::ranges::mismatch(state.stacks, shown);
  if (mine == state.stacks.end() && theirs == shown.end()) return std::nullopt;
  return "the sections' stacks are not the floor's, at " +
         text((mine == state.stacks.end() ? theirs : mine)->at);
}

}  // namespace floorproof::replication
