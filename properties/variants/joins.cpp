// Rail joins with no stop line.
#include "properties/variants/variant.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/rails/rail_lanes.hpp"

namespace floorproof::variants {
namespace {

using namespace reference;

/// A stack goes as far as the gap lets it, and asks for its turn only at the join's edge.
class EdgeTraffic {
 public:
  EdgeTraffic(World& world, const Context& context) : view_{world, context}, rails_{view_} {}

  void run() {
    const Sections& sections = view_.read<Sections>();
    gather(sections, sections.rails, view_.write<RailCargo>(), view_.pass_budget().rail);
    for (bool has_moved = true; std::exchange(has_moved, false);)
      for (const LaneId lane : sections.rails.downstream_first)
        has_moved = (rails_.network_of(lane).life == Life::working && move(lane)) || has_moved;
    scatter(sections, sections.rails, view_.write<RailCargo>());
  }

 private:
  bool move(LaneId lane) {
    std::vector<MovingStack>& queue = rails_.queue_on(lane);
    advance_queue(view_.context(), queue, rails_.horizon(lane));
    const Lane& shape = rails_.set().lanes[lane];
    if (queue.empty() || queue.front().motion.position < shape.length()) return false;
    const std::optional<Side> way = rails_.way_out(lane, queue.front().stack.delivery);
    if (!way) return false;
    if (const auto join = rails_.join_beyond(lane, way);
        join && rails_.turn(*join) != Turn{opposite(*way), true})
      return rails_.rail_turn(*join);
    if (const auto* const port = std::get_if<PortLink>(&shape.exits[*way]))
      return deliver(lane, *port);
    const auto* const next = std::get_if<LaneId>(&shape.exits[*way]);
    return next != nullptr && pass(lane, *next);
  }

  bool deliver(LaneId lane, PortLink port) {
    const auto machine = view_.find(port.machine);
    if (!machine) return false;
    Stack stack = take_front(rails_.moving_on(lane)).stack;
    book(view_, stack.kind, stack.delivery, view_.kernels().arrive(stack.delivery.claim));
    machine->deliver(stack.kind, one_unit);
    return true;
  }

  bool pass(LaneId lane, LaneId next) {
    std::vector<MovingStack>& ahead = rails_.queue_on(next);
    if (!ahead.empty() && ahead.back().motion.position < view_.rules().spacing()) return false;
    MovingStack moving = take_front(rails_.moving_on(lane));
    moving.motion.position = {};
    ahead.push_back(moving);
    rails_.turn(next).held = false;
    return true;
  }

  ViewOf<ProcessorId::rail_advance> view_;
  RailLanes rails_;
};

}  // namespace

Maker with_no_stop_lines() {
  return with_processor(ProcessorId::rail_advance, [](World& world, const Context& context) {
    EdgeTraffic{world, context}.run();
  });
}

}  // namespace floorproof::variants
