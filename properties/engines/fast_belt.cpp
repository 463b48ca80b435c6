// The fast engine's stamped belt, against stacks that each keep a position and a budget. Whole
// floors seldom bring a landing, a merge and a departure together in one frame; this does.
#include <random>

#include "engines/floor/islands/belt.hpp"
#include "properties/support/testing.hpp"
#include "spec/rules/kernels/lane.hpp"

namespace {

class BeltTrial {
 public:
  explicit BeltTrial(std::uint64_t seed) : random_{seed} { belt_.assign({}, pass_); }

  void run_pass() {
    pass_.begin_next({.belt = one_in(3) ? pass_.spacing : below(pass_.spacing)});
    for (auto& stack : stacks_) stack.budget = pass_.span.belt;
    departed_.reset();
    advance();
    for (int act = 0; act < 5 && !one_in(4); ++act) {
      if (one_in(3))
        pop();
      else
        land(one_in(2) ? Micrometres{} : centimetres(50 + 100 * roll(length_ / cell_length)));
    }
    if (one_in(3)) return;
    const auto seen = belt_.stacks(pass_);
    ASSERT_EQ(seen.size(), stacks_.size());
    for (std::size_t i = 0; i < seen.size(); ++i) ASSERT_EQ(seen[i].at, stacks_[i].position);
  }

 private:
  std::int64_t roll(std::int64_t sides) { return static_cast<std::int64_t>(random_() % sides); }
  bool one_in(int chances) { return roll(chances) == 0; }
  /// Coarse, so that stacks often meet exactly.
  Micrometres below(Micrometres most) { return centimetres(10) * roll(most / centimetres(10) + 1); }

  void advance() {
    Micrometres ahead = length_ + pass_.spacing;
    for (auto& stack : stacks_)
      ahead = (stack = kernel::advance(stack, ahead, pass_.spacing)).position;
  }

  void pop() {
    const bool waits = !stacks_.empty() && stacks_.front().position == length_;
    ASSERT_EQ(belt_.front_waits(pass_), waits);
    if (!waits) return;
    EXPECT_LE(belt_.arrives_at(), pass_.belt);
    EXPECT_EQ(belt_.leftover(pass_), stacks_.front().budget);
    belt_.pop(pass_);
    departed_ = length_ + stacks_.front().budget;
    stacks_.erase(stacks_.begin());
    advance();
  }

  void land(Micrometres gate) {
    const bool loads = gate == Micrometres{};
    const Micrometres budget = one_in(2) ? pass_.span.belt : below(pass_.span.belt);
    const auto behind =
        std::ranges::find_if(stacks_, [&](const auto& stack) { return stack.position < gate; });
    const Micrometres open = loads && departed_ ? *departed_ : length_ + pass_.spacing;
    const auto landed =
        kernel::land<Micrometres>(gate, budget,
                                  {behind == stacks_.begin() ? open : std::prev(behind)->position,
                                   behind == stacks_.end() ? -pass_.spacing : behind->position},
                                  pass_.spacing);
    const bool promised_shut =
        loads ? belt_.opens_at(pass_.spacing) > pass_.belt : belt_.is_shut_at(gate, pass_);
    EXPECT_FALSE(promised_shut && landed.accepted);
    ASSERT_EQ(loads ? belt_.accepts(pass_) : belt_.merge({}, gate, budget, pass_), landed.accepted);
    if (landed.accepted && loads) belt_.push({}, budget, pass_);
    if (landed.accepted) stacks_.insert(behind, landed.motion);
  }

  std::mt19937_64 random_;
  Micrometres length_ = cell_length * (1 + roll(4));
  fast::Pass pass_{.spacing = centimetres(10) * (1 + roll(10))};
  fast::Belt belt_{length_, false};
  std::vector<kernel::Motion<Micrometres>> stacks_;
  std::optional<Micrometres> departed_;
};

TEST(fast_engine, keeps_a_belt_exact_through_any_mix_of_landings_and_departures_in_one_frame) {
  for (std::uint64_t seed = 0; seed < (FLOORPROOF_SANITIZE ? 500 : 10'000); ++seed) {
    BeltTrial trial{seed};
    for (int pass = 0; pass < 60; ++pass) trial.run_pass();
    ASSERT_FALSE(HasFailure()) << "with seed " << seed;
  }
}

}  // namespace
