// The chained engine refines the reference's lane, and its coarse updates are its fine ones.
#include "engines/lanes/kernels/chained.hpp"

#include "model/proofs/refinements/any_lane.hpp"

namespace floorproof::proofs {
namespace {

namespace chained = lanes::chained;

/// A belt lane's positions are those of the whole run, less where it starts.
Lemma chained_stack_moves() {
  return {"one stack of a run of belt lanes", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const N reach = p.natural("reach");
            const N start = p.natural("start of its lane");
            const N length = p.positive("length of its lane");
            const N at = p.natural("position on its lane");
            const N ahead = p.any("what is ahead, afterwards, along the run");
            p.assume(at <= length && start + at + spacing <= ahead);
            const N seen = chained::seen_from_behind(ahead - (start + length), length);
            const N due = kernel::advance<N>({start + at, reach}, ahead, spacing).position;
            const N moved = lanes::follow(at, reach, seen, spacing);
            const N handed = p.unless_broken(chained::carried_over(moved, length), N{0});
            p.show("on either lane it is where the reference has it",
                   select(chained::at_end(moved, length),
                          N{0} <= handed && start + length + handed == due, start + moved == due));
            const N free =
                lanes::follow(at, reach, chained::open_end(length, reach, spacing), spacing);
            const N line = kernel::stop_at(length, spacing);
            p.show("an open end stops nothing", free == at + reach);
            p.show("it leaves there just if the reference's does",
                   chained::at_end(free, length) ==
                       (kernel::advance<N>({at, reach}, line, spacing).position == length));
          }};
}

/// So until the last frame of a step, a delay lane neither takes nor gives, and the runs beside it
/// are blocked lanes whose frames add up.
Lemma chained_step_is_quiet() {
  return {"a frame before the last of a coarse step", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const N travel = p.natural("travel");
            const N at = p.natural("position");
            const N mark = p.natural("where it offers itself, or leaves room");
            const N frames = p.positive("frames so far");
            const N step = lanes::frames_to_cover(mark - at, travel);
            p.assume(frames < p.unless_broken(step, step + N{1}));
            p.show(
                "the reference's stack has not come there",
                kernel::advance<N>({at, frames * travel}, p.any("stack ahead"), spacing).position <
                    mark);
          }};
}

Lemma chained_delay_adds_up() {
  return {"one more frame of a delay", []<Integer N>(Proof<N>& p) {
            const N remaining = p.natural("frames to go");
            const N frames = p.natural("frames so far");
            const N coarse = chained::counted_down(remaining, frames);
            p.show("frames add up", chained::counted_down(coarse, N{1}) ==
                                        chained::counted_down(remaining, frames + N{1}));
            p.show("it is done just when they have passed",
                   (coarse == N{0}) == (remaining <= frames));
          }};
}

Lemma chained_status_is_true() {
  return {"a glance at a machine", []<Integer N>(Proof<N>& p) {
            const N remaining = p.natural("frames to go");
            const chained::LaneOccupancy<Truth<N>> seen{
                p.flag("its input has a stack"), p.flag("it holds a stack"), N{0} < remaining,
                p.flag("its output is refused")};
            p.assume(implies(seen.working, seen.holds_stack));
            const auto stall =
                p.unless_broken(chained::stall_of(seen), chained::stall_as_written(seen));
            const Truth<N> works = chained::counted_down(remaining, N{1}) < remaining;
            p.show("a working machine is not starved", implies(works, !stall.starved));
            p.show("a working machine is not blocked", implies(works, !stall.blocked));
            p.show("one that is done and still holds its stack is blocked",
                   implies(seen.holds_stack && !works, stall.blocked && !stall.starved));
            p.show("one with nothing in it or before it is starved",
                   implies(!seen.holds_stack && !seen.input_has_stack, stall.starved));
          }};
}

}  // namespace

Theorems chain_theorems() {
  return {
      {"belt/advance"_rule,
       "chained-lanes-refine-the-lane",
       "Belt lanes that hand on every stack that reaches their end, with its leftover travel, "
       "are one lane of the reference, for an update of any length.",
       "leftover travel is dropped at a hand-over",
       {chained_stack_moves()}},
      {"belt/advance"_rule,
       "chained-updates-are-cut-in-time",
       "If an update is cut where a stack could come to a delay lane, finish there or leave room "
       "after it, no hand-over at a delay lane falls inside a step.",
       "a step runs one frame longer",
       {chained_step_is_quiet(), chained_delay_adds_up()}},
      {"machine/status"_rule,
       "chained-machine-at-work-is-running",
       "A machine of chained lanes whose delay is running is called neither starved nor blocked.",
       "the status is read from its input and output lanes alone",
       {chained_status_is_true()}}};
}

}  // namespace floorproof::proofs
