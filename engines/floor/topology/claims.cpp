// What a rebuild does to rail stacks and jobs that have lost an end.
#include <utility>

#include "engines/floor/ground/steps.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

/// Past so many changed cells it is quicker to find every path again than to test each.
constexpr std::size_t most_cells_tested = 64;

void drop_destination(World& world, TileStack& tile_stack) {
  let_lapse(world, {{std::exchange(tile_stack.to, none<MachineId>)}, Flow::in, tile_stack.kind});
}

/// An empty job is cancelled. Cargo stays on its bot.
void drop_job(World& world, Bot& bot) {
  let_lapse(world, *bot.job);
  bot.stop();
  bot.job->to = none<MachineId>;
  bot.job->sweeping = false;
  if (!bot.job->loaded) bot.job.reset();
  relist(world.ground, bot);
}

/// A job follows a pile that has moved.
bool has_lost_source(const World& world, Job& job) {
  if (job.loaded) return false;
  if (!job.from.is_pile()) return !world.site.is_standing(job.from.machine);
  const auto pile = world.ground.piles.find(job.from.pile);
  if (pile == world.ground.piles.end() || !pile->second.placed) return true;
  job.source_cell = pile->second.cell;
  return false;
}

bool can_reach(const World& world, const RailNet& net, const Tile& tile, MachineId machine,
               KindId kind) {
  const RouteId route = route_to(world.site.stations, net, machine, kind);
  return route != none<RouteId> && net.tiles_beyond(tile.run, route);
}

void check_bot(World& world, Bot& bot, std::span<const Cell> toggled, bool regions_changed) {
  const Terrain& terrain = world.ground.terrain;
  if (!bot.job && !toggled.empty()) {
    // Any change may move the footing of a bot that has been built over.
    const bool disturbed = regions_changed || !bot.resting || toggled.size() > most_cells_tested ||
                           std::ranges::find(toggled, bot.cell) != toggled.end();
    if (disturbed) {
      unlist(world.ground, bot);
      relist(world.ground, bot);
    }
  }
  if (bot.job && bot.job->to != none<MachineId> && !terrain.is_all_open() &&
      world.rules().choices.readdress == Readdress::unreachable_too) {
    const RegionId region = terrain.region_of(bot.cell);
    if (terrain.region_of(bot.job->destination_cell) != region ||
        terrain.region_of(bot.job->goal()) != region)
      drop_job(world, bot);
  }
  if (bot.path.empty()) return;
  if (bot.job && bot.path.end() == bot.job->goal() && toggled.size() <= most_cells_tested &&
      !bot.path.may_change(terrain, bot.cell, toggled))
    return;
  const Cell next = bot.path.next(bot.cell);
  plan_walk(terrain, bot);
  if (bot.path.empty() || bot.path.next(bot.cell) != next) bot.progress = {};
}

void readdress_tile(World& world, const Island& island, Tile& tile,
                    std::map<const RailNet*, Customers>& known) {
  sort_tile_stacks(tile);
  for (TileStack& tile_stack : tile.tile_stacks) {
    if (tile_stack.to != none<MachineId>) continue;
    const auto [entry, fresh] = known.try_emplace(&island.rails[tile.net]);
    Customers& customers = entry->second;
    if (fresh) add_customers(world.site.stations, island, tile.net, customers);
    const auto best = std::find_if(customers.begin(), customers.end(), [&](const Customer& one) {
      return one.rank.kind == tile_stack.kind &&
             tile_stack.giver.may_give_to(world.machine(one.machine).trader()) &&
             can_reach(world, island.rails[tile.net], tile, one.machine, tile_stack.kind) &&
             world.machine(one.machine).demand(tile_stack.kind) >= one_unit;
    });
    if (best == customers.end()) {
      drop_pile(world.ground, {tile_stack.kind, one_unit}, tile.place.cell);
    } else {
      tile_stack.to = best->machine;
      book(world, {{tile_stack.to}, Flow::in, tile_stack.kind}, one_unit);
    }
  }
  std::erase_if(tile.tile_stacks,
                [](const TileStack& tile_stack) { return tile_stack.to == none<MachineId>; });
}

void readdress_bot(World& world, Bot& bot) {
  Job& job = *bot.job;
  const RegionId region = world.ground.terrain.region_of(bot.cell);
  std::optional<Rank> best;
  for (const MachineId id : world.site.stations.ids()) {
    if (!is_served(world, id) || world.machine(id).demand(job.kind) < one_unit ||
        !job.giver.may_give_to(world.machine(id).trader()))
      continue;
    const Rank rank = world.machine(id).rank(job.kind);
    if (best && *best < rank) continue;
    for (const BotPort& bot_port : world.site.bodies[id].bot_ports) {
      if (bot_port.region != region ||
          (job.to == id &&
           distance(bot_port.cell, bot.cell) >= distance(job.destination_cell, bot.cell)))
        continue;
      best = rank;
      job.to = id;
      job.destination_cell = bot_port.cell;
    }
  }
  if (best) return book(world, {{job.to}, Flow::in, job.kind}, one_unit);
  drop_pile(world.ground, {job.kind, one_unit}, bot.cell);
  bot.job.reset();
  relist(world.ground, bot);
}

}  // namespace

/// claim/dead-end
void drop_dead_ends(World& world, std::span<const TileId> tiles) {
  if (!world.pending.dead_machines.empty())
    for (const TileId id : tiles)
      for (TileStack& tile_stack : world.site.tiles[id].tile_stacks)
        if (tile_stack.to != none<MachineId> && !world.site.is_standing(tile_stack.to))
          drop_destination(world, tile_stack);
  const bool any_died = !world.pending.dead_machines.empty();
  for (Bot& bot : world.ground.bots)
    if (bot.job && (any_died || bot.job->from.is_pile()) &&
        (has_lost_source(world, *bot.job) || !world.site.is_standing(bot.job->to)))
      drop_job(world, bot);
}

/// claim/unreachable
void drop_unreachable(World& world, std::span<const NetRef> rails, std::span<const Cell> toggled,
                      bool regions_changed) {
  for (const auto [island, id] : rails) {
    const RailNet& net = world.islands[island].rails[id];
    for (const TileId tile : net.tiles)
      for (TileStack& tile_stack : world.site.tiles[tile].tile_stacks) {
        if (tile_stack.to == none<MachineId> ||
            can_reach(world, net, world.site.tiles[tile], tile_stack.to, tile_stack.kind))
          continue;
        if (world.rules().choices.readdress == Readdress::unreachable_too)
          drop_destination(world, tile_stack);
        else  // Its destination may be far off, and it must not miss the edits there.
          world.pending.stale_tiles.push_back(tile);
      }
  }
  for (Bot& bot : world.ground.bots) check_bot(world, bot, toggled, regions_changed);
}

/// claim/readdress and claim/abandon
void readdress(World& world, std::span<const NetRef> rails) {
  // Oldest first over the whole floor, since the piles that they leave have ages too.
  std::vector<const Track*> tracks;
  for (const auto [island, id] : rails)
    for (const Track& track : world.islands[island].rails[id].tracks) tracks.push_back(&track);
  std::ranges::sort(tracks, {}, &Track::age);
  std::map<const RailNet*, Customers> known;
  for (const Track* const track : tracks)
    for (std::size_t place = track->tiles.size(); place-- > 0;)
      if (Tile& tile = world.site.tiles[track->tiles[place]]; !tile.tile_stacks.empty())
        readdress_tile(world, world.islands[tile.island], tile, known);
  for (Bot& bot : world.ground.bots)
    if (bot.job && bot.job->to == none<MachineId>) readdress_bot(world, bot);
}

}  // namespace floorproof::fast
