// Splitters (4.7). Each is a tile of belt whose inputs take turns, and whose outputs do too.
#include <algorithm>

#include "carriers.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

SplitterSide link_side(Floor& floor, Cell at, Side side) {
  if (const auto output = port_facing(floor, at, side, PortType::Belt, Flow::Out)) {
    return {Flow::In, no_entity, *output};
  }
  if (const auto input = port_facing(floor, at, side, PortType::Belt, Flow::In)) {
    return {Flow::Out, no_entity, *input};
  }
  const Entity belt = floor.built_at(beyond(at, {side, 0}));
  const BeltLinks* links = floor.find<BeltLinks>(belt);
  if (!links) return {};
  if (points_at(floor.get<Section>(belt), at)) return {Flow::In, belt, {}};
  if (links->previous == no_entity) return {Flow::Out, belt, {}};
  return {};  // The belt only passes by.
}

bool send_by(Floor& floor, const SplitterSide& side, KindId kind) {
  return side.flow == Flow::Out &&
         (try_put_on_belt(floor, side.belt, kind, 0) || try_deliver(floor, side.port, kind));
}

bool send_out(Floor& floor, Entity entity, KindId kind) {
  Splitter& splitter = floor.get<Splitter>(entity);
  const auto favoured = floor.get<Settings>(entity).priority_side;
  if (favoured && send_by(floor, splitter.sides[static_cast<std::size_t>(*favoured)], kind)) {
    return true;
  }
  for (std::size_t turn = 0; turn < splitter.sides.size(); ++turn) {
    const std::size_t side = (splitter.next_output + turn) % splitter.sides.size();
    if (!send_by(floor, splitter.sides[side], kind)) continue;
    splitter.next_output = side + 1;
    return true;
  }
  return false;
}

void carry_across(Floor& floor, Entity entity, float travel_cm) {
  auto& stacks = floor.get<CarrierStacks>(entity).stacks;
  float limit_cm = tile_cm;
  for (auto stack = stacks.begin(); stack != stacks.end();) {
    stack->distance_cm =
        std::max(stack->distance_cm, std::min(stack->distance_cm + travel_cm, limit_cm));
    if (stack->distance_cm >= tile_cm - slack_cm && send_out(floor, entity, stack->kind)) {
      stack = stacks.erase(stack);
    } else {
      limit_cm = stack->distance_cm - floor.rules.spacing_cm;
      ++stack;
    }
  }
}

KindId take_by(Floor& floor, const SplitterSide& side) {
  if (side.flow != Flow::In) return no_kind;
  if (!floor.find<BeltLinks>(side.belt)) return take_next_solid(floor, side.port);
  const Stack* front = stack_at_end(floor, side.belt);
  if (!front) return no_kind;
  const KindId kind = front->kind;
  remove_front_stack(floor, side.belt);
  return kind;
}

void take_in(Floor& floor, Entity entity) {
  if (!clear_of_stacks(floor, entity, 0)) return;
  Splitter& splitter = floor.get<Splitter>(entity);
  for (std::size_t turn = 0; turn < splitter.sides.size(); ++turn) {
    const std::size_t side = (splitter.next_input + turn) % splitter.sides.size();
    const KindId kind = take_by(floor, splitter.sides[side]);
    if (kind == no_kind) continue;
    insert_stack(floor, entity, {kind, 0});
    splitter.next_input = side + 1;
    return;
  }
}

}  // namespace

void link_splitters(Floor& floor) {
  for (auto [entity, splitter, machine] : floor.registry.view<Splitter, Machine>().each()) {
    for (const Side side : all_sides) {
      splitter.sides[static_cast<std::size_t>(side)] = link_side(floor, machine.at, side);
    }
  }
}

void run_splitters(Floor& floor, float seconds) {
  for (const Entity splitter : floor.splitters) {
    carry_across(floor, splitter, floor.rules.belt_cm_per_second * seconds);
    take_in(floor, splitter);
  }
}

}  // namespace engine
