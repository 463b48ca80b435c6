// The belt transport processor (4.6).
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "carriers.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

BeltLinks links_of_belt(Floor& floor, Entity belt, const Section& section) {
  BeltLinks links;
  links.previous = previous_in_run(floor, belt);
  links.next = next_in_run(floor, belt);
  if (links.next == no_entity) {
    links.joins = section_at_exit(floor, section, section.exits.front());
    links.delivers = input_at_exit(floor, section, section.exits.front()).value_or(PortLink{});
  }
  if (links.previous != no_entity) return links;
  for (const Side side : all_sides) {
    const auto output = port_facing(floor, section.at, side, PortType::Belt, Flow::Out);
    if (output && section.exits.front() != Way{side, 0}) links.loaders.push_back(*output);
  }
  return links;
}

// A link to a section that was since removed or flipped ends the run there.
BeltRun follow_run(Floor& floor, Entity start, std::set<Entity>& gathered) {
  BeltRun run;
  run.oldest = floor.serial(start);
  Entity belt = start;
  while (floor.find<BeltLinks>(belt) && gathered.insert(belt).second) {
    run.sections.push_back(belt);
    run.oldest = std::min(run.oldest, floor.serial(belt));
    belt = floor.get<BeltLinks>(belt).next;
  }
  run.ring = belt == start;
  return run;
}

std::vector<BeltRun> gather_runs(Floor& floor) {
  std::vector<BeltRun> runs;
  std::set<Entity> gathered;
  const auto belts = floor.registry.view<BeltLinks>();
  for (auto [belt, links] : belts.each()) {
    if (!floor.find<BeltLinks>(links.previous)) runs.push_back(follow_run(floor, belt, gathered));
  }
  // What is left has no start.
  for (const Entity belt : belts) {
    if (!gathered.contains(belt)) runs.push_back(follow_run(floor, belt, gathered));
  }
  std::sort(runs.begin(), runs.end(),
            [](const BeltRun& a, const BeltRun& b) { return a.oldest < b.oldest; });
  return runs;
}

// Nothing can block a ring, so all its stacks move as one, even when it is full.
void turn_ring(Floor& floor, const BeltRun& ring, float travel_cm) {
  std::vector<std::pair<Entity, Stack>> moved;
  for (std::size_t i = 0; i < ring.sections.size(); ++i) {
    auto& stacks = floor.get<CarrierStacks>(ring.sections[i]).stacks;
    for (Stack stack : stacks) {
      const float reached = stack.distance_cm + travel_cm;
      stack.distance_cm = std::fmod(reached, tile_cm);
      const auto tiles = std::llround((reached - stack.distance_cm) / tile_cm);
      const std::size_t place = (i + static_cast<std::size_t>(tiles)) % ring.sections.size();
      moved.emplace_back(ring.sections[place], stack);
    }
    stacks.clear();
  }
  for (const auto& [belt, stack] : moved) insert_stack(floor, belt, stack);
}

// Goes from the front back, so each stack follows where the one ahead has got to. Distances stay
// relative to a tile, which keeps a float as exact on a long run as on a short one.
void advance_run(Floor& floor, const BeltRun& run, float travel_cm) {
  auto& carried = floor.registry.storage<CarrierStacks>();
  const std::size_t last = run.sections.size() - 1;
  const PortLink input = floor.get<BeltLinks>(run.sections[last]).delivers;
  float limit_cm = tile_cm;
  bool leading = true;
  for (std::size_t i = last + 1; i-- > 0; limit_cm += tile_cm) {
    auto& stacks = carried.get(run.sections[i]).stacks;
    for (auto stack = stacks.begin(); stack != stacks.end();) {
      const float reach_cm = stack->distance_cm + travel_cm;
      if (leading && reach_cm >= limit_cm - slack_cm && try_deliver(floor, input, stack->kind)) {
        stack = stacks.erase(stack);
        continue;
      }
      leading = false;
      // A join can leave two stacks too close. The one behind waits; it never backs up.
      stack->distance_cm = std::max(stack->distance_cm, std::min(reach_cm, limit_cm));
      limit_cm = stack->distance_cm - floor.rules.spacing_cm;
      std::size_t over = i;
      for (; over < last && stack->distance_cm >= tile_cm; ++over) stack->distance_cm -= tile_cm;
      stack->distance_cm = std::min(stack->distance_cm, tile_cm);
      if (over == i) {
        ++stack;
      } else {
        carried.get(run.sections[over]).stacks.push_back(*stack);
        stack = stacks.erase(stack);
      }
    }
  }
}

void merge_run(Floor& floor, const BeltRun& run) {
  const Entity end = run.sections.back();
  const Stack* front = stack_at_end(floor, end);
  if (front && try_put_on_belt(floor, floor.get<BeltLinks>(end).joins, front->kind, tile_cm / 2)) {
    remove_front_stack(floor, end);
  }
}

// A belt loads whatever is on offer: it knows nothing of demand or of the giving rules (4.4).
void load_run(Floor& floor, const BeltRun& run) {
  const Entity start = run.sections.front();
  for (const PortLink output : floor.get<BeltLinks>(start).loaders) {
    if (!clear_of_stacks(floor, start, 0)) return;
    const KindId kind = take_next_solid(floor, output);
    if (kind != no_kind) insert_stack(floor, start, {kind, 0});
  }
}

}  // namespace

void link_belts(Floor& floor) {
  for (auto [belt, section] : floor.registry.view<Section>().each()) {
    if (section.carrier != Carrier::Belt) continue;
    floor.registry.emplace_or_replace<BeltLinks>(belt, links_of_belt(floor, belt, section));
  }
  floor.belt_runs.reset();
}

void transport_belts(Floor& floor, float seconds) {
  if (!floor.belt_runs) floor.belt_runs = gather_runs(floor);
  const float travel_cm = floor.rules.belt_cm_per_second * seconds;
  for (const BeltRun& run : *floor.belt_runs) {
    if (run.ring) {
      turn_ring(floor, run, travel_cm);
    } else {
      advance_run(floor, run, travel_cm);
      load_run(floor, run);
    }
  }
  // After every run has moved, so that each gap goes to the oldest run that waits for it.
  for (const BeltRun& run : *floor.belt_runs) merge_run(floor, run);
}

}  // namespace engine
