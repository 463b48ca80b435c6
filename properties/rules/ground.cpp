// Bots and piles.
#include "properties/rules/property.hpp"
#include "reference/bots/navigation.hpp"

namespace floorproof::properties {
namespace {

std::vector<std::pair<Bot, Job>> new_jobs(const Change& c) {
  std::vector<std::pair<Bot, Job>> jobs;
  for (const auto& [id, bot] : c.after.get<Bots>().all)
    if (bot.job && !c.before.get<Bots>().all.at(id).job) jobs.emplace_back(bot, *bot.job);
  return jobs;
}

std::vector<Pile> new_piles(const Change& c) {
  std::vector<Pile> piles;
  for (const auto& [id, pile] : c.after.get<Piles>().all)
    if (!c.before.get<Piles>().all.contains(id)) piles.push_back(pile);
  return piles;
}

/// Those with fewer steps from `from` than `to` has.
std::vector<Cell> cells_nearer(Cell from, Cell to) {
  std::vector<Cell> cells;
  const int reach = distance(from, to);
  for (int y = -reach; y <= reach; ++y)
    for (int x = -reach; x <= reach; ++x)
      if (std::abs(x) + std::abs(y) < reach) cells.push_back(from + Cell{x, y});
  return cells;
}

PROPERTY(bot_job, it_reserves_at_both_ends_of_machines_that_bots_serve) {
  across(P::bot_dispatch, [](const Change& c) {
    for (const Event& event : c.of({"bot/dispatch"_rule})) {
      const KindId kind = event.lot.kind;
      HOLDS(c.after.machine(event.object).settings.bots);
      HOLDS(c.after.sum(event.object, kind, &Row::inbound) ==
            c.before.sum(event.object, kind, &Row::inbound) + c.moved_like(event));
      if (std::holds_alternative<MachineId>(event.subject))
        HOLDS(c.after.machine(event.subject).settings.bots &&
              c.after.sum(event.subject, kind, &Row::outbound) >
                  c.before.sum(event.subject, kind, &Row::outbound));
    }
  });
}

PROPERTY(bot_region, a_bot_can_walk_to_both_ends_of_its_new_job) {
  across(P::bot_dispatch, [](const Change& c) {
    const Navigation& ground = c.after.get<Navigation>();
    for (const auto& [bot, job] : new_jobs(c))
      for (const Cell end : {job.source_cell, job.destination_cell})
        if (!ground.enclosed.empty() && !ground.blocked.contains(end))
          HOLDS(end == bot.cell || !find_path(ground, bot.cell, end).empty());
  });
}

PROPERTY(bot_walk, it_keeps_to_its_speed_and_to_free_cells) {
  across(P::bot_walk,
         [](const Change& c) {
           const auto& blocked = c.after.get<Navigation>().blocked;
           for (const auto& [id, bot] : c.after.get<Bots>().all) {
             const Bot& was = c.before.get<Bots>().all.at(id);
             if (bot.cell == was.cell) continue;
             HOLDS(cell_length * distance(was.cell, bot.cell) <= was.progress + c.budget().bot);
             HOLDS(!blocked.contains(bot.cell) || blocked.contains(was.cell));
           }
         },
         {Feature::walls});
}

PROPERTY(bot_walk_out, no_free_cell_is_nearer) {
  across(P::topology,
         [](const Change& c) {
           const Navigation& ground = c.after.get<Navigation>();
           for (const Cell cell : ground.blocked) {
             HOLDS(!ground.blocked.contains(bot_walk_out(ground, cell)));
             for (const Cell nearer : cells_nearer(cell, bot_walk_out(ground, cell)))
               HOLDS(ground.blocked.contains(nearer));
           }
         },
         {Feature::multi_cell});
}

PROPERTY(bot_dispatch, a_lone_job_goes_to_the_nearest_bot_and_to_a_pile_before_a_machine) {
  across(P::bot_dispatch, [](const Change& c) {
    const auto jobs = new_jobs(c);
    if (jobs.size() != 1) return;
    const auto& [chosen, job] = jobs[0];
    const auto in_region = [&, from = chosen.cell](Cell cell) {
      return region_of(c.after.get<Navigation>(), cell) ==
             region_of(c.after.get<Navigation>(), from);
    };
    for (const auto& [id, bot] : c.after.get<Bots>().all)
      if (!bot.job && in_region(bot.cell))
        HOLDS(distance(chosen.cell, job.source_cell) <= distance(bot.cell, job.source_cell));
    for (const auto& [id, pile] : c.before.get<Piles>().all)
      if (pile.kind == job.kind && pile.placed && pile.reserved < pile.count &&
          in_region(pile.cell))
        HOLDS(std::holds_alternative<PileId>(job.source) &&
              distance(job.source_cell, job.destination_cell) <=
                  distance(pile.cell, job.destination_cell));
  });
}

PROPERTY(bot_rail_priority, it_fetches_only_from_a_machine_that_loads_a_rail) {
  across(P::bot_rail_priority, [](const Change& c) {
    const RailNetworks& networks = c.after.get<RailNetworks>();
    for (const Event& event : c.of({"bot/rail-priority"_rule})) {
      const FloorIndex source =
          c.after.get<MachineLinks>().of[std::get<MachineId>(event.subject)].index.value();
      HOLDS(std::ranges::any_of(networks.oldest_first, [&](NetworkId id) {
        return networks.all[id].life == Life::working &&
               std::ranges::any_of(networks.all[id].loaders, [&](const RailLoader& loader) {
                 return loader.port.machine == source;
               });
      }));
    }
  });
}

PROPERTY(bot_sweep, it_is_of_a_pile_that_no_machine_demands_and_the_sweeper_does_not_name) {
  across(P::bot_dispatch, [](const Change& c) {
    for (const Event& event : c.of({"bot/sweep"_rule})) {
      const Machine sweeper = c.after.machine(event.object);
      HOLDS(std::holds_alternative<PileId>(event.subject) && sweeper.settings.sweep &&
            !sweeper.names(event.lot.kind));
      for (const MachineId id : c.after.machines())
        HOLDS(c.after.machine(id).demand(event.lot.kind) == Amount{});
    }
  });
}

PROPERTY(bot_pick_up, it_comes_at_the_source_once_the_wait_is_over) {
  across(P::bot_hand_off, [](const Change& c) {
    for (const Event& event : c.of({"bot/pick-up"_rule})) {
      const Job& job = c.before.job_of(event.object);
      HOLDS(job.pick_up_left <= c.budget().time && !job.loaded() &&
            c.after.job_of(event.object).loaded());
      HOLDS(c.after.get<Bots>().all.at(std::get<BotId>(event.object)).cell == job.source_cell);
    }
  });
}

PROPERTY(bot_deliver, the_job_and_its_reservation_end_at_the_destination) {
  across(P::bot_hand_off, [](const Change& c) {
    for (const Event& event : c.of({"bot/deliver"_rule})) {
      const Bot& bot = c.after.get<Bots>().all.at(std::get<BotId>(event.subject));
      HOLDS(!bot.job && bot.cell == c.before.job_of(event.subject).destination_cell);
      HOLDS(c.after.sum(event.object, event.lot.kind, &Row::inbound) ==
            c.before.sum(event.object, event.lot.kind, &Row::inbound) - c.moved_like(event));
    }
  });
}

PROPERTY(bot_consume, a_swept_component_is_counted_and_not_stocked) {
  across(P::bot_hand_off, [](const Change& c) {
    for (const Event& event : c.of({"bot/consume"_rule})) {
      const auto consumed = [&](const Moment& floor) {
        return floor.get<Counters>().totals[event.lot.kind][Total::consumed];
      };
      HOLDS(consumed(c.after) >= consumed(c.before) + c.moved_like(event));
      if (c.events.size() == 1) HOLDS(c.after.get<Buffers>() == c.before.get<Buffers>());
    }
  });
}

PROPERTY(pile_drop, a_removal_leaves_one_unplaced_pile_for_each_solid_kind) {
  across_edits([](const Change& c) {
    if (!c.fired("pile/drop"_rule)) return;
    const std::vector<Pile> piles = new_piles(c);
    HOLDS(!piles.empty() && std::ranges::none_of(piles, &Pile::placed));
    HOLDS(std::ranges::adjacent_find(piles, std::greater_equal{}, &Pile::kind) == piles.end());
  });
}

PROPERTY(pile_spill, the_fluid_of_a_removed_machine_is_lost) {
  across_edits([](const Change& c) {
    if (!c.fired("pile/spill"_rule)) return;
    const State before = c.before.state();
    const State after = c.after.state();
    for (const KindId kind : before.totals.ids()) {
      const auto change = [&](Total total) {
        return after.totals[kind][total] - before.totals[kind][total];
      };
      if (c.setup().form_of(kind) == Form::fluid)
        HOLDS(change(Total::lost) == -(change(Total::held) + change(Total::running)));
    }
  });
}

PROPERTY(pile_place, no_nearer_cell_would_do) {
  across(P::piles, [](const Change& c) {
    for (const Event& event : c.of({"pile/place"_rule})) {
      const auto id = std::get<PileId>(event.subject);
      const Pile& pile = c.after.get<Piles>().all.at(id);
      HOLDS(pile.placed && !c.after.get<Grid>().cells.contains({pile.cell}));
      for (const Cell nearer : cells_nearer(c.before.get<Piles>().all.at(id).cell, pile.cell))
        HOLDS(c.after.get<Grid>().cells.contains({nearer}) ||
              !c.after.get<Piles>().suits(nearer, pile.kind));
    }
  });
}

PROPERTY(pile_join, the_counts_add_up) {
  across(P::piles, [](const Change& c) {
    if (!c.fired("pile/join"_rule)) return;
    HOLDS(c.after.state().totals == c.before.state().totals);
    HOLDS(c.after.get<Piles>().all.size() + c.of({"pile/join"_rule}).size() ==
          c.before.get<Piles>().all.size());
  });
}

PROPERTY(pile_unplace, no_placed_pile_is_under_what_is_built) {
  across_edits([](const Change& c) {
    if (!c.fired("pile/unplace"_rule)) return;
    for (const auto& [id, pile] : c.after.get<Piles>().all)
      HOLDS(!pile.placed || !c.after.get<Grid>().cells.contains({pile.cell}));
  });
}

}  // namespace
}  // namespace floorproof::properties
