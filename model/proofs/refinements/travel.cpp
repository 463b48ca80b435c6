// What all the lane engines rest on: that many frames are one long one. The other refinement
// theorems are therefore stated for any travel, and cover `advance` of any number of frames.
#include "model/proofs/refinements/any_lane.hpp"

namespace floorproof::proofs {
namespace {

/// By induction on frames, a stack on a blocked lane has gone its whole travel or is at its place
/// in the queue; and one long step puts it there too.
Lemma blocked_frames_add_up() {
  return {"one more frame on a blocked lane", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const N travel = p.natural("travel");
            const N so_far = p.natural("travel so far");
            const N queued = p.natural("place in the queue");
            const N start = p.any("distance at first");
            const N ahead_start = p.any("distance of what is ahead, at first");
            p.assume(queued - lane.spacing <= ahead_start && ahead_start + lane.spacing <= start);
            const N all = so_far + travel;
            const N ahead = kernel::greatest(ahead_start - all, queued - lane.spacing);
            const N after =
                lane.advanced(kernel::greatest(start - so_far, queued), travel, ahead).position;
            p.show("it has gone all the way, or to its place",
                   after == kernel::greatest(start - all, queued));
            p.show("one long step does the same",
                   after == lane.advanced(start, p.unless_broken(all, so_far), ahead).position);
            p.show("follow does the same",
                   lane.length - after ==
                       lanes::follow(lane.length - start, all, lane.length - ahead, lane.spacing));
          }};
}

/// The reference advances every stack again, with what is left of its budget, after each that
/// leaves. In the last pass that a stack is in, what is ahead has left or has spent all its travel.
Lemma open_lane_stops_nothing() {
  return {"a pass of a frame on an open lane", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const N travel = p.natural("travel");
            const N start = p.natural("distance at first");
            const N budget = p.natural("budget left");
            const N now = start - (travel - budget);
            p.assume(budget <= travel && N{0} <= now);
            const kernel::Motion<N> any = lane.advanced(now, budget, p.any("whatever is ahead"));
            p.show("no pass loses travel",
                   any.position - any.budget == start - travel && N{0} <= any.budget);
            const N as_front = lane.advanced(now, budget, lane.end()).position;
            p.show("the front leaves just if its travel reaches the end",
                   as_front == kernel::at_least_zero(start - travel));
            const N ahead = p.any("distance of the stack ahead, at first");
            p.assume(ahead + lane.spacing <= start);
            p.show("behind one that stays, it goes all the way",
                   lane.advanced(now, budget, ahead - travel).position == start - travel);
          }};
}

Lemma reach_loses_nothing() {
  return {"the reach of many frames", []<Integer N>(Proof<N>& p) {
            const N length = p.between("length", 1, lanes::longest_lane.value);
            const N travel = p.between("travel", 0, lanes::longest_lane.value);
            const N frames = p.positive("frames");
            const N crossing = lanes::frames_to_cover(length, travel);
            const N reach = lanes::reach_of(frames, travel, crossing);
            p.show("it is their whole travel, or covers the lane as that does",
                   reach == frames * travel || (length <= reach && crossing < frames));
            p.show("it is less than a frame past the lane", reach < length + travel);
          }};
}

Lemma apart_is_accepted() {
  return {"a stack is put between any two", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const N ahead = p.any("distance ahead");
            const N distance = p.natural("distance");
            const N behind = p.any("distance behind");
            p.assume(ahead <= distance && distance < behind);
            p.show("it is accepted just if it is apart from both",
                   lane.accepts(ahead, distance, behind) ==
                       (lanes::apart(ahead, distance, lane.spacing) &&
                        lanes::apart(behind, distance, lane.spacing)));
          }};
}

}  // namespace

Theorems travel_theorems() {
  return {{"belt/advance"_rule,
           "frames-add-up",
           "On one well-spaced lane that stays blocked or stays open, many frames do what one step "
           "of their whole travel does.",
           "the long step leaves out the last frame",
           {blocked_frames_add_up(), open_lane_stops_nothing(), reach_loses_nothing(),
            apart_is_accepted()}}};
}

}  // namespace floorproof::proofs
