// Judging by the design catches each fault, blames its rule, and shows it on a small floor.
#include <floorproof/conform.hpp>

#include "properties/faults/fault.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/laws/findings.hpp"

namespace floorproof::faults {

std::ostream& operator<<(std::ostream& out, const Fault& fault) { return out << fault.name; }

namespace {

constexpr std::size_t most_commands = 12;

Faults all_faults() {
  Faults all;
  for (const auto group : {building_faults, editing_faults, machine_faults, run_faults,
                           stock_faults, giving_faults, carrier_faults, bot_faults})
    std::ranges::move(group(), std::back_inserter(all));
  return all;
}

Faults faults_to_run() {
  Faults all = all_faults();
  if (FLOORPROOF_SANITIZE != 0)
    std::erase_if(all, [](const Fault& fault) { return fault.name != "priority_is_inverted"; });
  return all;
}

std::optional<Divergence> failure_of(RuleId rule, const Conformance& result) {
  for (const Divergence& failure : result.failures())
    if (failure.rule == name_of(rule)) return failure;
  return std::nullopt;
}

std::vector<std::string> rules_apart_from(const Fault& fault) {
  std::vector<std::string> names;
  for (const RuleId rule : IdRange<RuleId>{rule_count})
    if (rule != fault.rule && rule != fault.shown_by) names.emplace_back(name_of(rule));
  return names;
}

/// A whole run for each fault would take minutes. So parts of it are tried first: the rule's own
/// probes, and then those and the fixtures. What a part finds, the whole finds too.
Conformance judge_until_caught(const Fault& fault, const std::string& out) {
  const ConformOptions whole{.cases = 60, .out = out};
  ConformOptions own_rule = whole;
  own_rule.cases = 0;
  own_rule.waive = rules_apart_from(fault);
  ConformOptions own_probes = own_rule;
  own_probes.go_on = [](const Conformance& so_far) { return so_far.fixtures == 0; };

  for (const ConformOptions& part : {own_probes, own_rule}) {
    Conformance result = conform(*engine_with(fault), part);
    const std::optional<Divergence> failure = failure_of(fault.rule, result);
    if (failure && failure->commands <= most_commands) return result;
  }
  return conform(*engine_with(fault), whole);
}

TEST(no_miss, every_rule_with_a_law_has_a_fault) {
  const Faults all = all_faults();
  for (const RuleId rule : IdRange<RuleId>{rule_names.size()})
    EXPECT_TRUE(laws::laws_of(rule).empty() || std::ranges::count(all, rule, &Fault::rule) > 0)
        << name_of(rule);
}

class Faulty : public testing::TestWithParam<Fault> {};

TEST_P(Faulty, engine_is_blamed_on_its_rule_with_a_small_floor_that_replays) {
  const Fault& fault = GetParam();
  const Scratch folder;
  const Conformance result = judge_until_caught(fault, folder.path());
  const std::optional<Divergence> failure = failure_of(fault.rule, result);
  ASSERT_TRUE(failure) << name_of(fault.rule) << " is not blamed:\n" << result.text();
  EXPECT_LE(failure->commands, most_commands) << failure->text;

  const ConformOptions replay{.files = {failure->file}, .out = folder.path()};
  const Conformance innocent = conform(*reference_engine(), replay);
  EXPECT_FALSE(innocent.failure) << innocent.text();
  const Conformance again = conform(*engine_with(fault), replay);
  EXPECT_TRUE(failure_of(fault.rule, again)) << failure->text << "\n" << again.text();
  RecordProperty("failure", failure->text);
}

INSTANTIATE_TEST_SUITE_P(no_miss, Faulty, testing::ValuesIn(faults_to_run()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace floorproof::faults
