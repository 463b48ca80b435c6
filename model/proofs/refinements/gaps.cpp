// The gap engine refines the reference's lane.
#include "engines/lanes/kernels/gaps.hpp"

#include "model/proofs/refinements/any_lane.hpp"

namespace floorproof::proofs {
namespace {

namespace gap = lanes::gap;

/// The travel that comes to a gap is the budget that the stack ahead could not spend. The end
/// spends none. So gaps of zero before the index pass it all on, and those behind the first gap
/// that stays open get none: the engine may skip both.
Lemma gap_narrows() {
  return {"one gap on a blocked lane", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const N travel = p.natural("travel");
            const N leftover = p.natural("travel that what is ahead has left");
            const N ahead = p.any("distance ahead");
            const N before = p.natural("gap");
            p.assume(leftover <= travel);
            const N ahead_after = ahead - (travel - leftover);
            const kernel::Motion<N> due = lane.advanced(
                gap::distance_behind(ahead, before, lane.spacing), travel, ahead_after);
            const N narrowed = gap::narrowed(before, leftover);
            const N after = select(gap::is_shut(narrowed), N{0}, narrowed);
            const N passed =
                only_if(gap::is_shut(narrowed), p.unless_broken(gap::overrun(narrowed), N{0}));
            p.show("its stack is where the reference has it",
                   gap::distance_behind(ahead_after, after, lane.spacing) == due.position);
            p.show("the next gap gets what that stack has left", passed == due.budget);
            p.show("a gap of zero stays so, and passes all on",
                   implies(before == N{0}, after == N{0} && passed == leftover));
            p.show("a gap that gets nothing is as it was",
                   implies(leftover == N{0}, after == before && passed == N{0}));
          }};
}

Lemma gap_drains() {
  return {"the front gap on an open lane", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const N travel = p.natural("travel");
            const N front = p.natural("front gap");
            const N next = p.natural("next gap");
            const N distance = gap::distance_behind(lane.end(), front, lane.spacing);
            const N narrowed = gap::narrowed(front, travel);
            const N due = lane.advanced(distance, travel, lane.end()).position;
            p.show("it shuts just if the reference's front leaves, and else is its distance",
                   select(gap::is_shut(narrowed), N{0} == due, narrowed == due && N{0} < due));
            p.show("the next is then a front that has had the same travel",
                   gap::joined(narrowed, next, lane.spacing) ==
                       gap::narrowed(gap::distance_behind(distance, next, lane.spacing), travel));
          }};
}

Lemma gap_splits() {
  return {"a stack is put in a gap", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const N ahead = p.any("distance ahead");
            const N whole = p.natural("gap");
            const N behind = gap::distance_behind(ahead, whole, lane.spacing);
            const N distance = p.natural("distance");
            const N first = gap::between(ahead, distance, lane.spacing);
            const N second = gap::between(distance, behind, lane.spacing);
            const Truth<N> fits = gap::fits(first) && gap::fits(second);
            p.show("it fits just if the reference accepts it",
                   fits == lane.accepts(ahead, distance, behind));
            p.show("both stacks are in their places",
                   gap::distance_behind(ahead, first, lane.spacing) == distance &&
                       gap::distance_behind(distance, second, lane.spacing) == behind);
            p.show("it is never before the cached index", implies(fits, N{0} < whole));
          }};
}

Lemma gap_joins() {
  return {
      "a stack is removed", []<Integer N>(Proof<N>& p) {
        const N spacing = p.positive("spacing");
        const N ahead = p.any("distance ahead");
        const N gone = p.natural("its gap");
        const N next = p.natural("next gap");
        const N joined = gap::joined(gone, next, spacing);
        p.show("the stack behind stays in its place",
               gap::distance_behind(ahead, joined, spacing) ==
                   gap::distance_behind(gap::distance_behind(ahead, gone, spacing), next, spacing));
        const N index = p.natural("cached index");
        const N place = p.natural("its place");
        const N other = p.natural("any place afterwards");
        const N old = p.natural("the gap that was there, or behind there");
        p.assume(implies(select(other < place, other, other + N{1}) < index, old == N{0}));
        const N after = p.unless_broken(gap::index_after_removal(index, place),
                                        gap::index_as_written(index, place));
        p.show("every gap before the index is still zero",
               implies(other < after, select(other == place, joined, old) == N{0}));
      }};
}

}  // namespace

Theorems gap_theorems() {
  return {{"belt/advance"_rule,
           "gaps-refine-the-lane",
           "Narrowing the gap at the cached index, and carrying what is left into the next, moves "
           "each stack as the reference does.",
           "leftover travel is dropped",
           {gap_narrows(), gap_drains()}},
          {"belt/advance"_rule,
           "gaps-survive-edits",
           "Splitting and joining gaps moves no other stack, and keeps every gap before the cached "
           "index at zero.",
           "the index only ever moves toward the rear",
           {gap_splits(), gap_joins()}}};
}

}  // namespace floorproof::proofs
