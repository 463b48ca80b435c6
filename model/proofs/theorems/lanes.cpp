// Spacing on a lane of any length, with any number of stacks.
#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/lane.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

template <Integer N>
Motion<N> any_stack(Proof<N>& p) {
  const N position = p.natural("position");
  return {position, p.natural("budget")};
}

Lemma advance_keeps_gap() {
  return {
      "a lane's stacks advance, from the front", []<Integer N>(Proof<N>& p) {
        const N spacing = p.positive("spacing");
        const N horizon = p.any("what is ahead of the front");
        const auto [was, is] = p.loop(
            "the queue", std::array{horizon, horizon},
            [](N ahead, N ahead_after) { return ahead <= ahead_after; },
            [&](N ahead, N ahead_after) {
              const Motion<N> stack = any_stack(p);
              p.assume(stack.position <= ahead);
              const N after =
                  advance(stack, ahead_after, p.unless_broken(spacing, spacing - N{1})).position;
              p.show("the gap is kept",
                     gap_kept(ahead - stack.position, ahead_after - after, spacing));
              p.show("it does not overtake", after <= ahead_after);
              return std::array{stack.position, after};
            });
        p.show("the last does not move back", was <= is);
      }};
}

Lemma advance_spends_budget() {
  return {
      "one advance", []<Integer N>(Proof<N>& p) {
        const N spacing = p.positive("spacing");
        const Motion<N> stack = any_stack(p);
        const N ahead = p.any("stack ahead");
        const Motion<N> given{stack.position, p.unless_broken(stack.budget, stack.budget + N{1})};
        const Motion<N> after = advance(given, ahead, spacing);
        p.show("it moves within its budget",
               moved_within(stack.position, after.position, stack.budget));
        p.show(
            "what is unspent is kept",
            N{0} <= after.budget && after.position + after.budget == stack.position + stack.budget);
        p.show("it stops short only behind something",
               after.budget == N{0} || ahead - after.position <= spacing);
      }};
}

Lemma advance_stops_at_line() {
  return {"the front advances toward a line", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const Motion<N> stack = any_stack(p);
            const N line = p.natural("line");
            p.assume(stack.position <= line);
            const N after = advance(stack, stop_at(line, spacing), spacing).position;
            p.show("it goes as far as the line",
                   after == least(stack.position + stack.budget, line));
          }};
}

Lemma entry_keeps_spacing() {
  return {"a stack enters at a lane's start", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const N rear = p.natural("rear stack");
            const N budget = p.natural("budget");
            const N seen = p.unless_broken(rear, rear + N{1});
            const Landing<N> landed = land<N>(N{0}, budget, {seen, N{0} - spacing}, spacing);
            p.show("it is a spacing behind the rear",
                   implies(landed.accepted, spaced(landed.motion.position, rear, spacing)));
            p.show("it is accepted when the rear is a spacing in",
                   landed.accepted == (spacing <= rear));
            p.show(
                "its leftover travel carries over",
                implies(landed.accepted, landed.motion.position == least(budget, rear - spacing)));
          }};
}

Lemma merge_keeps_spacing() {
  return {"a stack lands between any two", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const N centre = p.natural("centre");
            const N budget = p.natural("budget");
            const Neighbours<N> near{p.any("stack ahead"), p.any("stack behind")};
            p.assume(near.behind < centre && centre <= near.ahead);
            const Neighbours<N> seen{near.ahead, p.unless_broken(near.behind, centre - spacing)};
            const Landing<N> landed = land(centre, budget, seen, spacing);
            const N position = landed.motion.position;
            p.show("it is a spacing from both",
                   implies(landed.accepted, spaced(near.behind, position, spacing) &&
                                                spaced(position, near.ahead, spacing)));
            p.show("it lands within its budget", moved_within(centre, position, budget));
            p.show(
                "a gap of a spacing on each side lets it in",
                implies(spaced(near.behind, centre, spacing) && spaced(centre, near.ahead, spacing),
                        landed.accepted));
          }};
}

}  // namespace

Theorems lane_theorems() {
  return {
      {"belt/advance"_rule,
       "keeps-spacing",
       "Stacks that are a spacing apart stay so, a closer pair closes no further, and none "
       "overtakes.",
       "a stack may come a micrometre too close",
       {advance_keeps_gap()}},
      {"belt/advance"_rule,
       "spends-its-travel",
       "A stack moves its whole travel and no more, unless a stack or the lane's end stops it.",
       "a stack gets a micrometre more travel",
       {advance_spends_budget(), advance_stops_at_line()}},
      {"belt/load"_rule,
       "entry-keeps-spacing",
       "A stack that enters a lane is a spacing behind its rear, and keeps its leftover travel.",
       "the rear is seen a micrometre further in",
       {entry_keeps_spacing()}},
      {"belt/merge"_rule,
       "keeps-spacing",
       "A stack that merges is a spacing from the stacks before and behind it.",
       "the stack behind is not looked at",
       {merge_keeps_spacing()}},
  };
}

}  // namespace floorproof::proofs
