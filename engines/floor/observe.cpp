// The observable state. Only here are stamps and alarms turned back into positions and times.
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

std::string name_of(const Site& site, MachineId id) {
  return site.is_standing(id) ? site.bodies[id].name : std::string{};
}

void observe_named(const World& world, State& state) {
  const Site& site = world.site;
  const Ground& ground = world.ground;
  state.machines.resize(site.names.size() - ground.bots.size());
  state.bots.clear();
  auto next = state.machines.begin();
  for (const auto& [name, entity] : site.names) {
    if (const auto* const id = std::get_if<MachineId>(&entity)) {
      next->name = name;
      next->at = site.bodies[*id].pose.at;
      site.machine(*id).describe(world.pass.time, *next++);
      site.machine(*id).add_holdings(state.totals);
      site.machine(*id).add_turnover(state.totals);
      continue;
    }
    const Bot& bot = *std::ranges::lower_bound(ground.bots, std::get<BotId>(entity), {}, &Bot::id);
    BotState& seen = state.bots.emplace_back(BotState{name, bot.cell});
    if (!bot.job) continue;
    seen.to = name_of(site, bot.job->to);
    if (!bot.job->loaded) continue;
    seen.cargo = bot.job->kind;
    state.totals[bot.job->kind][Total::carried] += one_unit;
  }
}

void observe_stacks(const World& world, std::vector<StackState>& stacks) {
  const Site& site = world.site;
  const std::function add_tile_stack = [&](TileId id, const TileStack& tile_stack) {
    const Tile& tile = site.tiles[id];
    stacks.push_back({tile.place, tile_stack.offset, tile_stack.kind,
                      tile.carrier == Carrier::rail ? Bearer::rail : Bearer::belt,
                      name_of(site, tile_stack.to)});
  };
  const auto add_splitter = [&](const Body& body, const std::vector<Belt::Stack>& held) {
    for (const auto& [kind, at] : held)
      stacks.push_back({{body.pose.at}, at, kind, Bearer::splitter});
  };
  stacks.clear();
  for (const TileId id : site.tiles.ids())
    for (const TileStack& tile_stack : site.tiles[id].tile_stacks) add_tile_stack(id, tile_stack);
  for (const Body& body : site.bodies) add_splitter(body, body.stacks);
  for (const Island& island : world.islands) {
    for (const RailNet& net : island.rails) each_tile_stack(world, net, add_tile_stack);
    for (const Lane& lane : island.lanes)
      if (lane.splits())
        add_splitter(site.bodies[lane.splitter], lane.belt.stacks(world.pass));
      else
        each_tile_stack(world, lane, add_tile_stack);
  }
  std::ranges::sort(stacks);
}

void observe_networks(const World& world, std::vector<NetworkState>& networks) {
  networks.clear();
  for (const Island& island : world.islands) {
    for (const NetId id : island.rails.oldest_first())
      networks.push_back(
          {island.rails.age_of(id), Carrier::rail, std::ssize(island.rails[id].tiles)});
    for (const NetId id : island.pipes.oldest_first()) {
      const PipeNet& net = island.pipes[id];
      networks.push_back({island.pipes.age_of(id), Carrier::pipe, std::ssize(net.tiles),
                          net.fluid == no_kind ? std::nullopt : std::optional{net.fluid},
                          net.mixed});
    }
  }
  std::ranges::sort(networks, {}, &NetworkState::oldest);
}

}  // namespace

void observe(const World& world, State& state) {
  state.frame = world.clock.frames();
  state.totals = world.totals;
  observe_named(world, state);
  observe_stacks(world, state.stacks);
  for (const StackState& stack : state.stacks) state.totals[stack.kind][Total::carried] += one_unit;
  observe_networks(world, state.networks);
  state.piles.clear();
  for (const auto& [id, pile] : world.ground.piles) {
    state.piles.push_back({pile.cell, pile.lot, pile.placed});
    state.totals[pile.lot.kind][Total::piled] += pile.lot.amount;
  }
  std::ranges::sort(state.piles);
}

}  // namespace floorproof::fast
