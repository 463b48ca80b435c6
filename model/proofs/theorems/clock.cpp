// What the clock hands out, over any number of frames of any lengths.
#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/time.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

Lemma accrual_rounds_down() {
  return {"what has accrued is the exact amount, rounded down", []<Integer N>(Proof<N>& p) {
            const N rate = p.natural("rate");
            const N period = p.positive("period");
            const N phase = p.natural("phase");
            const N shortfall = rate * phase - accrued(rate, phase, period) * period;
            p.show("it is less than one short", N{0} <= shortfall && shortfall < period);
          }};
}

Lemma frames_add_up() {
  return {"one more frame", []<Integer N>(Proof<N>& p) {
            const N rate = p.natural("rate");
            const N period = p.positive("period");
            const N periods = p.natural("whole periods so far");
            const N phase = p.natural("phase");
            const N length = p.natural("the frame's length");
            p.assume(phase < period);
            const N later = phase + length;
            const auto total = [&](N whole, N part) {
              return rate * whole + accrued(rate, part, period);
            };
            const N given = p.unless_broken(yield_between(rate, phase, later, period),
                                            yield_between(rate, N{0}, length, period));
            p.show(
                "all frames so far come to what the clock reads",
                total(periods, phase) + given == total(periods + later / period, later % period));
          }};
}

Lemma parts_add_up() {
  return {"one more part of a long frame", []<Integer N>(Proof<N>& p) {
            const N total = p.natural("total");
            const N parts = p.positive("parts");
            const N part = p.natural("part");
            const N given = p.unless_broken(equal_part(total, part, parts), total / parts);
            p.show("base", accrued(total, N{0}, parts) == N{0});
            p.show("step",
                   accrued(total, part, parts) + given == accrued(total, part + N{1}, parts));
          }};
}

Lemma rounded_parts_are_small() {
  return {"what rounding down means for the last part, and for the size of each",
          []<Integer N>(Proof<N>& p) {
            const N total = p.natural("total");
            const N parts = p.positive("parts");
            const N most = p.positive("the most that one pass may have");
            const N given = p.any("the part's size");
            const N short_before = p.natural("shortfall before it");
            const N short_after = p.natural("shortfall after it");
            const N sum = p.any("sum of all parts");
            p.assume(short_before < parts && short_after < parts && total <= most * parts);
            p.show("no part is too large",
                   implies(given * parts == total + short_before - short_after, given <= most));
            p.show("end", implies(total * parts - sum * parts == short_after, sum == total));
          }};
}

}  // namespace

Theorems clock_theorems() {
  return {
      {"frame/clock"_rule,
       "rounding-never-adds-up",
       "After any frames of any lengths, the time, travel and flow handed out are the rate times "
       "the time, rounded down once.",
       "each frame is rounded by itself",
       {accrual_rounds_down(), frames_add_up()}},
      {"frame/split"_rule,
       "parts-add-up",
       "The passes of a long frame add up to it exactly, and with enough passes none moves more "
       "than a spacing.",
       "each part is rounded down",
       {accrual_rounds_down(), parts_add_up(), rounded_parts_are_small()}},
  };
}

}  // namespace floorproof::proofs
