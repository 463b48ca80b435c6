#include "reference/belts/belt_lanes.hpp"

#include "reference/machines/trade.hpp"

namespace floorproof::reference {

BeltLanes::BeltLanes(BeltView view)
    : view_{view},
      set_{view.read<Sections>().belts},
      cargo_{view.write<BeltCargo>()},
      spacing_{view.rules().spacing()} {
  gather(view.read<Sections>(), set_, cargo_, view.pass_budget().belt);
  for (const LaneId id : set_.lanes.ids())
    if (const auto splitter = set_.lanes[id].splitter) {
      std::vector<Stack>& stacks = cargo_.splitters[*splitter].stacks;
      for (const Stack& stack : stacks)
        queue_on(id).push_back({stack, {stack.offset, view.pass_budget().belt}});
      stacks.clear();
    }
}

void BeltLanes::put_back() {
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

void BeltLanes::advance(LaneId lane) {
  const Lane& shape = set_.lanes[lane];
  std::vector<MovingStack>& queue = queue_on(lane);
  if (queue.empty()) return;
  if (shape.ring) {
    for (MovingStack& moving : queue)
      moving.motion = view_.kernels().turn_ring(moving.motion, shape.length());
    std::ranges::stable_sort(queue, std::greater{},
                             [](const MovingStack& moving) { return moving.motion.position; });
    view_.fire({"belt/ring"_rule, entity_of(shape)});
  } else if (advance_queue(view_.context(), queue, kernel::stop_at(shape.length(), spacing_))) {
    view_.fire({"belt/advance"_rule, entity_of(shape)});
  }
}

const MovingStack* BeltLanes::waiting(LaneId lane) const {
  const std::vector<MovingStack>& queue = queue_on(lane);
  return !queue.empty() && queue.front().motion.position >= set_.lanes[lane].length()
             ? &queue.front()
             : nullptr;
}

void BeltLanes::leave(LaneId lane, const Event& event) {
  take_front(cargo_.moving[lane]);
  view_.fire(event);
  advance(lane);
}

std::optional<Motion> BeltLanes::landing(LaneId lane, Micrometres budget) const {
  const MovingStacks& on_lane = cargo_.moving[lane];

  const Micrometres open = kernel::stop_at(set_.lanes[lane].length(), spacing_);
  const Micrometres rear = on_lane.queue.empty() ? on_lane.departed.value_or(open)
                                                 : on_lane.queue.back().motion.position;
  const auto landed = view_.kernels().land({}, budget, {rear, -spacing_}, spacing_);
  return landed.accepted ? std::optional{landed.motion} : std::nullopt;
}

void BeltLanes::pass(LaneId from, LaneId to, const Event& event) {
  const MovingStack front = queue_on(from).front();
  queue_on(to).push_back({front.stack, landing(to, front.motion.budget).value()});
  leave(from, event);
}

void BeltLanes::merge(LaneId into, const Merge& merge) {
  const MovingStack* const front = waiting(merge.from);
  if (front == nullptr) return;
  const Lane& shape = set_.lanes[into];
  std::vector<MovingStack>& queue = queue_on(into);
  Neighbours beyond{kernel::stop_at(shape.length(), spacing_), -spacing_};
  if (shape.ring)
    beyond = queue.empty() ? Neighbours{merge.centre + shape.length(), -spacing_}
                           : Neighbours{queue.back().motion.position + shape.length(),
                                        queue.front().motion.position - shape.length()};
  const auto landed = view_.kernels().land(merge.centre, front->motion.budget,
                                           neighbours_of(queue, merge.centre, beyond), spacing_);
  if (!landed.accepted) return;

  MovingStack moving{front->stack, landed.motion};
  if (shape.ring) moving.motion = {moving.motion.position % shape.length(), {}};
  join_queue(queue, moving);
  leave(merge.from, {"belt/merge"_rule, set_.lanes[merge.from].tiles.back(),
                     tile_at(shape, merge.centre), one(moving.stack.kind)});
}

bool BeltLanes::has_room(PortLink port, Solid kind) const {
  const auto machine = view_.find(port.machine);
  return machine && machine->uses_port(kind, port.port) && machine->room(kind) >= one_unit;
}

void BeltLanes::deliver(LaneId from, PortLink port, Event event) {
  const auto machine = view_.find(port.machine).value();
  const Solid kind = queue_on(from).front().stack.kind;
  machine.deliver(kind, one_unit);
  event.object = machine.id();
  event.lot = one(kind);
  leave(from, event);
}

std::optional<Solid> BeltLanes::offered(PortLink port) const {
  const auto machine = view_.find(port.machine);
  const SmallVector<Solid> kinds =
      machine ? offered_solids(*machine, port.port) : SmallVector<Solid>{};
  return kinds.empty() ? std::nullopt : std::optional{kinds.front()};
}

void BeltLanes::load(PortLink port, LaneId to, Event event) {
  const auto machine = view_.find(port.machine).value();
  const Solid kind = offered(port).value();
  machine.take(kind, one_unit);
  queue_on(to).push_back({{kind}, landing(to, view_.pass_budget().belt).value()});
  event.subject = machine.id();
  event.lot = one(kind);
  view_.fire(event);
}

}  // namespace floorproof::reference
