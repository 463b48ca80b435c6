// The bitmap engine refines the reference's lane, where that moves a slot a frame.
//
// A slot is *stuck* if the end is blocked and every slot ahead of it holds a stack. The reference
// moves each stack one slot unless it is stuck, and so does a word's step. A word hands on whether
// the next is stuck, so by induction this holds for any number of words.
#include "engines/lanes/kernels/bitmap.hpp"

#include "model/proofs/refinements/any_lane.hpp"

namespace floorproof::proofs {
namespace {

namespace bitmap = lanes::bitmap;

template <bitmap::Word W>
auto slot_holds(const W& word, int slot) {
  return bitmap::holds(word, W{std::uint64_t{1} << slot});
}

Lemma reference_moves_by_slots() {
  return {"one slot of the reference's lane", []<Integer N>(Proof<N>& p) {
            const AnyLane<N> lane{p};
            const N travel = p.natural("travel");
            p.assume(travel == lane.spacing);
            const N slot = p.natural("distance of the slot");
            const N ahead = p.any("distance of what is ahead, afterwards");
            const Truth<N> stuck = p.flag("stuck");
            const Truth<N> holds = p.flag("it holds a stack");
            const auto agrees = [&](Truth<N> is_stuck, N its_slot, N its_ahead) {
              const N room = its_slot - lane.spacing - its_ahead;
              return select(is_stuck, room == N{0}, lane.spacing <= room);
            };
            p.assume(agrees(stuck, slot, ahead));
            const N after = lane.advanced(slot, travel, ahead).position;
            p.show("the first slot is stuck", agrees(Truth<N>{true}, N{0}, lane.end()));
            p.show("a stack moves one slot unless it is stuck",
                   after == select(stuck, slot, slot - lane.spacing));
            p.show("the next slot is stuck just if this one is stuck and full",
                   agrees(stuck && holds, slot + lane.spacing, select(holds, after, ahead)));
            const N behind = p.any("distance behind");
            p.assume(slot + lane.spacing <= behind);
            p.show("a slot accepts a stack just if it has none",
                   lane.accepts(select(holds, slot, ahead), slot, behind) == !holds);
          }};
}

Lemma word_moves_by_slots() {
  return {"one word", []<Integer N>(Proof<N>& p) {
            using W = WordOf<N>;
            const W word = p.bits("word");
            const W behind = p.bits("word behind");
            const W flowing = p.bits("flowing");
            p.assume(!slot_holds(word, bitmap::word_slots) && (flowing | W{1}) == W{1});
            const bitmap::Stepped<W> after =
                p.unless_broken(bitmap::step(word, behind, flowing),
                                bitmap::step_as_written(word, behind, flowing));
            Truth<N> stuck = flowing == W{0};
            for (int slot = 0; slot < bitmap::word_slots; ++slot) {
              const Truth<N> stays = stuck && slot_holds(word, slot);
              const Truth<N> next = slot + 1 < bitmap::word_slots ? slot_holds(word, slot + 1)
                                                                  : slot_holds(behind, 0);
              p.show("a slot keeps a stack that is stuck, and else takes the next slot's",
                     slot_holds(after.word, slot) == (stays || next));
              stuck = stays;
            }
            p.show("the word behind is told whether it is stuck",
                   select(stuck, after.flowing == W{0}, after.flowing == W{1}));
            p.show("the top bit is still a hole", !slot_holds(after.word, bitmap::word_slots));
            const W drained = bitmap::drained(after.word, flowing);
            p.show("an open end takes what came to it, and no more",
                   (drained >> 1) == (after.word >> 1) &&
                       slot_holds(drained, 0) == (flowing == W{0} && slot_holds(after.word, 0)));
          }};
}

Lemma word_is_edited() {
  return {"one slot is edited", []<Integer N>(Proof<N>& p) {
            using W = WordOf<N>;
            const W word = p.bits("word");
            const W slot = p.bits("slot");
            p.assume(!(slot == W{0}) && (slot & (slot - W{1})) == W{0});
            const W with = bitmap::with_stack(word, slot);
            const W without = bitmap::without_stack(word, slot);
            p.show("that slot changes", bitmap::holds(with, slot) && !bitmap::holds(without, slot));
            p.show("no other does",
                   (with | slot) == (word | slot) && (without | slot) == (word | slot));
          }};
}

}  // namespace

Theorems bitmap_theorems() {
  return {{"belt/advance"_rule,
           "bitmap-refines-the-lane",
           "If the travel is the spacing, and the length and every place are whole spacings, "
           "chained words of 63 slots move each stack as the reference does.",
           "the shift is arithmetic",
           {reference_moves_by_slots(), word_moves_by_slots(), word_is_edited()},
           "a travel of one spacing, on whole spacings"}};
}

}  // namespace floorproof::proofs
