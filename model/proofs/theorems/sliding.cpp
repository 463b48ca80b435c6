// How far from the truth a client draws a stack.
#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/slide.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

/// Time is counted in travel. The stack could have gone `before` by now, and can go `after` more.
template <Integer N>
struct Interval {
  explicit Interval(Proof<N>& p)
      : before{p.natural("travel so far")},
        after{p.natural("travel to come")},
        from{p.natural("first sample")},
        gone{p.natural("how far it has gone")} {
    p.assume(N{0} < before + after && gone <= before);
  }
  N before;
  N after;
  N from;
  N gone;
};

Lemma wrongly_matched_slide() {
  return {"whatever it is matched with", []<Integer N>(Proof<N>& p) {
            const auto [before, after, from, gone] = Interval<N>{p};
            const N whole = before + after;
            const N step = p.natural("how far ahead its match is");
            p.assume(step <= p.unless_broken(whole, whole + whole));
            p.show("it is within the travel so far",
                   drawn_within(slide(from, from + step, before, whole), from + gone, before));
          }};
}

Lemma rightly_matched_slide() {
  return {"matched with itself", []<Integer N>(Proof<N>& p) {
            const auto [before, after, from, gone] = Interval<N>{p};
            const N whole = before + after;
            const N rest = p.natural("how far it will go");
            p.assume(rest <= after);
            const N bound = p.natural("the bound");
            p.assume(before * after <= bound * whole);
            const N drawn = p.unless_broken(slide(from, from + gone + rest, before, whole), from);
            p.show("it is within before × after ÷ the whole, rounded up",
                   drawn_within(drawn, from + gone, bound));
          }};
}

Lemma a_quarter_at_most() {
  return {"that is at most a quarter of the whole", []<Integer N>(Proof<N>& p) {
            const N before = p.natural("travel so far");
            const N lead = p.any("how much more is to come");
            const N after = before + lead;
            p.show("four times the product is at most the square",
                   N{4} * before * after <= (before + after) * (before + after));
          }};
}

}  // namespace

Theorems sliding_theorems() {
  return {{"law/drawing"_rule,
           "within-the-travel-between-samples",
           "A stack that slides from its sample toward any position within reach is drawn no "
           "further from the truth than it could have travelled since.",
           "It may be matched with a stack that is out of its reach.",
           {wrongly_matched_slide()}},
          {"law/drawing"_rule,
           "within-a-quarter-if-matched",
           "A stack that slides between its own two samples is drawn within a quarter of the "
           "travel between them, however it started and stopped.",
           "It stays at its first sample.",
           {rightly_matched_slide(), a_quarter_at_most()}}};
}

}  // namespace floorproof::proofs
