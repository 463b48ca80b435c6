// Reading a lane's stacks as one queue, between processors.
#pragma once

#include "reference/state/world.hpp"
#include "spec/data/floor_rules.hpp"

namespace floorproof::invariants {

// Every check reads the whole of the reference's state.
using namespace reference;

struct ObservedStack {
  const Stack* stack;
  Micrometres position;
};

/// Visits the lane's stacks in the order that they are stored: front first.
void each_on_lane(const World& world, const Cargo& cargo, const Lane& lane,
                  std::invocable<ObservedStack> auto visit) {
  if (lane.splitter)
    for (const Stack& stack : world.read<BeltCargo>().splitters[*lane.splitter].stacks)
      visit(ObservedStack{&stack, stack.offset});
  const auto& tile_positions = world.read<Sections>().tile_positions;
  for (auto section = lane.sections.rbegin(); section != lane.sections.rend(); ++section)
    for (const Stack& stack : cargo.on_section[*section])
      visit(ObservedStack{&stack, tile_positions[stack.tile].start + stack.offset});
}

struct QueueEnds {
  ObservedStack front;
  ObservedStack rear;
};

inline std::optional<QueueEnds> ends_of(const World& world, const Cargo& cargo, const Lane& lane) {
  std::optional<QueueEnds> ends;
  each_on_lane(world, cargo, lane, [&](ObservedStack seen) {
    ends = QueueEnds{ends ? ends->front : seen, seen};
  });
  return ends;
}

/// Whether a stack here may be held for a merge's turn. With no position, it is about to come on.
inline bool is_at_stop_line(const FloorRules& rules, const Lane& run,
                            std::optional<Micrometres> position) {
  return rules.choices.merging == Merging::in_turn &&
         std::ranges::any_of(run.merges, [&](const Merge& merge) -> bool {
           const Micrometres line = merge.centre - rules.spacing();
           if (position) return *position == line;
           return line < Micrometres{};
         });
}

}  // namespace floorproof::invariants
