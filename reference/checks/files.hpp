// Reading a lane's stacks as one file, between processors.
#pragma once

#include "reference/state/world.hpp"

namespace floorproof::reference {

struct Sighting {
  const Stack* stack;
  Micrometres position;
};

/// Visits the lane's stacks in the order that they are stored: front first.
void each_on_lane(const World& world, const Cargo& cargo, const Lane& lane,
                  std::invocable<Sighting> auto visit) {
  if (lane.splitter)
    for (const Stack& stack : world.read<BeltCargo>().splitters[*lane.splitter].stacks)
      visit(Sighting{&stack, stack.offset});
  const auto& seats = world.read<Sections>().seats;
  for (auto section = lane.sections.rbegin(); section != lane.sections.rend(); ++section)
    for (const Stack& stack : cargo.on_section[*section])
      visit(Sighting{&stack, seats[stack.tile].start + stack.offset});
}

struct FileEnds {
  Sighting front;
  Sighting rear;
};

inline std::optional<FileEnds> ends_of(const World& world, const Cargo& cargo, const Lane& lane) {
  std::optional<FileEnds> ends;
  each_on_lane(world, cargo, lane, [&](Sighting seen) {
    ends = FileEnds{ends ? ends->front : seen, seen};
  });
  return ends;
}

}  // namespace floorproof::reference
