// Rails.
#include <fmt/format.h>

#include "properties/rules/property.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::properties {
namespace {

const Column<LaneId, Lane>& rail_lanes(const Change& c) {
  return c.after.get<Sections>().rails.lanes;
}

const RailNetwork& rail_network_at(const Moment& floor, TileId tile) {
  return floor.get<RailNetworks>().all[floor.get<TileLinks>()[tile].network.value()];
}

bool leads_into(const Change& c, const Lane& from, const Lane& to) {
  return std::ranges::count(from.exits, LaneEnd{id_at<LaneId>(&to - rail_lanes(c).data())}) > 0;
}

PROPERTY(rail_link, a_tile_that_branches_is_a_run_by_itself) {
  across(P::topology, [](const Change& c) {
    for (const TileId id : c.after.tiles(Carrier::rail))
      if (!c.after.get<Tiles>()[id].branches.empty())
        HOLDS(c.after.lane_of(id).tiles == std::vector{id});
  });
}

PROPERTY(rail_speed, a_free_front_moves_at_the_rails_own_speed) {
  across(
      P::rail_advance,
      [](const Change& c) {
        for (const Lane& lane : rail_lanes(c)) {
          const std::vector<Placed> before = c.before.stacks_on(lane);
          if (!before.empty() &&
              before[0].position + c.budget().rail + c.rules().spacing() < lane.length() &&
              rail_network_at(c.after, lane.tiles[0]).life == Life::working)
            HOLDS(c.after.stacks_on(lane).at(0).position == before[0].position + c.budget().rail);
        }
      },
      {Feature::odd_rates});
}

PROPERTY(rail_branch, a_stack_leaves_a_branch_only_by_a_way_to_its_destination) {
  across(P::rail_advance, [](const Change& c) {
    for (const Event& event : c.of({"rail/pass"_rule})) {
      const std::vector<Placed> stacks = c.after.stacks_on(c.after.lane_of(event.object));
      if (c.after.get<Tiles>()[std::get<TileId>(event.subject)].branches.empty() || stacks.empty())
        continue;
      const Stack& last = stacks.back().stack;
      HOLDS(route_length(rail_network_at(c.after, last.tile), c.after.get<TileLinks>()[last.tile],
                         last.delivery.to.target)
                .has_value());
    }
  });
}

/// Generated factories seldom have two stacks at one join, so this draws a join of three rails.
FloorFile any_busy_join() {
  std::string script = R"({"do": "supply", "kind": "ore", "per_minute": 6000},
      {"do": "lay", "carrier": "rail", "path": [[0, 0], [3, 0]]},
      {"do": "place", "type": "sink", "at": [4, 0], "kinds": ["ore"]},)";
  for (const Side from : {Side::west, Side::north, Side::south}) {
    Cell dock;
    for (int steps = *rc::gen::resize(100, rc::gen::inRange(2, 6)); steps > 0; --steps)
      dock = beside(dock, from);
    script += fmt::format(R"({{"do": "place", "type": "dock", "at": {0}, "facing": "{1}"}},
        {{"do": "lay", "carrier": "rail", "path": [{2}, {3}], "facing": "{1}"}},)",
                          text(dock), word(opposite(from)), text(beside(dock, opposite(from))),
                          text(beside({}, from)));
  }
  return parse_floor("", R"({"catalogue": {"kinds": {"ore": "solid"}}, "script": [)" + script +
                             R"({"do": "step", "seconds": 10}]})");
}

PROPERTY(rail_join, no_entry_has_two_turns_running_while_another_waits) {
  for_all([] {
    check_changes(any_busy_join(), P::rail_advance, [&](const Change& c) {
      Side previous =
          c.before.get<RailCargo>().turns[c.before.get<Grid>().find<TileId>({}).value()].last;
      for (const Event& turn : c.of({"rail/turn"_rule})) {
        if (turn.waiting != EnumSet<Side>{turn.side}) HOLDS(turn.side != previous);
        previous = turn.side;
      }
    });
  });
}

PROPERTY(rail_route, a_tile_is_one_further_than_the_nearest_that_it_leads_to) {
  across(P::topology, [](const Change& c) {
    const TileLinks& links = c.after.get<TileLinks>();
    for (const TileId id : c.after.tiles(Carrier::rail))
      for (const auto& [target, route] : rail_network_at(c.after, id).routes) {
        std::set<std::int32_t> ways;
        for (const Link& link : links[id].sides) {
          if (link.flow == Flow::in) continue;
          if (const auto* const port = std::get_if<PortLink>(&link.other);
              port != nullptr && leads_to(*port, target))
            ways.insert(1);
          if (const auto* const next = std::get_if<TileId>(&link.other))
            if (const auto rest = route_length(rail_network_at(c.after, id), links[*next], route))
              ways.insert(*rest + 1);
        }
        HOLDS(route_length(rail_network_at(c.after, id), links[id], route) ==
              (ways.empty() ? std::nullopt : std::optional{*ways.begin()}));
      }
  });
}

PROPERTY(rail_advance, no_stack_moves_back_or_further_than_the_travel) {
  across(P::rail_advance, [](const Change& c) {
    for (const Lane& lane : rail_lanes(c)) {
      const std::vector<Placed> before = c.before.stacks_on(lane);
      if (before.empty() || before[0].position + c.budget().rail >= lane.length()) continue;
      const std::vector<Placed> after = c.after.stacks_on(lane);
      for (std::size_t i = 0; i < before.size(); ++i)
        HOLDS(before[i].position <= after.at(i).position &&
              after.at(i).position - before[i].position <= c.budget().rail);
    }
  });
}

PROPERTY(rail_turn, a_stack_enters_a_join_only_from_the_side_that_has_the_turn) {
  across(P::rail_advance, [](const Change& c) {
    Column<TileId, Turn> turns = c.before.get<RailCargo>().turns;
    for (const Event& event : c.of({"rail/turn"_rule, "rail/pass"_rule})) {
      if (event.rule == "rail/turn"_rule)
        turns[std::get<TileId>(event.subject)] = {event.side, true};
      if (event.rule == "rail/turn"_rule || !is_join(c.after.lane_of(event.object))) continue;
      const auto join = std::get<TileId>(event.object);
      HOLDS(std::exchange(turns[join].held, false));
      HOLDS(beside(c.after.get<Tiles>()[join].place.cell, turns[join].last) ==
            c.after.get<Tiles>()[std::get<TileId>(event.subject)].place.cell);
    }
  });
}

PROPERTY(rail_pass, a_stack_goes_only_to_a_run_that_its_own_leads_into) {
  across(P::rail_advance, [](const Change& c) {
    for (const Event& event : c.of({"rail/pass"_rule}))
      HOLDS(leads_into(c, c.after.lane_of(event.subject), c.after.lane_of(event.object)));
  });
}

PROPERTY(rail_deliver, what_was_coming_is_now_held) {
  across(P::rail_advance, [](const Change& c) {
    for (const Event& event : c.of({"rail/deliver"_rule})) {
      const auto gain = [&](Amount Row::*column) {
        return c.after.sum(event.object, event.lot.kind, column) -
               c.before.sum(event.object, event.lot.kind, column);
      };
      HOLDS(gain(&Row::held) == c.moved_like(event) && gain(&Row::inbound) == -c.moved_like(event));
    }
  });
}

PROPERTY(rail_load, it_loads_only_what_is_demanded_and_reserves_it) {
  across(P::rail_load, [](const Change& c) {
    for (const Event& event : c.of({"rail/load"_rule})) {
      const KindId kind = event.lot.kind;
      HOLDS(c.after.sum(event.object, kind, &Row::inbound) ==
            c.before.sum(event.object, kind, &Row::inbound) + c.moved_like(event));
      // A machine that gives may make room by doing so.
      if (std::ranges::count(c.events, event.object, &Event::subject) == 0)
        HOLDS(c.moved_like(event) <= c.before.machine(event.object).demand(kind));
    }
  });
}

PROPERTY(rail_source, a_source_is_another_machine_that_offered_the_kind) {
  across(P::rail_load,
         [](const Change& c) {
           for (const Event& event : c.of({"rail/load"_rule}))
             HOLDS(event.subject != event.object &&
                   c.before.machine(event.subject).offer(event.lot.kind) >= one_unit);
         },
         {Feature::contention});
}

}  // namespace
}  // namespace floorproof::properties
