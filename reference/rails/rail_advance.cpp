// The rail-advance processor: it moves stacks along their routes, gives turns, and delivers.
#include <span>

#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"
#include "reference/rails/rail_lanes.hpp"

namespace floorproof::reference::processor {
namespace {

using AdvanceView = ViewOf<ProcessorId::rail_advance>;

/// Rule rail/speed (definition, stated, §4.8). A rail carries and spaces its stacks as a belt does,
/// but at a speed of its own, which is a floor rule.
void rail_speed(AdvanceView view) {
  // Each stack's budget is a frame's travel at the floor rule `rail_per_second`.
  gather(view.read<Sections>(), view.read<Sections>().rails, view.write<RailCargo>(),
         view.pass_budget().rail);
}

/// The join at whose stop line the lane's front must wait, since the turn is not its own.
std::optional<LaneId> join_to_wait_for(const RailLanes& rails, LaneId lane,
                                       std::optional<Side> way) {
  const std::optional<LaneId> join = rails.join_beyond(lane, way);
  if (join && rails.turn(*join) == Turn{.last = opposite(*way), .held = true}) return std::nullopt;
  return join;
}

std::optional<Side> way_of_front(const RailLanes& rails, LaneId lane) {
  return rails.way_out(lane, rails.queue_on(lane).front().stack.delivery);
}

void spend_budgets(AdvanceView view, const RailLanes& rails, LaneId lane, std::optional<Side> way) {
  Micrometres horizon = rails.horizon(lane);
  if (join_to_wait_for(rails, lane, way))
    horizon = std::min(horizon, kernel::stop_at(rails.stop_line(lane), view.rules().spacing()));
  if (advance_queue(view.context(), rails.queue_on(lane), horizon))
    view.fire({"rail/advance"_rule, entity_of(rails[lane])});
}

/// Rule rail/deliver (step, stated, §4.8). A stack that comes to its destination enters it, and
/// takes up the room that was reserved.
bool rail_deliver(AdvanceView view, const RailLanes& rails, LaneId lane, PortLink port) {
  const auto machine = view.find(port.machine);
  if (!machine) return false;
  Stack stack = take_front(rails.moving_on(lane)).stack;
  book(view, stack.kind, stack.delivery, view.kernels().arrive(stack.delivery.claim));
  machine->deliver(stack.kind, one_unit);
  view.fire({"rail/deliver"_rule, rails[lane].tiles.back(), machine->id(), one(stack.kind)});
  return true;
}

/// Rule rail/pass (step, assumed, §4.8). A stack at its run's end goes on to the next run of its
/// route with its leftover budget. That frees the turn.
bool rail_pass(AdvanceView view, const RailLanes& rails, LaneId lane, LaneId next) {
  std::vector<MovingStack>& ahead = rails.queue_on(next);
  if (!ahead.empty() && !kernel::spaced({}, ahead.back().motion.position, view.rules().spacing()))
    return false;
  MovingStack moving = take_front(rails.moving_on(lane));
  moving.motion.position = {};
  ahead.push_back(moving);
  rails.turn(next).held = false;
  view.fire(
      {"rail/pass"_rule, rails[lane].tiles.back(), entity_of(rails[next]), one(moving.stack.kind)});
  spend_budgets(view, rails, next, way_of_front(rails, next));
  return true;
}

/// Returns whether the front left the lane or a turn was given. Either may free other stacks.
bool advance_once(AdvanceView view, const RailLanes& rails, LaneId lane) {
  if (rails.queue_on(lane).empty()) return false;
  const std::optional<Side> way = way_of_front(rails, lane);
  spend_budgets(view, rails, lane, way);
  if (const std::optional<LaneId> join = join_to_wait_for(rails, lane, way))
    return rails.rail_turn(*join);
  if (!way || rails.queue_on(lane).front().motion.position < rails[lane].length()) return false;
  const LaneEnd& exit = rails[lane].exits[*way];
  if (const auto* const port = std::get_if<PortLink>(&exit))
    return rail_deliver(view, rails, lane, *port);
  const auto* const next = std::get_if<LaneId>(&exit);
  return next != nullptr && rail_pass(view, rails, lane, *next);
}

/// The lanes of each working network, downstream first. The oldest network comes first.
SmallVector<std::span<const LaneId>> lanes_by_network(const RailLanes& rails) {
  SmallVector<std::span<const LaneId>> networks;
  const std::vector<LaneId>& lanes = rails.set().downstream_first;
  for (auto first = lanes.begin(); first != lanes.end();) {
    const RailNetwork& network = rails.network_of(*first);
    const auto last = std::find_if(
        first, lanes.end(), [&](LaneId lane) { return &rails.network_of(lane) != &network; });
    if (network.life == Life::working) networks.emplace_back(first, last);
    first = last;
  }
  return networks;
}

}  // namespace

/// Rule rail/advance (step, assumed, §4.8). Rail stacks spend a budget as belt stacks do, and keep
/// a spacing from the stacks past a branch or join, on every exit whatever their own route. A
/// network's runs are visited downstream first, again and again until no stack leaves one and no
/// turn is given. Each network repeats by itself, and under `by_network` the older goes first.
void rail_advance(AdvanceView view) {
  const RailLanes rails{view};
  rail_speed(view);
  for (const std::span<const LaneId> network : lanes_by_network(rails))
    for (bool any_freed = true; std::exchange(any_freed, false);)
      for (const LaneId lane : network)
        while (advance_once(view, rails, lane)) any_freed = true;
  scatter(view.read<Sections>(), rails.set(), view.write<RailCargo>());
}

}  // namespace floorproof::reference::processor
