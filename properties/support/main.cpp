#include "properties/support/testing.hpp"
#include "spec/format/node.hpp"
#include "spec/rules/rulebook.hpp"

namespace {

/// Holds each test to the rule that it is filed under.
class Filing : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo&) override { rules_fired().clear(); }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (rules_fired().empty()) return;
    for (const RuleId rule : all_rules()) {
      std::string suite{name_of(rule)};
      std::ranges::replace(suite, '/', '_');
      if (same_word(suite, test.test_suite_name()) && rule_of(rule).sort != RuleSort::definition)
        EXPECT_TRUE(rules_fired().contains(rule)) << "the test never fired " << name_of(rule);
    }
  }
};

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleMock(&count, arguments);
  testing::UnitTest::GetInstance()->listeners().Append(new Filing);
  return RUN_ALL_TESTS();
}
