// The pages of findings and of sizing, and the regression floors still say what they said.
#include <filesystem>
#include <sstream>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

std::vector<std::string> commands_on_findings_page() {
  std::istringstream page{read_file(FLOORPROOF_SOURCE "/docs/findings.md") +
                          read_file(FLOORPROOF_SOURCE "/docs/sizing.md")};
  std::vector<std::string> lines;
  for (std::string line; std::getline(page, line);) {
    // A row of the open points ends in its command.
    if (const std::size_t cell = line.find("| `floorproof "); cell != std::string::npos)
      line = line.substr(cell + 3, line.rfind('`') - cell - 3);
    if (line.starts_with("floorproof ") && std::ranges::count(lines, line) == 0)
      lines.push_back(line);
  }
  return lines;
}

}  // namespace

class Replay : public testing::TestWithParam<std::string> {};

TEST_P(Replay, gives_its_status_and_its_phrase) {
  if (FLOORPROOF_SANITIZE) GTEST_SKIP() << "./dev test runs it; each command has tests of its own";
  const std::size_t comment = GetParam().find("  # ");
  ASSERT_NE(comment, std::string::npos);
  std::istringstream words{GetParam().substr(0, comment)};
  std::vector<std::string> arguments;
  for (std::string word; words >> word;) {
    std::erase(word, '\'');
    arguments.push_back(word);
  }
  arguments.erase(arguments.begin());
  const Scratch folder;
  if (arguments[0] == "verify" || arguments[0] == "explore" || arguments[0] == "schedule" ||
      arguments[0] == "conform" || arguments[0] == "compare")
    arguments.insert(arguments.end(), {"--out", folder.path()});
  const Call result = call(arguments);
  EXPECT_EQ(result.status, GetParam()[comment + 4] - '0') << result.out << result.err;
  EXPECT_THAT(result.out + result.err, HasSubstr(GetParam().substr(comment + 7)));
}

INSTANTIATE_TEST_SUITE_P(findings, Replay, testing::ValuesIn(commands_on_findings_page()));

TEST(findings, each_has_a_row_in_the_summary_and_a_command) {
  std::string page = read_file("docs/findings.md");
  page.resize(page.find("\n## The open points"));
  int sections = 0;
  for (std::size_t at = page.find("\n## "); at != std::string::npos; ++sections) {
    const std::size_t next = page.find("\n## ", at + 1);
    std::string anchor;
    for (const char letter : page.substr(at + 4, page.find('\n', at + 1) - at - 4))
      if (std::isalpha(letter) != 0 || letter == ' ')
        anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
    EXPECT_THAT(page, HasSubstr("](#" + anchor + ")"));
    EXPECT_THAT(page.substr(at, next - at), HasSubstr("\nfloorproof "));
    EXPECT_THAT(page.substr(at, next - at), HasSubstr("**Whose rule.**")) << anchor;
    at = next;
  }
  EXPECT_GE(sections, 22);
}

TEST(findings, each_open_point_has_a_command_or_says_why_it_cannot) {
  const std::string page = read_file("docs/findings.md");
  EXPECT_THAT(page, testing::Not(HasSubstr("not modelled")));
  std::istringstream rows{page.substr(page.find("|---|---|---|\n| The cost of a frame") + 14)};
  int points = 0;
  for (std::string row; std::getline(rows, row); ++points)
    EXPECT_THAT(row,
                testing::AnyOf(HasSubstr("| `floorproof "), HasSubstr("No model can answer it: ")));
  // The design has 48, and one of them lists five differences.
  EXPECT_EQ(points, 52);
}

TEST(regressions, all_hold) {
  std::vector<std::string> arguments{"verify", "--skip", "theorems"};
  for (const auto& entry : std::filesystem::directory_iterator{"properties/regressions"})
    arguments.push_back(entry.path().string());
  const Call result = call(arguments);
  EXPECT_EQ(result.status, 0) << result.out << result.err;
}
