// One frame of every belt run and splitter (belt/order).
#include "reference/belts/belt_lanes.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference::processor {
namespace {

void deliver_fronts(BeltLanes& belts, LaneId run) {
  const Lane& lane = belts.set().lanes[run];
  for (const LaneEnd& exit : lane.exits) {
    const auto* const port = std::get_if<PortLink>(&exit);
    if (port == nullptr) continue;
    while (belts.waiting(run) != nullptr && belts.has_room(*port, belts.waiting(run)->stack.kind))
      belts.deliver(run, *port, {"belt/deliver"_rule, lane.tiles.back()});
  }
}

void load_run(BeltLanes& belts, LaneId run) {
  const Lane& lane = belts.set().lanes[run];
  for (const LaneEnd& loader : lane.loaders) {
    const auto* const port = std::get_if<PortLink>(&loader);
    while (port != nullptr && belts.landing(run, {}) && belts.offered(*port))
      belts.load(*port, run, {"belt/load"_rule, {}, lane.tiles.front()});
  }
}

}  // namespace

/// belt/oldest-first: lanes are numbered by age.
void belts(ViewOf<ProcessorId::belts> view) {
  BeltLanes belts{view};
  const auto& lanes = belts.set().lanes;
  for (const LaneId lane : lanes.ids()) belts.advance(lane);

  for (const LaneId lane : lanes.ids())
    if (!lanes[lane].splitter) deliver_fronts(belts, lane);

  for (const LaneId lane : belts.set().downstream_first) {
    if (lanes[lane].splitter) {
      splitter_gives(belts, lane);
      splitter_takes(belts, lane, false);
    }
    for (const Merge& merge : lanes[lane].merges) belts.merge(lane, merge);
  }

  for (const LaneId lane : lanes.ids()) {
    if (lanes[lane].splitter)
      splitter_takes(belts, lane, true);
    else
      load_run(belts, lane);
  }
  belts.put_back();
}

}  // namespace floorproof::reference::processor
