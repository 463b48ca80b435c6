// law/spacing and law/progress for stacks: marks each one before a processor moves it, and
// compares where it ends up.
#include <fmt/format.h>

#include "model/invariants/check.hpp"
#include "model/invariants/queues.hpp"
#include "reference/carriers/moving_stacks.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::invariants {
namespace {

class MotionCheck final : public Check {
 public:
  using Check::Check;

  void before_processor(const World& world, ProcessorId processor) override {
    if (!choose_carrier(world, processor)) return;
    before_.resize(1);
    for (const LaneId id : set_->lanes.ids())
      each_on_lane(world, *cargo_, set_->lanes[id], [&](ObservedStack seen) {
        seen.stack->trace_mark.mark = static_cast<std::uint32_t>(before_.size());
        before_.push_back({id, seen.position});
      });
  }

  void after_processor(const World& world, ProcessorId processor) override {
    if (!choose_carrier(world, processor)) return;
    for (const LaneId id : set_->lanes.ids()) check_lane(world, id);
    if (on_rails_)
      for (const LaneId id : set_->lanes.ids()) check_junction(world, id);
    check_context().count("law/spacing"_rule, std::ssize(before_) - 1);
  }

 private:
  struct Before {
    LaneId lane{};
    Micrometres position;
  };

  bool choose_carrier(const World& world, ProcessorId processor) {
    loading_ = processor == ProcessorId::rail_load;
    on_rails_ = loading_ || processor == ProcessorId::rail_advance;
    if (!on_rails_ && processor != ProcessorId::belts) return false;
    set_ = on_rails_ ? &world.read<Sections>().rails : &world.read<Sections>().belts;
    cargo_ =
        on_rails_ ? static_cast<const Cargo*>(&world.read<RailCargo>()) : &world.read<BeltCargo>();
    travel_ = on_rails_ ? pass_budget().rail : pass_budget().belt;
    return !set_->lanes.empty();
  }

  const Before* before(ObservedStack seen) const {
    return seen.stack->trace_mark.mark == 0 ? nullptr : &before_[seen.stack->trace_mark.mark];
  }

  template <class... Values>
  [[noreturn]] void fail(RuleId rule, LaneId lane, ObservedStack seen,
                         fmt::format_string<Values...> what, Values&&... values) const {
    const Lane& shape = set_->lanes[lane];
    throw Breach{rule, shape.splitter ? entity_of(shape) : Entity{seen.stack->tile},
                 fmt::format("a stack of {} {}", check_context().kind_name(seen.stack->kind.id),
                             fmt::format(what, std::forward<Values>(values)...))};
  }

  void check_lane(const World& world, LaneId id) const {
    const Lane& lane = set_->lanes[id];
    std::optional<ObservedStack> front;
    std::optional<ObservedStack> ahead;
    each_on_lane(world, *cargo_, lane, [&](ObservedStack seen) {
      if (seen.position < Micrometres{} || seen.position > lane.length())
        fail("law/spacing"_rule, id, seen, "is off the end of its lane");
      if (ahead) law_spacing(id, seen, *ahead, ahead->position - seen.position);
      law_progress(world, id, seen, ahead);
      ahead = seen;
      if (!front) front = seen;
    });
    if (lane.ring && !on_rails_ && front && front->stack != ahead->stack)
      law_spacing(id, *front, *ahead, ahead->position + lane.length() - front->position);
  }

  /// Rule law/spacing (law, stated, §4.6). Two stacks on one run are always at least a spacing
  /// apart, so neither overtakes the other.
  void law_spacing(LaneId id, ObservedStack follower, ObservedStack leader, Micrometres gap) const {
    // The design lets a flip or a join leave a pair closer: see the findings. It must then close no
    // further.
    const Micrometres spacing = rules().spacing();
    if (gap >= spacing) return;
    const Before* const behind = before(follower);
    const Before* const ahead = before(leader);
    Micrometres gap_before = spacing;
    if (behind != nullptr && ahead != nullptr && behind->lane == id && ahead->lane == id)
      gap_before = ahead->position - behind->position;
    const Lane& lane = set_->lanes[id];
    if (gap_before < Micrometres{}) gap_before += lane.length();
    // A lane that has just closed into a ring may have a stack on each side of its seam.
    if (lane.ring && gap_before == lane.length()) gap_before = {};
    if (!kernel::gap_kept(gap_before, gap, spacing))
      fail("law/spacing"_rule, id, follower, "closed to {} behind the next; the spacing is {}",
           text(gap), text(spacing));
  }

  /// How far it came, if that can be told: not if it crossed a whole lane, or was loaded on a rail.
  std::optional<Micrometres> distance_moved(LaneId id, ObservedStack seen) const {
    const Lane& lane = set_->lanes[id];
    const Before* const was = before(seen);
    if (was == nullptr) return on_rails_ ? std::nullopt : std::optional{seen.position};
    const Micrometres moved = seen.position - was->position;
    if (was->lane == id && moved >= Micrometres{}) return moved;
    if (was->lane == id && lane.ring) return moved + lane.length();

    const Micrometres to_end = set_->lanes[was->lane].length() - was->position;
    if (const auto merge = std::ranges::find(lane.merges, was->lane, &Merge::from);
        merge != lane.merges.end() && to_end <= travel_) {
      const bool wrapped = lane.ring && seen.position < merge->centre;
      return to_end + seen.position - merge->centre + (wrapped ? lane.length() : Micrometres{});
    }
    if (std::ranges::count(lane.entries, LaneEnd{was->lane}) > 0) return to_end + seen.position;
    // It can have gone round a short loop of other lanes only from near its end.
    const bool fed =
        !lane.merges.empty() || std::ranges::any_of(lane.entries, [](const LaneEnd& entry) {
          return std::holds_alternative<LaneId>(entry);
        });
    if (was->lane == id && (!fed || to_end > travel_)) return moved;
    return to_end > travel_ ? std::optional{to_end} : std::nullopt;
  }

  /// Rule law/progress (law, assumed, §4.6). A blockage leaves no trace: no stack, port, run or
  /// supply waits when nothing is in its way.
  void law_progress(const World& world, LaneId id, ObservedStack seen,
                    std::optional<ObservedStack> ahead) const {
    const std::optional<Micrometres> moved = distance_moved(id, seen);
    if (!moved) return;
    if (!kernel::moved_within({}, *moved, loading_ ? Micrometres{} : travel_))
      fail("law/spacing"_rule, id, seen, "moved {}; a frame's travel is {}", text(*moved),
           text(travel_));
    if (*moved == travel_ || loading_) return;

    const Lane& lane = set_->lanes[id];
    const bool stayed = before(seen) != nullptr && before(seen)->lane == id;
    const bool held_up =
        ahead ? static_cast<bool>(ahead->position - seen.position <= rules().spacing())
              : on_rails_ || !stayed || seen.position == lane.length();
    const bool excused = lane.ring && !on_rails_
                             ? !stayed
                             : held_up || is_at_stop_line(rules(), lane, seen.position);
    if (!excused && (!on_rails_ || network_of(world, lane).life == Life::working))
      fail("law/progress"_rule, id, seen, "moved only {} of {}, with nothing in its way",
           text(*moved), text(travel_));
  }

  static const RailNetwork& network_of(const World& world, const Lane& lane) {
    return world.read<RailNetworks>()
        .all[world.read<TileLinks>()[lane.tiles.back()].network.value()];
  }

  /// Spacing from a rail lane's front to the lanes past it, and the stop line before a join.
  void check_junction(const World& world, LaneId id) const {
    const Lane& lane = set_->lanes[id];
    const std::optional<QueueEnds> ends = ends_of(world, *cargo_, lane);
    if (!ends) return;
    const ObservedStack front = ends->front;
    const Micrometres to_end = lane.length() - front.position;
    if (to_end >= rules().spacing()) return;
    const Before* const was = before(front);
    const bool moved = was == nullptr || was->lane != id || was->position != front.position;
    const auto way = rail_branch(network_of(world, lane),
                                 world.read<TileLinks>()[lane.tiles.back()], front.stack->delivery);
    for (const Side side : all_sides) {
      const auto* const exit = std::get_if<LaneId>(&lane.exits[side]);
      if (exit == nullptr) continue;
      const Lane& next = set_->lanes[*exit];
      if (is_join(next) && way != side) continue;
      if (is_join(next) && moved &&
          world.read<RailCargo>().turns[next.tiles.front()] != Turn{opposite(side), true})
        fail("law/spacing"_rule, id, front, "passed a stop line out of turn");
      const std::optional<QueueEnds> beyond = ends_of(world, *cargo_, next);
      if (beyond && (moved || before(beyond->rear) == nullptr) &&
          !kernel::spaced(-to_end, beyond->rear.position, rules().spacing()))
        fail("law/spacing"_rule, id, front, "closed to {} behind a stack past a junction",
             text(to_end + beyond->rear.position));
    }
  }

  const LaneSet* set_ = nullptr;
  const Cargo* cargo_ = nullptr;
  Micrometres travel_;
  bool on_rails_ = false;
  bool loading_ = false;
  /// By trace mark. A stack with no mark is new.
  std::vector<Before> before_;
};

}  // namespace

CheckPointer check_motion(CheckContext& check_context) {
  return std::make_unique<MotionCheck>(check_context);
}

}  // namespace floorproof::invariants
