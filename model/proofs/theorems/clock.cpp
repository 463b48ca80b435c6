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
  return {"any number of frames", []<Integer N>(Proof<N>& p) {
            const N rate = p.natural("rate");
            const N period = p.positive("period");
            const auto reading = [&](N periods, N phase) {
              return rate * periods + accrued(rate, at_least_zero(phase), period);
            };
            const auto [periods, phase, given] = p.loop(
                "the frames", std::array{N{0}, N{0}, N{0}},
                [&](N whole, N part, N sum) {
                  return N{0} <= part && part < period && sum == reading(whole, part);
                },
                [&](N whole, N part, N sum) {
                  const N length = p.natural("the frame's length");
                  const N later = part + length;
                  return std::array{
                      whole + later / period, later % period,
                      sum + p.unless_broken(yield_between(rate, part, later, period),
                                            yield_between(rate, N{0}, length, period))};
                });
            p.show("all frames come to what the clock reads", given == reading(periods, phase));
          }};
}

Lemma parts_add_up() {
  return {"the parts of a long frame", []<Integer N>(Proof<N>& p) {
            const N total = p.natural("total");
            const N parts = p.positive("parts");
            const auto [done, given] = p.loop(
                "the passes", std::array{N{0}, N{0}},
                [&](N part, N sum) {
                  return N{0} <= part && sum == accrued(total, at_least_zero(part), parts);
                },
                [&](N part, N sum) {
                  return std::array{
                      part + N{1},
                      sum + p.unless_broken(equal_part(total, part, parts), total / parts)};
                });
            p.assume(done == parts);
            p.show("they add up", given == total);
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
       "The passes of a long frame add up to it exactly.",
       "each part is rounded down",
       {parts_add_up()}},
  };
}

}  // namespace floorproof::proofs
