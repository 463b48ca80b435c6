// What a new user meets first: help, `init`, colour and progress.
#include <filesystem>
#include <sstream>

#include "cli/command_line.hpp"
#include "cli/reports/report.hpp"
#include "cli/reports/script_progress.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"
#include "spec/format/files.hpp"
#include "spec/format/play.hpp"

namespace {

TEST(help, every_command_has_examples_that_use_only_its_own_flags) {
  for (const std::string command :
       {"init", "verify", "run", "show", "replicate", "fuzz", "shrink", "prove", "explore",
        "schedule", "orders", "conform", "serve", "bench", "rules", "eval"}) {
    EXPECT_THAT(call({"--help"}).out, HasSubstr("  " + command + " "));
    const std::string help = call({command, "--help"}).out;
    const std::size_t examples = help.find("Examples:");
    ASSERT_NE(examples, std::string::npos) << command;
    EXPECT_THAT(help.substr(examples), HasSubstr("floorproof " + command));
    std::istringstream words{help.substr(examples)};
    for (std::string word; words >> word;) {
      if (!word.starts_with("--")) continue;
      EXPECT_THAT(help.substr(0, examples), HasSubstr(word)) << command;
    }
  }
}

TEST(help, is_what_no_arguments_get) {
  const Call result = call({});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("floorproof init"));
}

TEST(help, is_also_a_word_and_output_that_is_lost_is_an_error) {
  EXPECT_EQ(call({"help", "run"}).out, call({"run", "--help"}).out);
  std::ostream nowhere{nullptr};
  std::ostringstream err;
  EXPECT_EQ(cli::run_program({"rules"}, nowhere, err), 2);
}

TEST(init, writes_a_floor_that_verifies_and_the_schema_that_it_names) {
  const Scratch folder;
  ASSERT_EQ(call({"init", folder.path("new")}).status, 0);
  const std::string floor = folder.path("new/starter.floor.json");
  EXPECT_EQ(call({"verify", floor, "--skip", "theorems"}).status, 0);
  const std::string schema = Document{floor, read_file(floor)}.root().find("$schema")->text();
  EXPECT_EQ(Document("copy", read_file(path_beside(floor, schema))).root(),
            Document("ours", read_file("schemas/floor.schema.json")).root());
}

TEST(init, never_writes_over_a_floor) {
  const Scratch folder;
  const std::string floor = folder.write("mine.json", "mine");
  EXPECT_EQ(call({"init", floor}).status, 2);
  EXPECT_EQ(call({"init", floor, "--schemas"}).status, 0);
  EXPECT_EQ(read_file(floor), "mine");
  EXPECT_TRUE(std::filesystem::exists(folder.path("floorproof-schemas/orders.schema.json")));
}

TEST(colour, is_only_for_a_stream_that_allows_it_and_never_for_json) {
  const auto output = [](bool is_terminal, const char* no_colour,
                         std::vector<std::string> arguments) {
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", no_colour, 1);
    std::ostringstream out;
    if (is_terminal) cli::allow_colour(out);
    cli::run_program(std::move(arguments), out, out);
    return out.str();
  };
  const std::vector<std::string> prove{"prove", "keeps-every-place"};
  EXPECT_THAT(output(true, "", prove), HasSubstr("verdict: \x1b[32mholds\x1b[0m"));
  for (const std::string& plain : {output(false, "", prove), output(true, "1", prove),
                                   output(true, "", {"prove", "keeps-every-place", "--json"})})
    EXPECT_EQ(plain.find('\x1b'), std::string::npos);
}

TEST(progress, taking_a_step_in_parts_changes_nothing) {
  const FloorFile file = read_floor("examples/starter.floor.json");
  reference::Floor whole{file.catalogue, file.rules};
  reference::Floor in_parts = whole;
  std::ostringstream out;
  const cli::Console console{out, out};
  cli::ScriptProgress progress{console, "starter", file};
  cli::PacedEngine paced{in_parts, progress};
  play(file, whole);
  play(file, paced);
  EXPECT_EQ(in_parts.observe(), whole.observe());
}

}  // namespace
