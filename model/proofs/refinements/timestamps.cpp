// The timestamp engine refines the reference's lane.
//
// While the end is open, the engine also keeps the queue *running*: no stack's distance comes from
// releasing the head, so its departure less the clock is its distance.
#include "engines/lanes/kernels/timestamps.hpp"

#include "model/proofs/refinements/any_lane.hpp"

namespace floorproof::proofs {
namespace {

namespace stamp = lanes::stamp;

template <Integer N>
struct Stamped {
  N arrival;
  N head;
  N queued;
  N now;

  explicit Stamped(Proof<N>& p)
      : arrival{p.any("arrival")},
        head{p.any("head")},
        queued{p.natural("place in the queue")},
        now{p.any("clock")} {}

  N distance() const { return stamp::distance(arrival, head, queued, now); }
  N running_distance() const { return stamp::departure(arrival, head + queued) - now; }

  /// The same, but for one member.
  Stamped with(N Stamped::*member, N value) const {
    Stamped changed = *this;
    changed.*member = value;
    return changed;
  }
};

Lemma stamps_run_blocked() {
  return {"the clock runs on a blocked lane", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const Stamped<N> stack{p};
            const N travel = p.natural("travel");
            const N ahead_start = p.any("distance of what is ahead");
            p.assume(stack.queued - lane.spacing <= ahead_start &&
                     ahead_start + lane.spacing <= stack.distance());
            // As frames-add-up shows.
            const N ahead = kernel::greatest(ahead_start - travel, stack.queued - lane.spacing);
            p.show("the stack is where the reference has it",
                   stack.with(&Stamped<N>::now, stack.now + travel).distance() ==
                       lane.advanced(stack.distance(), travel, ahead).position);
          }};
}

Lemma stamps_run_open() {
  return {
      "the clock runs on an open lane", []<Integer N>(Proof<N>& p) {
        const AnyLane<N> lane{p};
        const Stamped<N> stack{p};
        const Stamped<N> opened =
            stack.with(&Stamped<N>::head, stamp::released(stack.head, stack.now));
        p.show(
            "opening moves nothing, and sets the queue running",
            opened.distance() == stack.distance() && opened.running_distance() == stack.distance());
        const N travel = p.natural("travel");
        const Stamped<N> later = stack.with(&Stamped<N>::now, stack.now + travel);
        const Truth<N> running = stack.running_distance() == stack.distance();
        p.show("the front leaves just if the reference's does",
               implies(running && stack.queued == N{0},
                       stamp::has_come(stamp::departure(stack.arrival, stack.head), later.now) ==
                           (lane.advanced(stack.distance(), travel, lane.end()).position == N{0})));
        p.show("the next keeps its departure",
               later.with(&Stamped<N>::head, stamp::head_behind(stack.head, lane.spacing))
                       .with(&Stamped<N>::queued, stack.queued - lane.spacing)
                       .running_distance() == later.running_distance());
        p.show("once all have left that must, the others have gone all the way",
               implies(stack.queued <= later.running_distance(),
                       later.distance() == stack.running_distance() - travel));
      }};
}

Lemma stamps_lose_a_stack() {
  return {
      "a stack ahead of this one is removed", []<Integer N>(Proof<N>& p) {
        const N spacing = p.positive("spacing");
        const Stamped<N> stack{p};
        p.assume(spacing <= stack.queued);
        const Stamped<N> forward = stack.with(&Stamped<N>::queued, stack.queued - spacing);
        const N head = stamp::released(stack.head, stack.now);
        const Stamped<N> popped = forward.with(
            &Stamped<N>::head, p.unless_broken(stamp::head_behind(head, spacing), head));
        p.show(
            "if that was the front, moving the head keeps it in place",
            popped.distance() == stack.distance() && popped.running_distance() == stack.distance());
        const Stamped<N> restamped =
            forward.with(&Stamped<N>::arrival, stamp::arrival_from(stack.distance(), stack.now));
        p.show("if not, a new stamp does", restamped.distance() == stack.distance() &&
                                               restamped.running_distance() == stack.distance());
      }};
}

Lemma stamps_gain_a_stack() {
  return {"a stack is put next to this one", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const Stamped<N> stack{p};
            const N distance = p.natural("distance of the new stack");
            const auto is_at = [](const Stamped<N>& each, N due) {
              return each.distance() == due && each.running_distance() == due;
            };
            const Stamped<N> back = stack.with(&Stamped<N>::queued, stack.queued + spacing);
            const N arrival = stamp::arrival_from(distance, stack.now);
            p.show("behind it, the new one is where it was put",
                   implies(stack.distance() + spacing <= distance,
                           is_at(back.with(&Stamped<N>::arrival, arrival), distance)));
            // The lane is well spaced, and a front never has less distance than the head.
            const N front = stamp::released(stack.head, stack.now) - stack.now;
            p.show("if the new one is ahead but not the front, this one stays in place",
                   implies(front + back.queued <= stack.distance(), is_at(back, stack.distance())));
            const Stamped<N> fresh = back.with(&Stamped<N>::head, stack.now);
            p.show("a new front is where it was put",
                   is_at(fresh.with(&Stamped<N>::arrival, arrival).with(&Stamped<N>::queued, N{0}),
                         distance));
            p.show("behind a new front, a new stamp keeps this one in place",
                   implies(distance + back.queued <= stack.distance(),
                           is_at(fresh.with(&Stamped<N>::arrival,
                                            stamp::arrival_from(stack.distance(), stack.now)),
                                 stack.distance())));
          }};
}

Lemma stamps_wrap() {
  return {"the clock starts again", []<Integer N>(Proof<N>& p) {
            const Stamped<N> stack{p};
            const N head = p.unless_broken(stamp::rebased(stack.head, stack.now), stack.head);
            const Stamped<N> after =
                stack.with(&Stamped<N>::arrival, stamp::rebased(stack.arrival, stack.now))
                    .with(&Stamped<N>::head, head)
                    .with(&Stamped<N>::now, N{0});
            p.show("no stack moves, and the queue runs",
                   after.distance() == stack.distance() &&
                       after.running_distance() == stack.distance());
            p.show("the stamps are within the lane, however long it has stood",
                   N{0} <= after.arrival && after.arrival <= stack.distance() && N{0} <= head &&
                       head <= stack.distance());
          }};
}

Lemma stamps_resize() {
  return {"the end is moved", []<Integer N>(Proof<N>& p) {
            const Stamped<N> stack{p};
            const N offset = p.any("offset");
            const N by = p.any("added length");
            // The stacks that this would put past the end have been removed.
            p.assume(stack.queued <= stack.distance() + by);
            const Stamped<N> after =
                stack.with(&Stamped<N>::head, stamp::released(stack.head, stack.now))
                    .with(&Stamped<N>::now, stack.now - offset + stamp::offset_after(offset, by));
            p.show("the stack is that much further from it",
                   after.distance() == stack.distance() + by &&
                       after.running_distance() == after.distance());
          }};
}

/// Between operations the clock is below a period, and an offset at most one from zero. A stamp is
/// written only as a distance on the lane from a belt's own clock, or by rebasing.
Lemma stamps_fit() {
  return {"the largest clock", []<Integer N>(Proof<N>& p) {
            constexpr std::int64_t period = stamp::longest_period;
            constexpr std::int64_t longest = lanes::longest_lane.value;
            const N most{lanes::PackedStack::largest.value};
            const N clock = p.between("clock, after a step", 0, period + 2 * longest);
            const N offset =
                p.between("offset, after a resize", -period - longest, period + longest);
            const N distance = p.between("distance", 0, longest);
            const N arrival = stamp::arrival_from(distance, clock + offset);
            p.show("a stamp fits in 48 bits", N{0} - most <= arrival && arrival <= most);
          }};
}

}  // namespace

Theorems stamp_theorems() {
  return {{"belt/advance"_rule,
           "timestamps-refine-the-lane",
           "Arrival stamps, with one more for the head of the queue, put each stack where the "
           "reference has it, through frames and edits.",
           "a place in the queue is always counted from the end",
           {stamps_run_blocked(), stamps_run_open(), stamps_lose_a_stack(), stamps_gain_a_stack()}},
          {"belt/advance"_rule,
           "timestamps-survive-wrap-and-resize",
           "Neither starting the clock again nor moving a lane's end moves a stack, and no stamp "
           "overflows.",
           "the head is left on the old clock",
           {stamps_wrap(), stamps_resize(), stamps_fit()}}};
}

}  // namespace floorproof::proofs
