// The belts while their stacks are being moved: what a rule can ask of a lane, and do to it.
#pragma once

#include "reference/carriers/moving_stacks.hpp"
#include "reference/view.hpp"

namespace floorproof::reference {

using BeltView = ViewOf<ProcessorId::belts>;

/// A lane is a run or a splitter. Its front is the stack that is furthest along.
class BeltLanes {
 public:
  explicit BeltLanes(BeltView view)
      : view_{view}, set_{view.read<Sections>().belts}, cargo_{view.write<BeltCargo>()} {}

  BeltView view() const { return view_; }
  const LaneSet& set() const { return set_; }
  const Lane& operator[](LaneId lane) const { return set_.lanes[lane]; }
  std::vector<MovingStack>& queue_on(LaneId lane) const { return cargo_.moving[lane].queue; }
  MachineId machine_at(PortLink port) const { return view_.find(port.machine).value().id(); }

  /// The lane's front, if it has come to the end.
  const MovingStack* waiting(LaneId lane) const;
  /// Where a stack with this budget would land at the lane's start, if the lane accepts it.
  std::optional<Motion> landing(LaneId lane, Micrometres budget) const;
  bool accepts(LaneId lane) const { return landing(lane, {}).has_value(); }
  bool has_room(PortLink port, Solid kind) const;
  std::optional<Solid> offered(PortLink port) const;

  // Each moves one stack, and returns it. The giver must have one, and the taker must accept it.
  Lot pass(LaneId from, LaneId to) const;
  Lot deliver(LaneId from, PortLink port) const;
  Lot load(PortLink port, LaneId to) const;
  Solid remove_front(LaneId lane) const { return take_front(cargo_.moving[lane]).stack.kind; }

  /// Returns the stacks to their sections and splitters.
  void put_back() const;

 private:
  void enter(LaneId lane, const Stack& stack, Micrometres budget) const;

  BeltView view_;
  const LaneSet& set_;
  BeltCargo& cargo_;
};

// belts.cpp
void belt_budget(const BeltLanes& belts);
void belt_advance(const BeltLanes& belts, LaneId lane);
void belt_merge(const BeltLanes& belts, LaneId run);

// splitter.cpp
enum class Inputs : std::uint8_t { lanes, lanes_and_machines };
void splitter_share(const BeltLanes& belts, LaneId splitter);
void splitter_take(const BeltLanes& belts, LaneId splitter, Inputs inputs);

}  // namespace floorproof::reference
