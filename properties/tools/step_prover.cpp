// The proofs about the reference's own steps: every path is found, and faults are refuted.
#include "model/proofs/step_prover.hpp"

#include <fmt/format.h>

#include <set>

#include "model/steps/any_state.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"

namespace {

constexpr symbolic::SearchLimits ample{100'000, 20'000'000};

/// Uses each operation, and returns which way each of its branches went.
template <class N>
std::vector<std::int64_t> branches_taken(N a, N b) {
  using kernel::select;
  const N least = select(a < b, a * 6, b * 4 - 2);
  std::vector<std::int64_t> taken{least / 4 == a % 3, a + b - a >= -a, least <= 3 * b,
                                  least * 50 / 7 > 20};
  if (b != 0) taken.insert(taken.end(), {a / b<1, a * b> 5, a % b == 0});
  taken.push_back(static_cast<std::int64_t>(b / 3));
  return taken;
}

const steps::StepTheorem& step_theorem(std::string_view guarantee) {
  return *std::ranges::find(steps::step_theorems(), guarantee, &steps::StepTheorem::guarantee);
}

}  // namespace

TEST(path_search, finds_just_the_paths_that_integers_take) {
  std::set<std::vector<std::int64_t>> by_trying;
  for (std::int64_t a = -12; a <= 12; ++a)
    for (std::int64_t b = -7; b <= 7; ++b) by_trying.insert(branches_taken(a, b));

  std::set<std::vector<std::int64_t>> by_search;
  std::vector<std::int64_t> last;
  EXPECT_TRUE(symbolic::search(
      [&](symbolic::Inputs& inputs) {
        last = branches_taken(inputs.any("a", -12, 12), inputs.any("b", -7, 7));
      },
      [&](const symbolic::Values& values) {
        EXPECT_EQ(last, branches_taken(values.at("a"), values.at("b")));
        by_search.insert(last);
        return true;
      },
      ample));
  EXPECT_EQ(by_search, by_trying);
}

TEST(path_search, finds_one_value_in_a_million_million) {
  bool is_found = false;
  symbolic::Values found;
  symbolic::search(
      [&](symbolic::Inputs& inputs) {
        is_found = inputs.any("x", 0, million * million) * 3 + 1 == 370'370'368;
      },
      [&](const symbolic::Values& values) { return found = values, !is_found; }, ample);
  EXPECT_EQ(found.at("x"), 123'456'789);
}

TEST(path_search, does_not_finish_a_loop_on_an_unknown) {
  const auto count_up = [](symbolic::Inputs& inputs) {
    for (symbolic::Number left = inputs.any("n", 0, million); left > 0;) left -= 1;
  };
  EXPECT_THROW(symbolic::search(count_up, [](const auto&) { return true; }, {50, ample.effort}),
               symbolic::Unfinished);
}

TEST(step_prover, too_few_paths_are_unknown) {
  const proofs::StepOutcome outcome =
      proofs::prove(step_theorem("belts-in-a-ring"), {.most_paths = 10});
  EXPECT_EQ(outcome.verdict, Verdict::unknown);
  EXPECT_THAT(outcome.cause, HasSubstr("too many paths"));
}

TEST(step_prover, a_state_that_no_script_reaches_gives_no_floor) {
  struct Lowest : symbolic::Inputs {
    symbolic::Number any(const std::string&, std::int64_t lowest, std::int64_t) override {
      return lowest;
    }
  } inputs;
  steps::AnyFloor floor{inputs, reference::true_mechanics(), 1};
  const steps::StepTheorem too_weak{.body = [](steps::AnyFloor& any) {
    any.build({steps::place(steps::Piece::boiler, "m", {0, 0})});
    any.world().write<reference::Buffers>().front().rows.front().demand_since = 99;
    any.begin();
    any.run(ProcessorId::recipes);
  }};
  EXPECT_THAT(steps::run(too_weak, floor).failure, HasSubstr("demand/order"));
  EXPECT_FALSE(proofs::floor_that_fails(floor, false));
}

TEST(step_prover, each_unordered_pair_that_shares_a_fragment_has_a_theorem) {
  std::set<std::string> pairs;
  for (const ProcessorId first : every<ProcessorId>())
    for (const ProcessorId second : every<ProcessorId>()) {
      const Access a = declaration_of(first).access;
      const Access b = declaration_of(second).access;
      if (first < second && !follows(second, first) &&
          (a.all_writes().meets(b.all_reads()) || b.all_writes().meets(a.all_reads())))
        pairs.insert(fmt::format("{}-and-{}", word(first), word(second)));
    }
  EXPECT_EQ(pairs.size(), 7U);
  for (const std::string& pair : pairs)
    EXPECT_EQ(std::ranges::count(steps::step_theorems(), pair, &steps::StepTheorem::guarantee), 1)
        << pair;
}

TEST(step_prover, refutes_a_planted_fault_with_a_floor_that_fails_only_with_it) {
  for (const auto& [theorem, plant] : {std::pair{"belts-at-a-merge", "merge-cuts-in"},
                                       {"rails-at-a-join", "rail-turn-forgotten"},
                                       {"a-removal-keeps", "cut-nudges-stacks"},
                                       {"a-rebuild-rounds-them", "share-ties-to-later"},
                                       {"equals-release", "reservations-leak"},
                                       {"dispatch-reserves", "job-skips-source"}}) {
    const Scratch folder;
    const Call result =
        call({"prove", theorem, "--plant", plant, "--json", "--out", folder.path()});
    ASSERT_EQ(result.status, 1) << plant << result.out;
    const std::string floor = result.json().find("theorems")->find("0")->find("floor")->text();
    EXPECT_EQ(call({"verify", floor, "--plant", plant, "--out", folder.path()}).status, 1) << plant;
    EXPECT_EQ(call({"verify", floor, "--out", folder.path()}).status, 0) << plant;
  }
}

TEST(step_prover, a_failure_with_no_floor_is_unknown) {
  const Call result =
      call({"prove", "belts-at-a-merge", "--plant", "merge-cuts-in", "--no-floors"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("law/spacing"));
  EXPECT_EQ(call({"prove", "law/handles", "--plant", "merge-cuts-in"}).status, 2);
}
