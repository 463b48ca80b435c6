// Spacing where lanes meet, and through the edits that reshape them.
#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/lane.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

Lemma hand_over() {
  return {
      "a lane's front comes to its end and goes on to the next lane", []<Integer N>(Proof<N>& p) {
        const N spacing = p.positive("spacing");
        const N length = p.positive("first lane's length");
        const Motion<N> front{p.natural("position"), p.natural("a frame's travel")};
        const N rear = p.natural("next lane's rear");
        const Motion<N> waiting = advance(front, stop_at(length, spacing), spacing);
        p.assume(front.position <= length && waiting.position == length);
        const Landing<N> landed = land<N>(N{0}, p.unless_broken(waiting.budget, front.budget),
                                          {rear, N{0} - spacing}, spacing);
        p.assume(landed.accepted);
        const N travelled = length + landed.motion.position - front.position;
        p.show("it is a spacing behind the rear", spaced(landed.motion.position, rear, spacing));
        p.show("it moves one frame's travel at most", travelled <= front.budget);
        p.show("it moves less only behind the rear",
               travelled == front.budget || rear - landed.motion.position == spacing);
      }};
}

Lemma splitter_takes_two() {
  return {"two stacks enter a splitter in one frame, from any sides", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const N open = stop_at(N{cell_length.value}, spacing);
            const N rear = select(p.flag("it is empty"), open,
                                  least(p.natural("its rear"), N{cell_length.value}));
            const Landing<N> first =
                land<N>(N{0}, p.natural("first's travel"), {rear, N{0} - spacing}, spacing);
            const Landing<N> second =
                land<N>(N{0}, p.natural("second's travel"),
                        {p.unless_broken(first.motion.position, rear), N{0} - spacing}, spacing);
            p.assume(first.accepted && second.accepted);
            p.show("the first is inside it", first.motion.position <= N{cell_length.value});
            p.show("each is a spacing behind the last",
                   spaced(first.motion.position, rear, spacing) &&
                       spaced(second.motion.position, first.motion.position, spacing));
          }};
}

Lemma rail_looks_past_its_end() {
  return {
      "a rail lane's front advances toward the rear of a lane beyond", []<Integer N>(Proof<N>& p) {
        const N spacing = p.positive("spacing");
        const N length = p.positive("length");
        const Motion<N> front{p.natural("position"), p.natural("budget")};
        const N rear = length + p.natural("rear of the lane beyond");
        p.assume(front.position <= length);
        const N end = stop_at(length, spacing);
        const N after = advance(front, p.unless_broken(least(end, rear), end), spacing).position;
        p.show("the gap across the junction is kept",
               gap_kept(rear - front.position, rear - after, spacing));
        p.show("it stays on its lane", after <= length);
      }};
}

Lemma stop_line_holds() {
  return {"a stack with no turn advances toward a join", []<Integer N>(Proof<N>& p) {
            const N spacing = p.positive("spacing");
            const N length = p.positive("length");
            const N line = length - p.unless_broken(spacing, spacing - N{1});
            const Motion<N> front{p.natural("position"), p.natural("budget")};
            p.assume(front.position <= length - spacing);
            const N after =
                advance(front, least(p.any("what else is ahead"), stop_at(line, spacing)), spacing)
                    .position;
            const N entered = length + p.natural("how far the turn's holder is past the join");
            p.show("it stays behind its line", after <= length - spacing);
            p.show("it is a spacing behind whatever enters", spaced(after, entered, spacing));
          }};
}

Lemma cut_keeps_places() {
  return {"two stacks are stored as tiles and offsets, and the lane is cut behind them",
          []<Integer N>(Proof<N>& p) {
            const N tile{cell_length.value};
            const N length = p.positive("tiles") * tile;
            const N behind = p.natural("stack behind");
            const N ahead = p.natural("stack ahead");
            p.assume(behind <= ahead && ahead <= length);
            const auto start_of = [&](N position) {
              return tile_start(position, p.unless_broken(length, length + tile), tile);
            };
            const N start = start_of(ahead);
            p.show("a tile of the lane owns it",
                   N{0} <= start && start < length && start % tile == N{0});
            p.show("its offset is on that tile", start <= ahead && ahead - start <= tile);
            p.show("tiles are in the stacks' order", start_of(behind) <= start);
            const N cut = p.natural("tiles cut off") * tile;
            p.show("it has the same tile and offset on what remains",
                   implies(cut <= start, tile_start(at_least_zero(ahead - cut), length - cut,
                                                    tile) == start - cut));
          }};
}

Lemma flip_keeps_gaps() {
  return {"each stack is mirrored on its own tile, and the tiles reverse",
          []<Integer N>(Proof<N>& p) {
            const N tile{cell_length.value};
            const N tiles = p.positive("tiles");
            const auto both_ways = [&](const std::string& name) {
              const N place = p.natural(name + " tile");
              const N offset = p.between(name + " offset", 0, cell_length.value);
              p.assume(place < tiles);
              const N mirrored = p.unless_broken(mirror(offset, tile), offset);
              return std::pair{place * tile + offset, (tiles - N{1} - place) * tile + mirrored};
            };
            const auto [a, a_flipped] = both_ways("one's");
            const auto [b, b_flipped] = both_ways("the other's");
            p.show("the gap is the same, in the other order", a - b == b_flipped - a_flipped);
            p.show("it is still on the run", N{0} <= a_flipped && a_flipped <= tiles * tile);
          }};
}

Lemma ring_keeps_gaps() {
  return {"any two stacks on a ring", []<Integer N>(Proof<N>& p) {
            const N length = p.positive("length");
            const N travel = p.natural("a frame's travel");
            const N a = p.natural("one stack");
            const N b = p.natural("the other");
            p.assume(a < length && b < length && travel <= length);
            const auto gap = [&](N from, N to) { return to - from + only_if(to < from, length); };
            const N a_after = turn_ring<N>({a, travel}, length).position;
            const N b_after =
                turn_ring<N>({b, travel}, p.unless_broken(length, length + N{1})).position;
            p.show("the gap round the ring is the same", gap(a_after, b_after) == gap(a, b));
            p.show("it moves its travel, across the seam too",
                   implies(travel < length, gap(a, a_after) == travel));
          }};
}

}  // namespace

Theorems junction_theorems() {
  return {
      {"splitter/give"_rule,
       "hand-over-keeps-spacing",
       "A stack handed from one lane to the next lands a spacing behind its rear, and neither "
       "gains nor loses travel.",
       "a hand-over starts a whole frame's travel afresh",
       {hand_over(), splitter_takes_two()}},
      {"rail/turn"_rule,
       "keeps-spacing",
       "A stack that does not hold a join's turn stays a spacing behind whichever stack enters the "
       "join. Any keeps its gap to the stack past its lane's end.",
       "the stop line is a micrometre too near",
       {stop_line_holds(), rail_looks_past_its_end()}},
      {"section/cut"_rule,
       "keeps-every-place",
       "Each stack belongs to exactly one tile of its lane, on a boundary too, and a cut moves "
       "none of those that stay.",
       "a stack at the very end belongs to a tile beyond",
       {cut_keeps_places()}},
      {"belt/flip"_rule,
       "keeps-spacing",
       "A flip keeps every stack on its run and every gap on that run the same.",
       "offsets are not mirrored",
       {flip_keeps_gaps()}},
      {"belt/ring"_rule,
       "keeps-spacing",
       "A ring turns as one piece: each stack moves one frame's travel, and every gap stays the "
       "same across the seam.",
       "one stack wraps a micrometre late",
       {ring_keeps_gaps()}},
  };
}

}  // namespace floorproof::proofs
