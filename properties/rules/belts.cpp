// Belts and splitters.
#include "properties/rules/property.hpp"

namespace floorproof::properties {
namespace {

const Column<LaneId, Lane>& belt_lanes(const Change& c) {
  return c.after.get<Sections>().belts.lanes;
}

/// The ground tile of the same carrier on that side, if neither has a ramp.
std::optional<TileId> level_neighbour(const Moment& floor, TileId id, Side side) {
  const Tile& tile = floor.get<Tiles>()[id];
  const auto other = floor.get<Grid>().find<TileId>({beside(tile.place.cell, side)});
  if (!other || tile.place.level != Level::ground || !tile.ramps.empty()) return std::nullopt;
  const Tile& next = floor.get<Tiles>()[*other];
  return next.carrier == tile.carrier && next.ramps.empty() ? other : std::nullopt;
}

Micrometres least_gap(const std::vector<Placed>& stacks, Micrometres at_most) {
  for (std::size_t i = 1; i < stacks.size(); ++i)
    at_most = std::min(at_most, stacks[i - 1].position - stacks[i].position);
  return at_most;
}

std::optional<Side> priority_side_of(const Change& c, const Event& event) {
  return c.after.machine(event.subject).settings.priority_side;
}

PROPERTY(belt_run, a_tile_continues_the_belt_behind_it) {
  across(P::topology, [](const Change& c) {
    for (const TileId id : c.after.tiles(Carrier::belt)) {
      const Side facing = c.after.get<Tiles>()[id].facing;
      if (const auto behind = level_neighbour(c.after, id, opposite(facing));
          behind && c.after.get<Tiles>()[*behind].facing == facing)
        HOLDS(c.after.get<TileLinks>()[id].leader == behind);
    }
  });
}

PROPERTY(belt_underpass, a_tile_below_touches_only_tiles_below_and_ramps) {
  across(P::topology, [](const Change& c) {
    for (const TileId id : c.after.get<Tiles>())
      for (const Side side : all_sides) {
        const Link& link = c.after.get<TileLinks>()[id].sides[side];
        if (c.after.get<Tiles>()[id].place.level == Level::ground || link == Link{}) continue;
        const Tile& other = c.after.get<Tiles>()[std::get<TileId>(link.other)];
        HOLDS(other.place.level == Level::under || other.ramps.has(opposite(side)));
      }
  });
}

PROPERTY(belt_oldest_first, older_runs_deliver_and_load_first) {
  across(P::belts,
         [](const Change& c) {
           const auto in_order = [&](RuleId rule, Entity Event::*tile) {
             std::vector<Serial> ages;
             for (const Event& event : c.of({rule})) {
               Serial& age = ages.emplace_back(Serial{std::numeric_limits<std::int32_t>::max()});
               for (const TileId id : c.after.lane_of(event.*tile).tiles)
                 age = std::min(age, c.after.get<Tiles>()[id].serial);
             }
             if (ages.size() > 1) HOLDS(std::ranges::is_sorted(ages));
           };
           in_order("belt/deliver"_rule, &Event::subject);
           in_order("belt/load"_rule, &Event::object);
         },
         {Feature::contention});
}

PROPERTY(belt_order, deliveries_come_before_hand_overs_and_those_before_loading) {
  across(P::belts,
         [](const Change& c) {
           const std::initializer_list<RuleId> phases{"belt/deliver"_rule, "belt/merge"_rule,
                                                      "belt/load"_rule};
           const std::vector<Event> events = c.of(phases);
           if (!events.empty() && events.front().rule != events.back().rule)
             HOLDS(std::ranges::is_sorted(
                 events, {}, [&](const Event& e) { return std::ranges::find(phases, e.rule); }));
         },
         {Feature::splitters});
}

PROPERTY(belt_advance, a_free_front_moves_the_whole_travel_and_no_gap_closes_below_a_spacing) {
  across(P::belts, [](const Change& c) {
    for (const Lane& lane : belt_lanes(c)) {
      const std::vector<Placed> before = c.before.stacks_on(lane);
      if (lane.ring || !lane.merges.empty() || before.empty() ||
          before[0].position + c.budget().belt >= lane.length())
        continue;
      const std::vector<Placed> after = c.after.stacks_on(lane);
      HOLDS(after.at(0).position == before[0].position + c.budget().belt);
      HOLDS(least_gap(after, c.rules().spacing()) >= least_gap(before, c.rules().spacing()));
    }
  });
}

PROPERTY(belt_budget, no_stack_moves_back_or_further_than_the_travel) {
  across(P::belts, [](const Change& c) {
    for (const Lane& lane : belt_lanes(c)) {
      const std::vector<Placed> before = c.before.stacks_on(lane);
      const std::vector<Placed> after = c.after.stacks_on(lane);
      const bool can_leave = std::ranges::count(lane.exits, LaneEnd{}) < 4 && !before.empty() &&
                             before[0].position + c.budget().belt >= lane.length();
      if (lane.ring || !lane.merges.empty() || can_leave) continue;
      for (std::size_t i = 0; i < before.size(); ++i)
        HOLDS(before[i].position <= after.at(i).position &&
              after.at(i).position - before[i].position <= c.budget().belt);
    }
  });
}

PROPERTY(belt_ring, every_stack_moves_the_whole_travel) {
  across(P::belts,
         [](const Change& c) {
           for (const Lane& lane : belt_lanes(c)) {
             if (!lane.ring) continue;
             const std::vector<Placed> after = c.after.stacks_on(lane);
             for (const Placed& stack : c.before.stacks_on(lane))
               HOLDS(std::ranges::count(after, (stack.position + c.budget().belt) % lane.length(),
                                        &Placed::position) > 0);
           }
         },
         {Feature::puts});
}

PROPERTY(belt_deliver, a_stack_leaves_from_the_end_for_a_machine_with_room) {
  across(P::belts, [](const Change& c) {
    for (const Event& event : c.of({"belt/deliver"_rule})) {
      const Lane& lane = c.before.lane_of(event.subject);
      HOLDS(c.before.stacks_on(lane).at(0).position + c.budget().belt >= lane.length());
      HOLDS(c.before.machine(event.object).room(event.lot.kind) >= c.moved_like(event));
    }
  });
}

PROPERTY(belt_merge, runs_join_a_tile_that_they_face_and_the_older_goes_first) {
  across(P::belts, [](const Change& c) {
    const std::vector<Event> merges = c.of({"belt/merge"_rule});
    for (std::size_t i = 0; i < merges.size(); ++i) {
      const Tile& last = c.after.get<Tiles>()[std::get<TileId>(merges[i].subject)];
      HOLDS(beside(last.place.cell, last.facing) ==
            c.after.get<Tiles>()[std::get<TileId>(merges[i].object)].place.cell);
      if (i > 0 && merges[i - 1].object == merges[i].object)
        HOLDS(c.after.lane_of(merges[i - 1].subject).age < c.after.lane_of(merges[i].subject).age);
    }
  });
}

PROPERTY(belt_gap, a_merge_crowds_no_stack) {
  across(P::belts, [](const Change& c) {
    for (const Event& event : c.of({"belt/merge"_rule}))
      if (const Lane& lane = c.after.lane_of(event.object); !lane.ring)
        HOLDS(least_gap(c.after.stacks_on(lane), c.rules().spacing()) >=
              least_gap(c.before.stacks_on(lane), c.rules().spacing()));
  });
}

PROPERTY(belt_load, a_stack_lands_within_its_budget_and_a_spacing_behind_the_last) {
  across(P::belts, [](const Change& c) {
    for (const Event& event : c.of({"belt/load"_rule})) {
      const std::vector<Placed> stacks = c.after.stacks_on(c.after.lane_of(event.object));
      if (stacks.size() < 2) continue;
      HOLDS(stacks.back().position <= c.budget().belt &&
            stacks[stacks.size() - 2].position - stacks.back().position >= c.rules().spacing());
    }
  });
}

PROPERTY(belt_flip, a_flip_changes_only_the_requests) {
  across_edits([](const Change& c) {
    if (c.accepted<Flip>() != nullptr)
      HOLDS(c.after.world != c.before.world &&
            !c.after.world.first_difference(c.before.world, {Fragment::requests}));
  });
}

PROPERTY(belt_flip_tiles, a_flipped_tile_is_laid_from_its_old_front_with_its_stacks_mirrored) {
  across(P::topology, [](const Change& c) {
    const std::vector<Event> flips = c.of({"belt/flip"_rule});
    if (flips.size() != 1) return;
    const auto id = std::get<TileId>(flips[0].subject);
    HOLDS(c.after.get<Tiles>()[id].from == c.before.get<Tiles>()[id].facing);
    const std::vector<StackState> after = c.after.state().stacks;
    for (StackState stack : c.before.state().stacks) {
      stack.offset = cell_length - stack.offset;
      if (stack.at == c.after.get<Tiles>()[id].place && stack.on == Bearer::belt)
        HOLDS(std::ranges::count(after, stack) > 0);
    }
  });
}

PROPERTY(splitter_sides, a_belt_that_faces_a_splitter_is_an_input) {
  across(P::topology, [](const Change& c) {
    for (const TileId id : c.after.tiles(Carrier::belt)) {
      const Tile& tile = c.after.get<Tiles>()[id];
      const auto machine =
          c.after.get<Grid>().find<MachineId>({beside(tile.place.cell, tile.facing)});
      if (machine && c.after.machine(*machine).type.splits && tile.place.level == Level::ground &&
          tile.ramps.empty())
        HOLDS(c.after.get<MachineLinks>().of[*machine].sides[opposite(tile.facing)] ==
              Link{id, Flow::in});
    }
  });
}

PROPERTY(splitter_touching, of_two_that_are_linked_one_gives_and_the_other_takes) {
  across(P::topology, [](const Change& c) {
    const auto& links = c.after.get<MachineLinks>().of;
    for (const MachineId id : c.after.machines())
      for (const Side side : all_sides)
        if (const auto* const other = std::get_if<SplitterLink>(&links[id].sides[side].other))
          HOLDS(links[c.after.get<Indexes>().machine_at(other->splitter).value()]
                    .sides[opposite(side)] ==
                Link{SplitterLink{links[id].index.value()},
                     links[id].sides[side].flow == Flow::in ? Flow::out : Flow::in});
  });
}

PROPERTY(splitter_hold, its_stacks_are_within_its_cell_and_a_spacing_apart) {
  across(P::belts, [](const Change& c) {
    for (const Lane& lane : belt_lanes(c))
      if (const std::vector<Placed> stacks = c.after.stacks_on(lane);
          lane.splitter && stacks.size() > 1)
        HOLDS(stacks.front().position <= cell_length &&
              least_gap(stacks, cell_length) >= c.rules().spacing());
  });
}

PROPERTY(splitter_share, all_that_comes_in_goes_out_or_stays) {
  across(P::belts, [](const Change& c) {
    const std::vector<Event> in = c.of({"splitter/take"_rule});
    const std::vector<Event> out = c.of({"splitter/give"_rule, "splitter/priority"_rule});
    for (const Event& event : out) {
      const Lane& lane = c.after.lane_of(event.subject);
      HOLDS(std::ssize(c.after.stacks_on(lane)) ==
            std::ssize(c.before.stacks_on(lane)) +
                std::ranges::count(in, event.subject, &Event::object) -
                std::ranges::count(out, event.subject, &Event::subject));
    }
  });
}

PROPERTY(splitter_take, no_input_has_two_turns_running_while_another_waits) {
  across(P::belts, [](const Change& c) {
    std::map<Entity, Side> last;
    for (const Event& event : c.of({"splitter/take"_rule})) {
      Side& previous =
          last.try_emplace(
                  event.object,
                  c.before.get<BeltCargo>().splitters[std::get<MachineId>(event.object)].last_taken)
              .first->second;
      if (event.waiting != EnumSet<Side>{event.side})
        HOLDS(event.waiting.has(event.side) && event.side != previous);
      previous = event.side;
    }
  });
}

PROPERTY(splitter_give, no_output_has_two_turns_running_while_another_accepts) {
  across(P::belts, [](const Change& c) {
    std::map<Entity, Side> last;
    for (const Event& event : c.of({"splitter/give"_rule})) {
      Side& previous =
          last.try_emplace(event.subject, c.before.get<BeltCargo>()
                                              .splitters[std::get<MachineId>(event.subject)]
                                              .last_given)
              .first->second;
      if (event.waiting != EnumSet<Side>{event.side})
        HOLDS(event.waiting.has(event.side) && event.side != previous);
      previous = event.side;
    }
  });
}

PROPERTY(splitter_priority, the_priority_side_gets_every_stack_that_it_accepts) {
  across(P::belts, [](const Change& c) {
    for (const Event& event : c.of({"splitter/give"_rule, "splitter/priority"_rule}))
      if (const std::optional<Side> side = priority_side_of(c, event))
        HOLDS((event.side == *side) == event.waiting.has(*side));
  });
}

}  // namespace
}  // namespace floorproof::properties
