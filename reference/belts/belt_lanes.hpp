// The belts while their stacks are being moved: the steps that runs and splitters have in common.
#pragma once

#include "reference/carriers/moving_stacks.hpp"
#include "reference/view.hpp"

namespace floorproof::reference {

class BeltLanes {
 public:
  using BeltView = ViewOf<ProcessorId::belts>;

  /// belt/budget: gives every stack a frame's travel.
  explicit BeltLanes(BeltView view);
  void put_back();

  BeltView view() const { return view_; }
  const LaneSet& set() const { return set_; }

  /// Each stack spends its budget, up to the lane's end or a spacing behind the one ahead.
  void advance(LaneId lane);
  /// The lane's front, if it has come to the end.
  const MovingStack* waiting(LaneId lane) const;
  /// Takes the front off, fires the event of its hand-over, and lets the lane advance again.
  void leave(LaneId lane, const Event& event);

  /// Where a stack with this budget would land at the lane's start, if the lane accepts it.
  std::optional<Motion> landing(LaneId lane, Micrometres budget) const;
  /// Moves the front of one lane to the start of another, which must accept it.
  void pass(LaneId from, LaneId to, const Event& event);
  /// belt/merge and belt/gap
  void merge(LaneId into, const Merge& merge);

  bool has_room(PortLink port, Solid kind) const;
  /// Moves the lane's front into a machine, which must have room.
  void deliver(LaneId from, PortLink port, Event event);

  std::optional<Solid> offered(PortLink port) const;
  /// Loads what the port offers on to the lane, which must accept it.
  void load(PortLink port, LaneId to, Event event);

 private:
  std::vector<MovingStack>& queue_on(LaneId lane) const { return cargo_.moving[lane].queue; }

  BeltView view_;
  const LaneSet& set_;
  BeltCargo& cargo_;
  Micrometres spacing_;
};

/// splitter/share, splitter/give and splitter/priority
void splitter_gives(BeltLanes& belts, LaneId splitter);
/// splitter/take. Machines load last, so until then the splitter stops at a machine's turn.
/// It takes only what fits (splitter/hold).
void splitter_takes(BeltLanes& belts, LaneId splitter, bool machines_load);

}  // namespace floorproof::reference
