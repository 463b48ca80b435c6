// The rails while their stacks are being moved: what lies ahead of a stack, and whose turn it is.
#pragma once

#include "reference/carriers/moving_stacks.hpp"
#include "reference/view.hpp"

namespace floorproof::reference {

inline constexpr Access rail_lanes_access{
    .reads = {Fragment::tile_links, Fragment::sections, Fragment::rail_networks},
    .writes = {Fragment::rail_cargo}};

/// A lane that two or more lanes lead into.
bool is_join(const Lane& lane);

class RailLanes {
 public:
  explicit RailLanes(View<rail_lanes_access> view)
      : view_{view}, set_{view.read<Sections>().rails}, cargo_{view.write<RailCargo>()} {}

  const LaneSet& set() const { return set_; }
  const Lane& operator[](LaneId lane) const { return set_.lanes[lane]; }
  MovingStacks& moving_on(LaneId lane) const { return cargo_.moving[lane]; }
  std::vector<MovingStack>& queue_on(LaneId lane) const { return moving_on(lane).queue; }
  Turn& turn(LaneId join) const { return cargo_.turns[set_.lanes[join].tiles.front()]; }
  const RailNetwork& network_of(LaneId lane) const;
  RailRunId run_of(LaneId lane) const {
    return view_.read<TileLinks>()[set_.lanes[lane].tiles.front()].rail_run;
  }

  /// The exit that the delivery takes at the lane's end.
  std::optional<Side> way_out(LaneId lane, const Delivery& delivery) const;
  /// The join that this exit leads into, if it does.
  std::optional<LaneId> join_beyond(LaneId lane, std::optional<Side> exit) const;
  Micrometres stop_line(LaneId lane) const;

  /// The nearest thing ahead of the lane's front: its end, or the rear of any lane past it.
  Micrometres horizon(LaneId lane) const;
  /// The nearest front of a lane that leads into it, as a position before its start.
  std::optional<Micrometres> nearest_behind(LaneId lane) const;

  /// The entries of a join whose front is at its stop line and bound for the join.
  EnumSet<Side> waiting_at(LaneId join) const;
  /// Returns whether a turn was given.
  bool rail_turn(LaneId join) const;

 private:
  std::optional<Side> rail_join(LaneId join) const;

  View<rail_lanes_access> view_;
  const LaneSet& set_;
  RailCargo& cargo_;
};

}  // namespace floorproof::reference
