// What a command writes never costs the user a file, and can be told apart.
#include <cstdlib>
#include <filesystem>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

namespace fs = std::filesystem;

const std::string starter = "examples/starter.floor.json";

TEST(outputs, a_report_never_replaces_a_file_of_an_input_format) {
  const Scratch folder;
  const std::string short_floor =
      folder.write("short.json", "{'script': [{'do': 'step', 'frames': 1}]}");
  call(
      {"run", short_floor, "--snapshot", folder.path("snapshot"), "--trace", folder.path("trace")});
  for (const std::string& sample : std::vector<std::string>{
           starter, "examples/circuits.catalogue.json",
           "examples/findings/pipes-first.schedule.json", "examples/findings/full-word.lane.json",
           "examples/orders/two-steps.orders.json", folder.path("snapshot"),
           folder.path("trace")}) {
    const std::string kept = folder.path("kept");
    write_file(kept, read_file(sample));
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{"run", short_floor, "--html", kept},
                                               {"run", short_floor, "--throughput", kept},
                                               {"verify", "--junit", kept, short_floor},
                                               {"schedule", "--dot", kept},
                                               {"rules", "belt/merge", "--save", kept}}) {
      EXPECT_EQ(call(arguments).status, 2) << sample << ' ' << arguments[0];
      EXPECT_TRUE(read_file(kept) == read_file(sample)) << sample << ' ' << arguments[0];
    }
  }
}

TEST(outputs, a_command_can_be_run_again_over_its_own_outputs) {
  const Scratch folder;
  const std::string floor = folder.write("f.json", "{'script': [{'do': 'step', 'frames': 1}]}");
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(call({"run", floor, "--snapshot", folder.path("s"), "--trace", folder.path("t"),
                    "--throughput", folder.path("u"), "--html", folder.path("h")})
                  .status,
              0);
    EXPECT_EQ(call({"rules", "belt/merge", "--save", folder.path("merge.json")}).status, 0);
  }
  const Call twice =
      call({"run", floor, "--html", folder.path("x"), "--trace", folder.path("./x")});
  EXPECT_EQ(twice.status, 2);
  EXPECT_THAT(twice.err, HasSubstr("both name"));
}

TEST(outputs, a_report_to_a_stream_is_added_to_it) {
  const Scratch folder;
  write_file(folder.path("log"), "before\n");
  const std::string line =
      FLOORPROOF_PROGRAM
      " replicate examples/replication/blocked.floor.json --junit /dev/stdout >> " +
      folder.path("log");
  ASSERT_EQ(std::system(line.c_str()), 0);
  EXPECT_THAT(read_file(folder.path("log")),
              testing::AllOf(testing::StartsWith("before\n"), HasSubstr("<testsuites>"),
                             HasSubstr("verdict: holds")));
  EXPECT_THAT(call({"run", starter, "--trace", "/dev/full"}).err, HasSubstr("No space left"));
}

TEST(outputs, the_draft_of_a_private_file_is_private) {
  const Scratch folder;
  const fs::perms owners = fs::perms::owner_read | fs::perms::owner_write;
  write_file(folder.path("secret"), "old");
  fs::permissions(folder.path("secret"), owners);
  write_file(folder.path("secret"), [&](std::ostream&) {
    for (const auto& entry : fs::directory_iterator{folder.path()})
      EXPECT_TRUE(entry.status().permissions() == owners) << entry.path();
  });
}

TEST(outputs, the_counterexamples_of_two_floors_of_one_name_are_both_kept) {
  const Scratch folder;
  std::vector<std::string> saved;
  for (const std::string name : {"queue-overflows", "stranded-reservation"}) {
    const std::string floor = folder.path(name + "/main.floor.json");
    write_file(floor, read_file("examples/findings/" + name + ".floor.json"));
    const Call result =
        call({"shrink", floor, "--profile", "as-written", "--json", "--out", folder.path()});
    saved.push_back(result.json().find("failures")->items().at(0).find("floor")->text());
  }
  EXPECT_THAT(read_file(saved[0]), HasSubstr("hard limit"));
  EXPECT_THAT(read_file(saved[1]), HasSubstr("can never be made"));
}

TEST(outputs, junit_names_are_unique_and_have_no_counts_and_a_failure_has_its_text) {
  const Scratch folder;
  const std::string floor = "examples/findings/late-recount.floor.json";
  call({"verify", floor, floor, "--skip", "theorems", "--junit", folder.path("r.xml")});
  const std::string report = read_file(folder.path("r.xml"));
  std::multiset<std::string> names;
  for (std::size_t at = 0; (at = report.find("<testcase", at + 1)) != std::string::npos;)
    names.insert(report.substr(at, report.find('>', at) - at));
  ASSERT_GT(names.size(), 10U);
  for (const std::string& name : names) EXPECT_EQ(names.count(name), 1U) << name;
  EXPECT_THAT(names, testing::Contains(HasSubstr("name=\"" + floor + ": conservation\"")));
  EXPECT_THAT(report,
              testing::AllOf(HasSubstr("unmet\n</failure>"), testing::Not(HasSubstr("frames at"))));
}

TEST(outputs, a_catalogue_is_found_from_where_a_linked_folder_really_is) {
  const Scratch folder;
  folder.write("game/types.json", "{'kinds': {'ore': 'solid'}}");
  folder.write("types.json", "{}");
  folder.write(
      "game/floors/f.json",
      "{'catalogue': '../types.json', 'script': [{'do': 'put', 'kind': 'ore', 'at': [0, 0]}]}");
  fs::create_directory_symlink(folder.path("game/floors"), folder.path("link"));
  EXPECT_EQ(call({"run", folder.path("link/f.json")}).status, 0);
}

TEST(a_report, never_replaces_an_input_that_has_a_mistake_or_is_no_json) {
  const Scratch folder;
  for (const auto& [name, text] : {std::pair{"a.floor.json", "{'scrpt': []}"},
                                   {"cut-short", "{'script': [{'do': 'step'"},
                                   {"shop.txt", "1 2\n0 3 1 4\n"},
                                   {"game.log", "[2026.01.05][ 1]LogFloor: {'do': 'observe'}"},
                                   {"Farm.h", "class UFarm;"},
                                   {"engine", "#!/bin/sh"}}) {
    const std::string path = folder.write(name, text);
    EXPECT_EQ(call({"verify", "--junit", path, "examples/starter.floor.json"}).status, 2) << name;
    EXPECT_EQ(read_file(path), double_quoted(text));
  }
}

}  // namespace
