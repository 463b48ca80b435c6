// Rebuilds, sections, networks and claims.
#include "properties/rules/property.hpp"
#include "reference/census.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::properties {
namespace {

/// Calls `check` with the pipe networks before and after, and then with the rail networks.
void with_networks(const Change& c, auto check) {
  check(Carrier::pipe, c.before.get<PipeNetworks>(), c.after.get<PipeNetworks>());
  check(Carrier::rail, c.before.get<RailNetworks>(), c.after.get<RailNetworks>());
}

bool is_listed(const auto& networks, NetworkId id) {
  return std::ranges::count(networks.oldest_first, id) > 0;
}

bool has_its_machine(const Moment& floor, const Address& address) {
  const std::optional<MachineId> id = floor.get<Indexes>().machine_at(address.target.machine);
  return id && floor.get<Bodies>()[*id].serial == address.meant;
}

bool counts_what_is_coming(const Moment& floor) {
  Amount coming;
  for (const MachineId id : floor.machines())
    for (const Row& row : floor.machine(id).buffer.rows) coming += row.inbound;
  return coming == units(std::ranges::count_if(floor.deliveries(), [&](const Delivery& each) {
           return each.claim.addressed && !each.claim.sweeping && has_its_machine(floor, each.to);
         }));
}

PROPERTY(topology_dirty, the_rebuild_comes_a_pass_after_the_change) {
  across_passes(
      [](const Change& c) {
        if (!c.before.get<Requests>().changed ||
            c.rules().choices.dirty_tag != DirtyTiming::next_frame)
          return;
        HOLDS(c.after.get<DirtyTag>().set &&
              c.fired("topology/rebuild"_rule) == c.before.get<DirtyTag>().set);
      },
      {Feature::removals});
}

PROPERTY(topology_timing, every_edit_but_a_put_or_a_bot_asks_for_a_rebuild) {
  across_edits(
      [](const Change& c) {
        if (c.refused || c.before.get<Requests>().changed || c.fired("edit/clear"_rule) ||
            c.fired("edit/reload"_rule))
          return;
        HOLDS(c.after.get<Requests>().changed ==
              (!c.fired("edit/put"_rule) && !c.fired("edit/bot"_rule)));
      },
      {Feature::puts, Feature::flips, Feature::settings});
}

PROPERTY(topology_rebuild, all_that_is_built_is_linked) {
  across(P::topology,
         [](const Change& c) {
           for (const TileId id : c.after.get<Tiles>()) HOLDS(c.after.get<TileLinks>()[id].linked);
           for (const Delivery& delivery : c.after.deliveries()) HOLDS(delivery.claim.addressed);
         },
         {Feature::removals});
}

PROPERTY(topology_index, each_machine_keeps_an_index_that_finds_it) {
  across(P::topology,
         [](const Change& c) {
           for (const MachineId id : c.after.machines()) {
             const FloorIndex index = c.after.get<MachineLinks>().of[id].index.value();
             HOLDS(c.after.get<Indexes>().machine_at(index) == id &&
                   c.before.get<MachineLinks>().of[id].index.value_or(index) == index);
           }
         },
         {Feature::removals});
}

PROPERTY(topology_stale_link, nothing_moves_to_or_from_a_machine_that_is_gone) {
  across_passes([](const Change& c) {
    if (!c.fired("topology/stale-link"_rule)) return;
    for (const Event& event : c.events)
      for (const Entity& end : {event.subject, event.object})
        if (const auto* const id = std::get_if<MachineId>(&end))
          HOLDS(c.after.get<Bodies>().has(*id));
  });
}

PROPERTY(section_cut, every_belt_stack_stays_where_it_is) {
  across(P::topology,
         [](const Change& c) {
           const auto on_belts = [](const Moment& floor) {
             std::vector<StackState> stacks = floor.state().stacks;
             std::erase_if(stacks,
                           [](const StackState& stack) { return stack.on == Bearer::rail; });
             return stacks;
           };
           if (!c.fired("belt/flip"_rule) && !on_belts(c.before).empty())
             HOLDS(on_belts(c.after) == on_belts(c.before));
         },
         {Feature::belts, Feature::removals});
}

PROPERTY(section_boundary, only_a_runs_last_section_is_short) {
  across(P::topology,
         [](const Change& c) {
           for (const Lane& lane : c.after.get<Sections>().belts.lanes)
             for (const SectionId id : lane.sections) {
               const auto tiles = std::ssize(c.after.get<Sections>().all[id].tiles);
               HOLDS(tiles == c.rules().section_tiles ||
                     (id == lane.sections.back() && tiles < c.rules().section_tiles));
             }
         },
         {Feature::belts});
}

PROPERTY(network_spawn, a_new_network_does_not_work_yet) {
  across(P::topology, [](const Change& c) {
    with_networks(c, [](Carrier, const auto& before, const auto& after) {
      for (const NetworkId id : after.oldest_first)
        if (!is_listed(before, id)) HOLDS(after.all[id].life == Life::spawning);
    });
  });
}

PROPERTY(network_keep, a_part_keeps_the_network_whose_oldest_tile_is_its_own) {
  across(P::topology, [](const Change& c) {
    with_networks(c, [](Carrier, const auto& before, const auto& after) {
      for (const NetworkId id : after.oldest_first)
        for (const NetworkId old : before.oldest_first)
          if (before.all[old].oldest == after.all[id].oldest)
            HOLDS(id == old && after.all[id].life == Life::working);
    });
  });
}

PROPERTY(network_heir, a_network_lives_on_only_with_its_oldest_surviving_tile) {
  across(P::topology, [](const Change& c) {
    with_networks(c, [&](Carrier carrier, const auto& before, const auto& after) {
      std::map<NetworkId, std::map<Serial, TileId>> survivors;
      for (const TileId tile : c.after.tiles(carrier))
        if (const auto old = c.before.get<TileLinks>()[tile].network)
          survivors[*old][c.after.get<Tiles>()[tile].serial] = tile;
      for (const auto& [old, tiles] : survivors)
        if (is_listed(after, old) && tiles.size() < before.all[old].tiles.size())
          HOLDS(c.after.get<TileLinks>()[tiles.begin()->second].network == old);
    });
  });
}

PROPERTY(network_destroy, a_network_that_is_not_kept_has_no_tile) {
  across(P::topology, [](const Change& c) {
    with_networks(c, [&](Carrier carrier, const auto& before, const auto& after) {
      for (const NetworkId id : before.oldest_first) {
        if (is_listed(after, id)) continue;
        HOLDS(after.all[id].life == Life::retired);
        for (const TileId tile : c.after.tiles(carrier))
          HOLDS(c.after.get<TileLinks>()[tile].network != id);
      }
    });
  });
}

PROPERTY(claim_dead_end, no_claim_is_left_for_a_machine_that_is_gone) {
  across(P::topology, [](const Change& c) {
    if (c.fired("claim/dead-end"_rule))
      HOLDS(std::ranges::all_of(c.after.deliveries(), [&](const Delivery& each) {
        return has_its_machine(c.after, each.to);
      }));
  });
}

PROPERTY(claim_unreachable, every_rail_stack_is_left_with_a_route) {
  across(P::topology, [](const Change& c) {
    if (!c.fired("claim/unreachable"_rule)) return;
    each_stack(c.after.get<RailCargo>(), [&](const Stack& stack) {
      const TileLink& tile = c.after.get<TileLinks>()[stack.tile];
      HOLDS(route_length(c.after.get<RailNetworks>().all[tile.network.value()], tile,
                         stack.delivery.to.target)
                .has_value());
    });
  });
}

PROPERTY(claim_recount, what_is_coming_is_what_the_claims_come_to) {
  across(P::topology, [](const Change& c) {
    if (c.fired("claim/recount"_rule) && !c.after.deliveries().empty())
      HOLDS(counts_what_is_coming(c.after));
  });
}

PROPERTY(claim_release, a_removal_leaves_the_counts_that_a_recount_would) {
  across_edits([](const Change& c) {
    if (c.fired("claim/release"_rule)) HOLDS(counts_what_is_coming(c.after));
  });
}

PROPERTY(claim_readdress, the_new_destination_has_the_cargo_coming) {
  across(P::topology, [](const Change& c) {
    for (const Event& event : c.of({"claim/readdress"_rule}))
      HOLDS(c.after.sum(event.object, event.lot.kind, &Row::inbound) >= c.moved_like(event));
  });
}

PROPERTY(claim_abandon, unwanted_cargo_is_a_new_pile_of_one) {
  across(P::topology, [](const Change& c) {
    for (const Event& event : c.of({"claim/abandon"_rule})) {
      const Pile& pile = c.after.get<Piles>().all.at(std::get<PileId>(event.object));
      HOLDS(pile.kind.id == event.lot.kind && pile.count == one_unit && !pile.placed);
    }
  });
}

}  // namespace
}  // namespace floorproof::properties
