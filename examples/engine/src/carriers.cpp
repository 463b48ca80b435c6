#include "carriers.h"

#include <algorithm>
#include <cmath>

#include "lists.h"

namespace engine {
namespace {

bool on_ground(const Section& section, Way way) { return section.at.level == 0 && way.level == 0; }

bool loaded_from_behind(Floor& floor, const Section& section) {
  if (!on_ground(section, section.entry)) return false;
  return floor.find<Splitter>(floor.built_at(beyond(section.at, section.entry))) ||
         port_facing(floor, section.at, section.entry.side, PortType::Belt, Flow::Out);
}

bool branches(Floor& floor, Entity entity) { return floor.get<Section>(entity).exits.size() > 1; }

}  // namespace

std::optional<PortLink> port_facing(Floor& floor, Cell cell, Side side, PortType type, Flow flow) {
  const Cell across = beyond(cell, {side, 0});
  const Entity entity = floor.built_at(across);
  const Machine* machine = floor.find<Machine>(entity);
  if (!machine || cell.level != 0) return std::nullopt;
  for (std::size_t i = 0; i < machine->ports.size(); ++i) {
    const Port& port = machine->ports[i];
    if (port.cell == across && port.side == opposite(side) && port.type == type &&
        port.flow == flow) {
      return PortLink{entity, i};
    }
  }
  return std::nullopt;
}

Entity section_at_port(Floor& floor, const Port& port, Carrier carrier) {
  const Entity entity = floor.built_at(beyond(port.cell, {port.side, 0}));
  const Section* section = floor.find<Section>(entity);
  const PortType type = carrier == Carrier::Pipe ? PortType::Pipe : PortType::Belt;
  return section && section->carrier == carrier && port.type == type ? entity : no_entity;
}

std::optional<PortLink> input_at_exit(Floor& floor, const Section& section, Way exit) {
  if (!on_ground(section, exit)) return std::nullopt;
  return port_facing(floor, section.at, exit.side, PortType::Belt, Flow::In);
}

bool points_at(const Section& section, Cell cell) {
  return any(section.exits, [&](Way exit) { return beyond(section.at, exit) == cell; });
}

Entity section_at_exit(Floor& floor, const Section& section, Way exit) {
  const Entity entity = floor.built_at(beyond(section.at, exit));
  const Section* next = floor.find<Section>(entity);
  const bool connects = next && next->carrier == section.carrier && !points_at(*next, section.at);
  return connects ? entity : no_entity;
}

std::vector<Entity> feeders_of(Floor& floor, Entity entity) {
  const Section& section = floor.get<Section>(entity);
  std::vector<Entity> feeders;
  for (const Side side : all_sides) {
    for (const int level : {0, -1}) {
      const Entity neighbour = floor.built_at(beyond(section.at, {side, level}));
      const Section* other = floor.find<Section>(neighbour);
      if (other && other->carrier == section.carrier && points_at(*other, section.at) &&
          !points_at(section, other->at)) {
        feeders.push_back(neighbour);
      }
    }
  }
  floor.sort_oldest_first(feeders);
  return feeders;
}

// A run keeps to the path that it was laid in. Where nothing comes that way, the oldest feeder
// from a side makes a corner. Every other feeder ends in a merge.
Entity previous_in_run(Floor& floor, Entity entity) {
  const Section& section = floor.get<Section>(entity);
  const std::vector<Entity> feeders = feeders_of(floor, entity);
  if (feeders.empty() || branches(floor, entity)) return no_entity;
  Entity previous = floor.built_at(beyond(section.at, section.entry));
  if (!has(feeders, previous)) {
    if (loaded_from_behind(floor, section)) return no_entity;
    previous = feeders.front();
  }
  return branches(floor, previous) ? no_entity : previous;
}

Entity next_in_run(Floor& floor, Entity entity) {
  const Section& section = floor.get<Section>(entity);
  const Entity next = section_at_exit(floor, section, section.exits.front());
  return next != no_entity && previous_in_run(floor, next) == entity ? next : no_entity;
}

bool clear_of_stacks(Floor& floor, Entity tile, float distance_cm) {
  const auto* carried = floor.find<CarrierStacks>(tile);
  return !carried || !any(carried->stacks, [&](const Stack& stack) {
    return std::abs(stack.distance_cm - distance_cm) < floor.rules.spacing_cm - slack_cm;
  });
}

// A spacing is at most a tile, so nothing further off can be in the way.
bool has_gap(Floor& floor, Entity previous, Entity tile, Entity next, float distance_cm) {
  return clear_of_stacks(floor, tile, distance_cm) &&
         clear_of_stacks(floor, previous, distance_cm + tile_cm) &&
         clear_of_stacks(floor, next, distance_cm - tile_cm);
}

void insert_stack(Floor& floor, Entity tile, const Stack& stack) {
  auto& stacks = floor.get<CarrierStacks>(tile).stacks;
  const auto behind = std::find_if(stacks.begin(), stacks.end(), [&](const Stack& other) {
    return other.distance_cm < stack.distance_cm;
  });
  stacks.insert(behind, stack);
}

bool try_put_on_belt(Floor& floor, Entity belt, KindId kind, float distance_cm) {
  const BeltLinks* links = floor.find<BeltLinks>(belt);
  if (!links || !has_gap(floor, links->previous, belt, links->next, distance_cm)) return false;
  insert_stack(floor, belt, {kind, distance_cm});
  return true;
}

const Stack* stack_at_end(Floor& floor, Entity tile) {
  const auto& stacks = floor.get<CarrierStacks>(tile).stacks;
  const bool there = !stacks.empty() && stacks.front().distance_cm >= tile_cm - slack_cm;
  return there ? &stacks.front() : nullptr;
}

void remove_front_stack(Floor& floor, Entity tile) {
  auto& stacks = floor.get<CarrierStacks>(tile).stacks;
  stacks.erase(stacks.begin());
}

}  // namespace engine
