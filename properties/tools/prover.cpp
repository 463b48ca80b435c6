// The prover: the book holds, and nothing false or empty can.
#include "model/proofs/prover.hpp"

#include "model/proofs/theorem.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"

using namespace proofs;

namespace {

Outcome outcome_of(const Lemma& lemma, const ProverOptions& options = {}) {
  const Theorem theorem{"belt/advance"_rule, "trial", "", "", {lemma}};
  return prove(theorem, options);
}

}  // namespace

static_assert(!std::is_constructible_v<bool, Formula>,
              "a kernel must not be able to branch on a term");

TEST(prover, the_whole_book_holds_and_every_broken_variant_is_refuted) {
  const Call result = call({"prove", "--json"});
  EXPECT_EQ(result.status, 0);
  const Json theorems = *result.json().find("theorems");
  EXPECT_EQ(theorems.items().size(), all_theorems().size());
  for (const Json& theorem : theorems.items()) {
    EXPECT_EQ(theorem.find("verdict")->text(), "holds") << one_line(theorem);
    EXPECT_TRUE(theorem.find("paths") != nullptr ||
                theorem.find("refutation")->is(Json::Type::object));
  }
}

TEST(prover, a_false_goal_fails_with_the_smallest_values) {
  const Outcome outcome =
      outcome_of({"", []<Integer N>(Proof<N>& p) { p.show("small", p.natural("x") < N{1000}); }});
  EXPECT_EQ(outcome.verdict, Verdict::fails);
  EXPECT_THAT(outcome.cause, HasSubstr("x = 1000 (replayed on the integer kernel)"));
}

TEST(prover, contradictory_hypotheses_prove_nothing) {
  const Outcome outcome = outcome_of({"", []<Integer N>(Proof<N>& p) {
                                        const N x = p.positive("x");
                                        p.assume(p.unless_broken(x < N{0}, N{0} < x));
                                        p.show("anything", x == N{7});
                                      }});
  EXPECT_EQ(outcome.verdict, Verdict::unknown);
  EXPECT_THAT(outcome.cause, HasSubstr("satisfiable"));
}

TEST(prover, a_theorem_whose_broken_variant_also_holds_is_not_trusted) {
  const Outcome outcome = outcome_of({"", []<Integer N>(Proof<N>& p) {
                                        const N x = p.any("x");
                                        p.show("reflexive", x <= p.unless_broken(x, x + N{1}));
                                      }});
  EXPECT_EQ(outcome.verdict, Verdict::unknown);
}

TEST(prover, a_division_that_cpp_would_round_differently_fails) {
  const Outcome outcome = outcome_of(
      {"", []<Integer N>(Proof<N>& p) { p.show("true in Z3", N{0} <= p.any("x") % N{2}); }});
  EXPECT_EQ(outcome.verdict, Verdict::fails);
  EXPECT_THAT(outcome.cause, HasSubstr(std::string{division_goal}));
}

TEST(prover, running_out_of_effort_is_unknown) {
  const auto shares = std::ranges::find(all_theorems(), "machine/shares/add-up", &Theorem::id);
  EXPECT_EQ(prove(*shares, {.effort = 1}).verdict, Verdict::unknown);
}

TEST(prover, words_wrap_and_shift_as_they_do_in_cpp) {
  const Outcome outcome =
      outcome_of({"", []<Integer N>(Proof<N>& p) {
                    using W = WordOf<N>;
                    const W x = p.bits("x");
                    p.show("false only of the top bit",
                           x == W{0} || !((x << 1) == W{0}) || !(((x - W{1}) >> 62) == W{1}));
                  }});
  EXPECT_EQ(outcome.verdict, Verdict::fails);
  EXPECT_THAT(outcome.cause, HasSubstr("x = 0x8000000000000000 (replayed on the integer kernel)"));
}

TEST(prover, a_loop_is_proved_only_if_its_invariant_starts_steps_and_is_enough) {
  const auto counting = [](std::int64_t start, std::int64_t step, std::int64_t claimed) {
    return outcome_of({"", [=]<Integer N>(Proof<N>& p) {
                         const auto [count] = p.loop(
                             "counting", std::array{N{start}}, [](N n) { return N{0} <= n; },
                             [&](N n) { return std::array{n + p.unless_broken(N{step}, N{-1})}; });
                         p.show("the end", N{claimed} <= count);
                       }});
  };
  EXPECT_EQ(counting(0, 1, 0).verdict, Verdict::holds);
  EXPECT_THAT(counting(-1, 1, 0).cause, HasSubstr(", start"));
  EXPECT_THAT(counting(0, -1, 0).cause, HasSubstr(", step"));
  EXPECT_THAT(counting(5, 1, 1).cause, HasSubstr(", end"));
}
