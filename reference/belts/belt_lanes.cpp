#include "reference/belts/belt_lanes.hpp"

#include "reference/belts/merge_turns.hpp"
#include "reference/machines/trade.hpp"

namespace floorproof::reference {

const MovingStack* BeltLanes::waiting(LaneId lane) const {
  const std::vector<MovingStack>& queue = queue_on(lane);
  return !queue.empty() && queue.front().motion.position >= set_.lanes[lane].length()
             ? &queue.front()
             : nullptr;
}

std::optional<Motion> BeltLanes::landing(LaneId lane, Micrometres budget) const {
  const auto& [queue, departed] = cargo_.moving[lane];
  const Neighbours near{.ahead = MergeTurns{*this, lane}.obstacle(
                            {}, queue.empty() ? departed : queue.back().motion.position)};
  return landing_among(view_.kernels(), {{}, budget}, near, set_.lanes[lane].length(),
                       view_.rules().spacing());
}

bool BeltLanes::has_room(PortLink port, Solid kind) const {
  const auto machine = view_.find(port.machine);
  return machine && machine->uses_port(kind, port.port) && machine->room(kind) >= one_unit;
}

std::optional<Solid> BeltLanes::offered(PortLink port) const {
  const auto machine = view_.find(port.machine);
  const SmallVector<Solid> kinds =
      machine ? offered_solids(*machine, port.port) : SmallVector<Solid>{};
  return kinds.empty() ? std::nullopt : std::optional{kinds.front()};
}

void BeltLanes::enter(LaneId lane, const Stack& stack, Micrometres budget) const {
  const Motion landed = landing(lane, budget).value();
  queue_on(lane).push_back({stack, landed});
  MergeTurns{*this, lane}.moved({}, landed.position);
}

Lot BeltLanes::pass(LaneId from, LaneId to) const {
  const MovingStack front = queue_on(from).front();
  enter(to, front.stack, front.motion.budget);
  return one(remove_front(from));
}

Lot BeltLanes::deliver(LaneId from, PortLink port) const {
  const Solid kind = remove_front(from);
  view_.find(port.machine).value().deliver(kind, one_unit);
  return one(kind);
}

Lot BeltLanes::load(PortLink port, LaneId to) const {
  const Solid kind = offered(port).value();
  view_.find(port.machine).value().take(kind, one_unit);
  enter(to, {kind}, view_.pass_budget().belt);
  return one(kind);
}

void BeltLanes::put_back() const {
  for (const LaneId id : set_.lanes.ids())
    if (const auto splitter = set_.lanes[id].splitter) {
      for (const auto& [stack, motion] : queue_on(id))
        cargo_.splitters[*splitter].stacks.push_back(
            {.kind = stack.kind, .offset = motion.position, .trace_mark = stack.trace_mark});
      queue_on(id).clear();
    }
  scatter(view_.read<Sections>(), set_, cargo_);
  forget_departures(cargo_);
}

}  // namespace floorproof::reference
