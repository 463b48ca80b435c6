// Replay lines for the shells of Windows.
#include "cli/reports/shell.hpp"
#include "properties/support/testing.hpp"

TEST(shells, a_windows_line_suits_both_or_runs_only_in_powershell) {
  const auto line = [](const std::string& word) {
    return cli::command_text({"verify", word}, cli::Shell::windows);
  };
  EXPECT_EQ(line(R"(C:\floors\a.floor.json)"), R"(floorproof verify C:\floors\a.floor.json)");
  EXPECT_EQ(line("my floors/a & b,c.json"), R"(floorproof verify "my floors/a & b,c.json")");
  EXPECT_EQ(line(R"("my engine.exe" -x)"), R"(floorproof verify """my engine.exe"" -x")");
  EXPECT_EQ(line("100%PATH%"), "& floorproof verify '100%PATH%'");
  EXPECT_EQ(line("it's $(date)"), "& floorproof verify 'it''s $(date)'");
  EXPECT_EQ(line("“a’"), "& floorproof verify '“a’’'");
}
