// Ctrl-C and SIGTERM end a command with no verdict, and leave nothing behind.
#include <fmt/format.h>

#include <filesystem>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

class Interrupted : public testing::Test {
 protected:
  /// Signals the command once `ready` succeeds, and returns its status.
  int stop(const std::string& arguments, const std::string& ready,
           const std::string& signal) const {
    const std::string line = fmt::format(
        "cd '{}'; '{}' {} >out 2>err & until {}; do sleep 0.05; done; kill -{} $!; wait $!",
        folder.path(), FLOORPROOF_PROGRAM, arguments, ready, signal);
    return WEXITSTATUS(std::system(line.c_str()));
  }

  int drafts() const {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator{folder.path()})
      count += entry.path().extension() == ".floorproof-draft" ? 1 : 0;
    return count;
  }

  Scratch folder;
  std::string endless = folder.write("f.json", R"({'catalogue': {'kinds': {'ore': 'solid'}},
      'script': [{'do': 'put', 'kind': 'ore', 'at': [0, 0]}, {'do': 'step', 'frames': 1000000000}]})");
  /// The program has its handlers once it has a second thread.
  std::string has_begun = "[ $(ls /proc/$!/task | wc -l) -gt 1 ] && sleep 0.2";
};

TEST_F(Interrupted, every_long_command_ends_with_no_verdict_and_no_passing_report) {
  for (const std::string command :
       {"prove", "verify f.json", "conform f.json --engine fast", "replicate f.json",
        "shrink f.json", "explore f.json", "schedule", "fuzz --seconds 600",
        "orders --fuzz --cases 100000000"})
    for (const char* const signal : {"INT", "TERM"}) {
      if (FLOORPROOF_SANITIZE && command != "prove") continue;
      write_file(folder.path("report.xml"), "an old report");
      EXPECT_EQ(stop(command + " --junit report.xml", has_begun, signal), 3) << command;
      EXPECT_THAT(read_file(folder.path("out")), testing::Not(HasSubstr("verdict"))) << command;
      EXPECT_THAT(read_file(folder.path("report.xml")), HasSubstr(R"(errors="1")")) << command;
    }
}

TEST_F(Interrupted, no_child_is_left) {
  const std::string engine = "'trap \"\" INT TERM; sleep 600 & echo $! >pid; wait'";
  EXPECT_EQ(stop("conform --engine " + engine, "[ -s pid ]", "TERM"), 3);
  const std::string has_ended = fmt::format(
      "cd '{}'; for try in $(seq 100); do grep -qs '^State:.*[RS] ' /proc/$(cat pid)/status || "
      "exit "
      "0; sleep 0.1; done; exit 1",
      folder.path());
  EXPECT_EQ(std::system(has_ended.c_str()), 0);
}

TEST_F(Interrupted, no_draft_is_left_and_a_killed_runs_goes_with_the_next) {
  const std::string has_draft = "ls *.floorproof-draft >/dev/null 2>&1";
  write_file(folder.path("trace"), "older");
  EXPECT_EQ(stop("run f.json --trace trace", has_draft, "INT"), 3);
  EXPECT_EQ(drafts(), 0);
  EXPECT_EQ(read_file(folder.path("trace")), "older");

  stop("run f.json --trace trace", has_draft, "KILL");
  EXPECT_EQ(drafts(), 1);
  EXPECT_EQ(call({"run", "examples/starter.floor.json", "--trace", folder.path("trace")}).status,
            0);
  EXPECT_EQ(drafts(), 0);
}

}  // namespace
