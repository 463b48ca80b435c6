// Bots (4.10): dispatch, sweeping (4.4), movement and hand-off. They fly, so there is no
// navigation grid and no path can fail.
#include <algorithm>
#include <tuple>

#include "demand.h"
#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

bool bots_serve(Floor& floor, Entity machine) {
  return floor.get<Settings>(machine).bots && floor.type_of(machine).has_port(PortType::Bot);
}

// Where a bot goes to meet a pile or a machine.
Cell meeting_cell(Floor& floor, Entity entity, Cell from) {
  if (const Pile* pile = floor.find<Pile>(entity)) return pile->at;
  std::optional<Cell> best;
  for (const Port& port : floor.get<Machine>(entity).ports) {
    if (port.type != PortType::Bot) continue;
    if (!best || steps_between(from, port.cell) < steps_between(from, *best)) best = port.cell;
  }
  return *best;
}

int steps_to(Floor& floor, Cell from, Entity entity) {
  return steps_between(from, meeting_cell(floor, entity, from));
}

// ---- Dispatch

bool any_bot_idle(Floor& floor) {
  return floor.registry.storage<BotJob>().size() < floor.bots.size();
}

// The candidate that is fewest steps away, and the earliest of those. -1 steps rules one out.
template <typename Steps>
Entity nearest_of(const std::vector<Entity>& candidates, const Steps& steps_for) {
  Entity nearest = no_entity;
  int fewest = 0;
  for (const Entity candidate : candidates) {
    const int steps = steps_for(candidate);
    if (steps < 0 || (nearest != no_entity && steps >= fewest)) continue;
    nearest = candidate;
    fewest = steps;
  }
  return nearest;
}

template <typename Test>
Entity nearest_pile(Floor& floor, Entity machine, const Test& wanted) {
  Entity nearest = no_entity;
  std::tuple<int, Cell, KindId> best;
  for (auto [entity, pile] : floor.registry.view<Pile>(entt::exclude<Unplaced>).each()) {
    if (pile.count <= pile.outbound || !wanted(pile.kind)) continue;
    const std::tuple rank{steps_to(floor, pile.at, machine), pile.at, pile.kind};
    if (nearest != no_entity && best < rank) continue;
    nearest = entity;
    best = rank;
  }
  return nearest;
}

// Piles come first, which keeps the floor tidy.
Entity source_for(Floor& floor, const Demand& demand) {
  const Entity pile =
      nearest_pile(floor, demand.machine, [&](KindId kind) { return kind == demand.kind; });
  if (pile != no_entity) return pile;
  const Cell at = floor.get<Machine>(demand.machine).at;
  return nearest_of(floor.machines, [&](Entity source) {
    const bool can_give = on_offer(floor, source, demand.kind) >= 1 && bots_serve(floor, source) &&
                          may_give(floor, giver_of(floor, source), demand.machine);
    return can_give ? steps_to(floor, at, source) : -1;
  });
}

int& outbound_at(Floor& floor, const BotJob& job) {
  Pile* pile = floor.find<Pile>(job.from);
  return pile ? pile->outbound : ledger_entry(floor, job.from, job.kind).outbound;
}

void reserve_for(Floor& floor, const BotJob& job) {
  if (!job.carrying) ++outbound_at(floor, job);
  if (!job.sweeping) reserve_room(floor, job.to, job.kind);
}

void start_job(Floor& floor, KindId kind, Entity from, Entity to, bool sweeping) {
  const Entity bot = nearest_of(floor.bots, [&](Entity each) {
    return floor.find<BotJob>(each) ? -1 : steps_to(floor, floor.get<Bot>(each).at, from);
  });
  const Giver giver = floor.find<Machine>(from) ? giver_of(floor, from) : Giver{};
  const BotJob job{kind, from, to, giver, floor.rules.pick_up_seconds, sweeping, false};
  reserve_for(floor, floor.registry.emplace<BotJob>(bot, job));
}

template <typename Test>
void meet_demands(Floor& floor, const Test& allowed) {
  for (const Demand& demand : floor.demands) {
    while (any_bot_idle(floor) && bots_serve(floor, demand.machine) &&
           still_wants_solid(floor, demand)) {
      const Entity source = source_for(floor, demand);
      if (source == no_entity || !allowed(source, demand)) break;
      start_job(floor, demand.kind, source, demand.machine, false);
    }
  }
}

bool may_sweep(Floor& floor, Entity machine, KindId kind) {
  const auto& setting = floor.get<Settings>(machine).kinds;
  return !(setting && has(*setting, kind)) && !any(floor.demands, [&](const Demand& demand) {
    return demand.kind == kind && still_wants_solid(floor, demand);
  });
}

void sweep(Floor& floor) {
  std::vector<Demand> sweepers;
  for (const Entity machine : floor.machines) {
    if (floor.get<Settings>(machine).sweep && bots_serve(floor, machine)) {
      sweepers.push_back(claim_of(floor, machine, no_kind));
    }
  }
  std::sort(sweepers.begin(), sweepers.end());
  for (const Demand& sweeper : sweepers) {
    const auto unwanted = [&](KindId kind) { return may_sweep(floor, sweeper.machine, kind); };
    while (any_bot_idle(floor)) {
      const Entity pile = nearest_pile(floor, sweeper.machine, unwanted);
      if (pile == no_entity) break;
      start_job(floor, floor.get<Pile>(pile).kind, pile, sweeper.machine, true);
    }
  }
}

// ---- Doing a job. Each step spends some of the frame, and returns whether it is done.

bool fly_to(Floor& floor, Bot& bot, Entity entity, float& seconds) {
  if (!floor.exists(entity)) return false;  // It waits for the rebuild.
  const Cell goal = meeting_cell(floor, entity, bot.at);
  bot.past_cm += floor.rules.bot_cm_per_second * seconds;
  while (bot.at != goal && bot.past_cm >= tile_cm) {
    bot.at = beyond(bot.at, way_towards(bot.at, goal));
    bot.past_cm -= tile_cm;
  }
  if (bot.at != goal) return false;
  seconds = std::min(seconds, bot.past_cm / floor.rules.bot_cm_per_second);
  bot.past_cm = 0;
  return true;
}

bool pick_up(Floor& floor, BotJob& job, float& seconds) {
  const float spent = std::min(seconds, job.pick_up_left);
  job.pick_up_left -= spent;
  seconds -= spent;
  if (job.pick_up_left > 0) return false;
  --outbound_at(floor, job);
  if (Pile* pile = floor.find<Pile>(job.from)) {
    if (--pile->count == 0) floor.registry.destroy(job.from);
  } else {
    give_up(floor, job.from, job.kind, 1);
  }
  job.carrying = true;
  return true;
}

void hand_off(Floor& floor, const BotJob& job) {
  if (job.sweeping) {
    floor.get<Consumed>(job.to).amounts[job.kind] += 1;
  } else {
    receive_reserved(floor, job.to, job.kind);
  }
}

bool do_job(Floor& floor, Bot& bot, BotJob& job, float seconds) {
  if (!floor.exists(job.to)) return false;
  if (!job.carrying && !(fly_to(floor, bot, job.from, seconds) && pick_up(floor, job, seconds))) {
    return false;
  }
  if (!fly_to(floor, bot, job.to, seconds)) return false;
  hand_off(floor, job);
  return true;
}

}  // namespace

// The bot rail priority processor. Rails load before bots are dispatched, so without this a rail
// would always beat a bot to a component, whatever the priorities of their machines.
void dispatch_bots_before_rails(Floor& floor) {
  if (floor.registry.storage<RailNetwork>().empty()) return;
  meet_demands(floor, [&](Entity source, const Demand& demand) {
    return rail_serves_lower_priority(floor, source, demand);
  });
}

void dispatch_bots(Floor& floor) {
  if (!any_bot_idle(floor)) return;
  meet_demands(floor, [](Entity, const Demand&) { return true; });
  sweep(floor);
}

void move_bots(Floor& floor, float seconds) {
  for (const Entity bot : floor.bots) {
    BotJob* job = floor.find<BotJob>(bot);
    if (job && do_job(floor, floor.get<Bot>(bot), *job, seconds)) {
      floor.registry.remove<BotJob>(bot);
    }
  }
}

void recount_bot_reservations(Floor& floor) {
  for (const Entity bot : floor.bots) {
    const BotJob* job = floor.find<BotJob>(bot);
    if (!job) continue;
    if (floor.exists(job->to) && (job->carrying || floor.exists(job->from))) {
      reserve_for(floor, *job);
    } else if (!job->carrying) {
      floor.registry.remove<BotJob>(bot);
    }
  }
}

void readdress_bots(Floor& floor) {
  for (const Entity bot : floor.bots) {
    BotJob* job = floor.find<BotJob>(bot);
    if (!job || floor.exists(job->to)) continue;
    const Demand* demand = first_of(floor.demands, [&](const Demand& each) {
      return each.kind == job->kind && bots_serve(floor, each.machine) &&
             still_wants_solid(floor, each) && may_give(floor, job->giver, each.machine);
    });
    if (demand) {
      job->to = demand->machine;
      job->sweeping = false;
      reserve_for(floor, *job);
    } else {
      drop(floor, job->kind, 1, floor.get<Bot>(bot).at);
      floor.registry.remove<BotJob>(bot);
    }
  }
}

}  // namespace engine
