// Moves rail stacks along their routes, takes turns at joins, and delivers.
#include <span>

#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/processors.hpp"
#include "reference/rails/rail_lanes.hpp"

namespace floorproof::reference::processor {
namespace {

class RailAdvance {
 public:
  explicit RailAdvance(ViewOf<ProcessorId::rail_advance> view)
      : view_{view}, rails_{view}, spacing_{view.rules().spacing()} {}

  /// Visits one network's lanes, downstream first, until a round frees nothing.
  void move_network(std::span<const LaneId> lanes) {
    for (bool freed = true; freed;) {
      freed = false;
      for (const LaneId lane : lanes) freed = move(lane) || freed;
    }
  }

 private:
  /// Returns whether a stack left the lane or a turn was given, which may free others.
  bool move(LaneId lane) {
    bool freed = false;
    while (!rails_.queue_on(lane).empty()) {
      const std::optional<Side> way =
          rails_.way_out(lane, rails_.queue_on(lane).front().stack.delivery);
      const bool held_back = advance(lane, way);
      if (!way) break;
      if (!(held_back ? rails_.give_turn(rails_.join_beyond(lane, way).value())
                      : leave(lane, *way)))
        break;
      freed = true;
    }
    return freed;
  }

  const Lane& shape(LaneId lane) const { return rails_.set().lanes[lane]; }

  /// rail/speed and rail/advance. Returns whether a stop line holds the front back.
  bool advance(LaneId lane, std::optional<Side> way) {
    const std::optional<LaneId> join = rails_.join_beyond(lane, way);
    const bool held_back = join && way && rails_.turn(*join) != Turn{opposite(*way), true};
    Micrometres horizon = rails_.horizon(lane);
    if (held_back) horizon = std::min(horizon, kernel::stop_at(rails_.stop_line(lane), spacing_));
    if (advance_queue(view_.context(), rails_.queue_on(lane), horizon))
      view_.fire({"rail/advance"_rule, entity_of(shape(lane))});
    return held_back;
  }

  bool leave(LaneId lane, Side way) {
    if (rails_.queue_on(lane).front().motion.position < shape(lane).length()) return false;
    const LaneEnd& exit = shape(lane).exits[way];
    if (const auto* const port = std::get_if<PortLink>(&exit)) return deliver(lane, *port);
    const auto* const next = std::get_if<LaneId>(&exit);
    return next != nullptr && pass(lane, *next);
  }

  bool deliver(LaneId lane, PortLink port) {
    const auto machine = view_.find(port.machine);
    if (!machine) return false;
    Stack stack = take_front(rails_.moving_on(lane)).stack;
    book(view_, stack.kind, stack.delivery, view_.kernels().arrive(stack.delivery.claim));
    machine->deliver(stack.kind, one_unit);
    view_.fire({"rail/deliver"_rule, shape(lane).tiles.back(), machine->id(), one(stack.kind)});
    return true;
  }

  /// rail/pass: on to the start of the next lane, which frees its turn.
  bool pass(LaneId lane, LaneId next) {
    std::vector<MovingStack>& ahead = rails_.queue_on(next);
    if (!ahead.empty() && !kernel::spaced({}, ahead.back().motion.position, spacing_)) return false;
    MovingStack moving = take_front(rails_.moving_on(lane));
    moving.motion.position = {};
    ahead.push_back(moving);
    rails_.turn(next).held = false;
    view_.fire({"rail/pass"_rule, shape(lane).tiles.back(), entity_of(shape(next)),
                one(moving.stack.kind)});
    advance(next, rails_.way_out(next, ahead.front().stack.delivery));
    return true;
  }

  ViewOf<ProcessorId::rail_advance> view_;
  RailLanes rails_;
  Micrometres spacing_;
};

}  // namespace

void rail_advance(ViewOf<ProcessorId::rail_advance> view) {
  const Sections& sections = view.read<Sections>();
  const RailLanes rails{view};
  RailAdvance traffic{view};
  gather(sections, sections.rails, view.write<RailCargo>(), view.pass_budget().rail);
  // The lanes are listed network by network, oldest first.
  const std::vector<LaneId>& lanes = sections.rails.downstream_first;
  for (auto first = lanes.begin(); first != lanes.end();) {
    const RailNetwork& network = rails.network_of(*first);
    const auto last = std::find_if(
        first, lanes.end(), [&](LaneId lane) { return &rails.network_of(lane) != &network; });
    if (network.life == Life::working) traffic.move_network({first, last});
    first = last;
  }
  scatter(sections, sections.rails, view.write<RailCargo>());
}

}  // namespace floorproof::reference::processor
