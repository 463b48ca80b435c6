#include <fmt/format.h>

#include <cstdlib>

#include "oracle/judge/fixtures.hpp"
#include "properties/support/filing.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/node.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/rules/rulebook.hpp"

std::optional<RuleId> floorproof::rule_of_suite(const testing::TestInfo& test) {
  for (const RuleId rule : all_rules()) {
    std::string suite{name_of(rule)};
    std::ranges::replace(suite, '/', '_');
    if (same_word(suite, test.test_suite_name())) return rule;
  }
  return std::nullopt;
}

namespace {

bool is_short(const FloorFile& floor) {
  std::int64_t frames = 0;
  for (const Line& line : floor.script)
    if (const auto* step = std::get_if<Step>(&std::get<Command>(line.action)))
      frames += step->frames + std::ssize(step->frame_lengths);
  return frames <= 4000 && floor.script.size() <= 50;
}

/// As oracle/judge/fixtures.json holds them.
std::string fixtures_text(const std::vector<oracle::Fixture>& all) {
  std::vector<std::string> catalogues;
  std::vector<std::string> lines;
  for (const auto& [name, rule, floor] : all) {
    const std::string catalogue = one_line(to_json(floor.catalogue));
    if (std::ranges::count(catalogues, catalogue) == 0) catalogues.push_back(catalogue);
    lines.push_back(one_line(
        Json::object({{"name", name},
                      {"rule", name_of(rule)},
                      {"catalogue", std::ranges::find(catalogues, catalogue) - catalogues.begin()},
                      {"rules", to_json(floor.rules)},
                      {"script", *to_json(floor).find("script")}})));
  }
  return fmt::format(
      "// Recorded from the tests by ./dev fixtures.\n{{\"catalogues\": [\n{}\n], \"fixtures\": "
      "[\n{}\n]}}\n",
      fmt::join(catalogues, ",\n"), fmt::join(lines, ",\n"));
}

/// Holds each test to the rule that it is filed under, and keeps its scripts as fixtures.
class Filing : public testing::EmptyTestEventListener {
 public:
  std::vector<oracle::Fixture> fixtures;

 private:
  void OnTestStart(const testing::TestInfo&) override {
    rules_fired().clear();
    floors_played().clear();
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const std::optional<RuleId> rule = rule_of_suite(test);
    if (!rule) return;
    if (!rules_fired().empty() && rule_of(*rule).sort != RuleSort::definition) {
      EXPECT_TRUE(rules_fired().contains(*rule)) << "the test never fired " << name_of(*rule);
    }
    // The other folders' floors are random, or are the same floor at many rates.
    if (std::string_view{test.file()}.find("examples/") == std::string_view::npos) return;
    int count = 0;
    for (FloorFile& floor : floors_played()) {
      std::erase_if(floor.script,
                    [](const Line& line) { return !std::holds_alternative<Command>(line.action); });
      if (is_short(floor))
        fixtures.push_back(
            {fmt::format("{}.{}.{}", test.test_suite_name(), test.name(), ++count), *rule, floor});
    }
  }
};

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleMock(&count, arguments);
  auto* const filing = new Filing;
  testing::UnitTest::GetInstance()->listeners().Append(filing);
  const int status = RUN_ALL_TESTS();
  std::ranges::sort(filing->fixtures, {}, &oracle::Fixture::name);
  if (const char* const path = std::getenv("FLOORPROOF_FIXTURES"); path != nullptr && status == 0)
    write_file(path, fixtures_text(filing->fixtures));
  return status;
}
