// Walking, picking up and delivering, and the reservations that go with them.
#include "engines/floor/ground/steps.hpp"

namespace floorproof::fast {
namespace {

bool source_is_there(const World& world, const Job& job) {
  if (!job.from.is_pile()) return world.site.is_standing(job.from.machine);
  const auto pile = world.ground.piles.find(job.from.pile);
  return pile != world.ground.piles.end() && pile->second.placed &&
         pile->second.cell == job.source_cell;
}

/// bot/pick-up
void pick_up(World& world, Job& job) {
  if (!source_is_there(world, job)) return;
  job.pick_up_left -= std::min(job.pick_up_left, world.pass.span.time);
  if (job.pick_up_left > Microseconds{}) return;
  job.loaded = true;
  if (!job.from.is_pile()) {
    book(world, {job.from, Flow::out, job.kind}, -one_unit);
    return world.around(job.from.machine).take(job.from.machine, {job.kind, one_unit});
  }
  Ground& ground = world.ground;
  Pile& pile = ground.piles.at(job.from.pile);
  pile.reserved -= one_unit;
  pile.lot.amount -= one_unit;
  if (pile.lot.amount > Amount{}) return;
  ground.pile_cells.erase(pile.cell);
  ground.piles.erase(job.from.pile);
}

/// bot/deliver and bot/consume
void drop_off(World& world, Bot& bot) {
  const Job job = *bot.job;
  if (!world.site.is_standing(job.to)) return;
  if (job.sweeping) {
    world.machine(job.to).count_consumed({job.kind, one_unit});
  } else {
    book(world, {{job.to}, Flow::in, job.kind}, -one_unit);
    world.around(job.to).deliver(job.to, {job.kind, one_unit});
  }
  bot.job.reset();
  relist(world.ground, bot);
}

}  // namespace

void plan_walk(const Terrain& terrain, Bot& bot) {
  bot.path.find(terrain, bot.cell, bot.job ? bot.job->goal() : terrain.footing(bot.cell));
}

void find_ways(Ground& ground) {
  for (Bot& bot : ground.bots) {
    if (bot.resting || !bot.path.empty() || (bot.job && bot.job->goal() == bot.cell)) continue;
    bot.resting = !bot.job && !ground.terrain.is_blocked(bot.cell);
    if (!bot.resting) plan_walk(ground.terrain, bot);
  }
}

void walk_bots(Ground& ground, Micrometres travel) {
  for (Bot& bot : ground.bots) {
    if (bot.path.empty()) continue;
    bot.progress += travel;
    if (bot.progress < cell_length) continue;
    unlist(ground, bot);
    for (; !bot.path.empty() && bot.progress >= cell_length; bot.progress -= cell_length)
      bot.cell = bot.path.step(bot.cell);
    if (bot.path.empty()) bot.stop();
    relist(ground, bot);
  }
}

void hand_off(World& world) {
  for (Bot& bot : world.ground.bots) {
    if (!bot.path.empty() || !bot.job || bot.cell != bot.job->goal()) continue;
    if (bot.job->loaded)
      drop_off(world, bot);
    else
      pick_up(world, *bot.job);
  }
}

void book(World& world, const Reservation& reservation, Amount change) {
  const auto& [at, flow, kind] = reservation;
  if (world.site.is_standing(at.machine))
    return world.around(at.machine).reserve(at.machine, flow, {kind, change});
  const auto pile = world.ground.piles.find(at.pile);
  if (pile == world.ground.piles.end()) return;
  unlist(world.ground, at.pile, pile->second);
  pile->second.reserved += change;
  relist(world.ground, at.pile, pile->second);
}

void let_lapse(World& world, const Reservation& reservation) {
  if (world.rules().choices.reservations == Reservations::release)
    book(world, reservation, -one_unit);
  else
    world.pending.lapsed.push_back(reservation);
}

void let_lapse(World& world, const Job& job) {
  if (!job.sweeping) let_lapse(world, {{job.to}, Flow::in, job.kind});
  if (!job.loaded) let_lapse(world, {job.from, Flow::out, job.kind});
}

}  // namespace floorproof::fast
