// The belts processor: one frame of every belt run and splitter.
#include "reference/belts/merge_turns.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"

namespace floorproof::reference {
namespace {

/// Rule belt/ring (step, assumed, §4.6). A run that closes on itself is a ring. All its stacks move
/// the full travel, even when it is full.
void belt_ring(const BeltLanes& belts, LaneId ring) {
  std::vector<MovingStack>& queue = belts.queue_on(ring);
  for (MovingStack& moving : queue)
    moving.motion = belts.view().kernels().turn_ring(moving.motion, belts[ring].length());
  std::ranges::stable_sort(queue, std::greater{},
                           [](const MovingStack& moving) { return moving.motion.position; });
  belts.view().fire({"belt/ring"_rule, entity_of(belts[ring])});
}

/// Rule belt/deliver (step, assumed, §4.6). A stack at a run's end enters the input port there if
/// its kind uses that port and has room. It needs no demand.
void belt_deliver(const BeltLanes& belts, LaneId run) {
  for (const LaneEnd& exit : belts[run].exits) {
    const auto* const port = std::get_if<PortLink>(&exit);
    if (port == nullptr) continue;
    while (belts.waiting(run) != nullptr && belts.has_room(*port, belts.waiting(run)->stack.kind)) {
      const Lot lot = belts.deliver(run, *port);
      belts.view().fire(
          {"belt/deliver"_rule, belts[run].tiles.back(), belts.machine_at(*port), lot});
      belt_advance(belts, run);
    }
  }
}

/// Rule belt/gap (definition, assumed, §4.6). A merging stack must be at its run's end, and steps
/// to the tile's centre at no cost to its budget. It needs a spacing from the centre to the stack
/// ahead, travels on with its leftover budget, and needs a spacing from there to the stack behind.
/// A stack exactly at the centre counts as ahead. What budget it has left is spent only if its new
/// run's front leaves in that frame.
std::optional<Motion> belt_gap(const BeltLanes& belts, LaneId run, const Merge& merge) {
  const MovingStack* const joining = belts.waiting(merge.from);
  if (joining == nullptr) return std::nullopt;
  const std::vector<MovingStack>& queue = belts.queue_on(run);
  const Micrometres length = belts[run].length();
  // Past a ring's seam is the ring again.
  Neighbours beyond;
  if (belts[run].ring && queue.empty()) beyond.ahead = merge.centre + length;
  if (belts[run].ring && !queue.empty())
    beyond = {queue.back().motion.position + length, queue.front().motion.position - length};
  Neighbours near = neighbours_of(queue, merge.centre, beyond);
  near.ahead = MergeTurns{belts, run}.obstacle(merge.centre, near.ahead);
  const std::optional<Motion> landed =
      landing_among(belts.view().kernels(), {merge.centre, joining->motion.budget}, near, length,
                    belts.view().rules().spacing());
  return landed && belts[run].ring ? Motion{landed->position % length, {}} : landed;
}

/// Rule belt/load (step, assumed, §4.6). A run loads from the ports and splitters that face its
/// first tile from behind or beside, oldest first. A lane accepts if it is empty or its rear is a
/// spacing in. The stack lands at its budget or a spacing behind the rear, whichever is less; a
/// stack that left in this frame counts as the rear of an empty lane. That one stands at the lane's
/// end plus the budget that it had left. A lane loads again in the same frame while it accepts.
void belt_load(const BeltLanes& belts, LaneId run) {
  // A splitter among the loaders has given already, unless an older port had something to give.
  for (const LaneEnd& loader : belts[run].loaders) {
    const auto* const port = std::get_if<PortLink>(&loader);
    while (port != nullptr && belts.accepts(run) && belts.offered(*port)) {
      const Lot lot = belts.load(*port, run);
      belts.view().fire({"belt/load"_rule, belts.machine_at(*port), belts[run].tiles.front(), lot});
    }
  }
}

/// Rule belt/order (definition, assumed, §4.6). In a frame: every stack advances; fronts go into
/// machines, oldest run first; lanes are visited downstream first, depth first from the oldest,
/// where a splitter gives and then takes and a run takes its merges; machines load last, oldest
/// lane first. Whenever a front leaves, its lane advances again. To visit a lane, mark it, visit
/// each unmarked lane that it leads into, in the order north, east, south, west, and then do its
/// own work. After each run that a splitter leads into, it also visits the older splitters that
/// load that run.
void belt_order(const BeltLanes& belts) {
  const IdRange<LaneId> oldest_first = belts.set().lanes.ids();
  for (const LaneId lane : oldest_first) MergeTurns{belts, lane}.end_unused_turns();
  // Advance.
  for (const LaneId lane : oldest_first) belt_advance(belts, lane);
  // Deliver.
  for (const LaneId lane : oldest_first)
    if (!belts[lane].splitter) belt_deliver(belts, lane);
  // Hand over from lane to lane.
  for (const LaneId lane : belts.set().downstream_first) {
    if (belts[lane].splitter) {
      splitter_share(belts, lane);
      splitter_take(belts, lane, Inputs::lanes);
    } else {
      belt_merge(belts, lane);
    }
  }
  // Load.
  for (const LaneId lane : oldest_first) {
    if (belts[lane].splitter)
      splitter_take(belts, lane, Inputs::lanes_and_machines);
    else
      belt_load(belts, lane);
  }
}

}  // namespace

/// Rule belt/budget (definition, assumed, §4.6). Each stack has a frame's travel as its budget, and
/// spends it up to its lane's end or a spacing behind the stack ahead. A pair that an edit left
/// closer closes no further: the stack behind waits, and never moves back. No stack moves further
/// than its budget.
void belt_budget(const BeltLanes& belts) {
  const Micrometres travel = belts.view().pass_budget().belt;
  BeltCargo& cargo = belts.view().write<BeltCargo>();
  gather(belts.view().read<Sections>(), belts.set(), cargo, travel);
  for (const LaneId lane : belts.set().lanes.ids())
    if (const std::optional<MachineId> splitter = belts[lane].splitter) {
      for (const Stack& stack : cargo.splitters[*splitter].stacks)
        belts.queue_on(lane).push_back({stack, {stack.offset, travel}});
      cargo.splitters[*splitter].stacks.clear();
    }
}

/// Rule belt/advance (step, stated, §4.6). A belt carries its stacks along its run at the floor's
/// belt speed. A stack comes no nearer to the one ahead than a spacing, which is twice the stack
/// radius.
void belt_advance(const BeltLanes& belts, LaneId lane) {
  if (belts.queue_on(lane).empty()) return;
  if (belts[lane].ring) return belt_ring(belts, lane);
  // From the front, each spends its travel (`belt_budget`) by `kernel::advance`. The front is held
  // back as if by a stack a spacing past the lane's end.
  const Micrometres past_end =
      kernel::stop_at(belts[lane].length(), belts.view().rules().spacing());
  const MergeTurns turns{belts, lane};
  if (turns.is_empty() ? advance_queue(belts.view().context(), belts.queue_on(lane), past_end)
                       : turns.advance(past_end))
    belts.view().fire({"belt/advance"_rule, entity_of(belts[lane])});
}

/// Rule belt/merge (step, stated, §4.6). A run that ends against another's side adds a stack only
/// where there is a gap, and the other run carries straight on. Of several runs that join at one
/// tile, the one that was built first goes first.
void belt_merge(const BeltLanes& belts, LaneId run) {
  // `connect_belt_run` lists them in the order of the lanes, so the oldest joining run is first.
  const MergeTurns turns{belts, run};
  for (const Merge& merge : belts[run].merges) {
    const std::optional<Motion> gap = belt_gap(belts, run, merge);
    if (!gap || !turns.belt_merge_turns(merge)) continue;
    turns.joined(merge, gap->position);
    join_queue(belts.queue_on(run), {belts.waiting(merge.from)->stack, *gap});
    const Solid kind = belts.remove_front(merge.from);
    belts.view().fire({"belt/merge"_rule, belts[merge.from].tiles.back(),
                       tile_at(belts[run], merge.centre), one(kind)});
    belt_advance(belts, merge.from);
  }
}

void processor::belts(BeltView view) {
  const BeltLanes lanes{view};
  belt_budget(lanes);
  belt_order(lanes);
  lanes.put_back();
}

}  // namespace floorproof::reference
