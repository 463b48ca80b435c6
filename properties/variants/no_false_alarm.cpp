// No false alarm: every variant keeps the design, though it is not the reference.
//
// FLOORPROOF_SEEDS=N gives each the probes, the fixtures and 20 cases on N seeds. FLOORPROOF_OUT
// names a folder that keeps the floors of its failures.
#include <cstdlib>
#include <floorproof/conform.hpp>
#include <set>

#include "fuzz/generators/cases.hpp"
#include "fuzz/shrinking/floors.hpp"
#include "oracle/judge/fixtures.hpp"
#include "oracle/judge/lockstep.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "properties/variants/variant.hpp"
#include "spec/format/files.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::variants {

/// GoogleTest looks for it by this name.
// NOLINTNEXTLINE(readability-identifier-naming)
void PrintTo(const Variant& variant, std::ostream* out) { *out << variant.habit; }

namespace {

Variants all_variants() {
  Variants all;
  for (const auto group : {reporting_variants, turned_variants, carrier_variants, machine_variants,
                           ground_variants, edit_variants, frame_variants})
    std::ranges::move(group(), std::back_inserter(all));
  return all;
}

Variants tested_variants() {
  Variants all = all_variants();
  if (FLOORPROOF_SANITIZE) all.resize(1);
  return all;
}

std::string test_name(const Variant& variant) {
  std::string name{variant.rule};
  name.append(name.empty() ? "" : "_").append(variant.name);
  std::ranges::replace_if(
      name, [](char letter) { return letter == '/' || letter == '-'; }, '_');
  return name;
}

class Variation : public testing::TestWithParam<Variant> {
 protected:
  /// The first few floors on which the variant parts from the reference, or that it can be sent.
  std::vector<std::string> telling_floors() const {
    if (!GetParam().floor.empty())
      return {scratch.write("own.floor.json", std::string{GetParam().floor})};
    constexpr std::size_t enough = 6;
    constexpr std::int64_t most_frames = 600;
    constexpr std::uint64_t most_generated = 300;
    const oracle::Criteria criteria{{.exact = true}, engine->hello()};
    std::vector<std::string> paths;
    const auto consider = [&](const FloorFile& floor) {
      FloorFile played = floor;
      if (fuzz::size_of(floor).frames > most_frames ||
          oracle::first_misfit(floor, criteria.scope) != nullptr ||
          (GetParam().differs &&
           !oracle::play_both(played, *engine, criteria, oracle::Pace::by_frame).failure))
        return;
      paths.push_back(scratch.path(std::to_string(paths.size()) + ".floor.json"));
      write_file(paths.back(), pretty(to_json(floor)));
    };
    for (const oracle::Fixture& fixture : oracle::fixtures())
      if (paths.size() < enough && fixture.floor.rules.choices == Choices{})
        consider(fixture.floor);
    for (std::uint64_t index = 0; index < most_generated && paths.empty(); ++index)
      consider(fuzz::generate_case(1, index, {.profile = Profile::repaired}));
    return paths;
  }

  void expect_to_hold(ConformOptions options) const {
    const char* const kept = std::getenv("FLOORPROOF_OUT");
    options.out = kept != nullptr ? kept + ("/" + test_name(GetParam())) : scratch.path();
    options.shrink_seconds = 2;
    const Conformance result = conform(*engine, options);
    EXPECT_TRUE(result.verdict() == Verdict::holds) << "seed " << options.seed << '\n'
                                                    << result.text();
  }

  Scratch scratch;
  std::unique_ptr<Candidate> engine = GetParam().make();
};

TEST_P(Variation, keeps_the_design_and_is_not_the_reference) {
  const std::vector<std::string> floors = telling_floors();
  ASSERT_FALSE(floors.empty()) << "it never parts from the reference";
  // After a difference the probes are run to explain it, which would take most of the time.
  const Conformance exact =
      conform(*engine, {.shrink_seconds = 0,
                        .files = floors,
                        .exact = true,
                        .out = scratch.path(),
                        .go_on = [](const Conformance& so_far) { return so_far.probes == 0; }});
  EXPECT_EQ(exact.failure.has_value(), GetParam().differs) << exact.text();
  EXPECT_FALSE(exact.failure && exact.failure->broke) << exact.text();

  if (const char* const seeds = std::getenv("FLOORPROOF_SEEDS")) {
    for (std::uint64_t seed = 1; seed <= std::stoull(seeds) && !HasFailure(); ++seed)
      expect_to_hold({.seed = seed, .cases = 20});
    return;
  }
  expect_to_hold({.files = floors});
  const std::set<std::string_view> run_whole{"in-floats", "mirrored"};
  if (!FLOORPROOF_SANITIZE && run_whole.contains(GetParam().name)) expect_to_hold({.cases = 10});
}

INSTANTIATE_TEST_SUITE_P(no_false_alarm, Variation, testing::ValuesIn(tested_variants()),
                         [](const auto& each) { return test_name(each.param); });

TEST(no_false_alarm, the_variants_change_many_rules_and_only_ours) {
  std::set<std::string_view> changed;
  for (const Variant& variant : all_variants()) {
    if (variant.rule.empty()) continue;
    const auto known = std::ranges::find(rule_names, variant.rule);
    ASSERT_NE(known, rule_names.end()) << variant.rule;
    EXPECT_TRUE(rule_of(id_at<RuleId>(known - rule_names.begin())).basis == Basis::assumed)
        << variant.rule;
    changed.insert(variant.rule);
  }
  EXPECT_GE(changed.size(), 22U);
}

}  // namespace
}  // namespace floorproof::variants
