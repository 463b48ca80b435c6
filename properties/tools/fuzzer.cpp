// The fuzzer: its generators, its shrinker, its campaigns and the faults that it must catch.
#include <fmt/format.h>

#include <filesystem>

#include "fuzz/campaign.hpp"
#include "fuzz/generators/floors.hpp"
#include "fuzz/mutants/mutants.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/document.hpp"

using namespace fuzz;

namespace {

Json report_of(const Scratch& folder, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"fuzz", "--json", "--out", folder.path()});
  return call(flags).json();
}

/// All that must not depend on threads or shards.
std::string results_in(const Json& report) {
  std::string results;
  for (const char* key : {"verdict", "cases", "frames", "failed_cases", "coverage"})
    results += one_line(*report.find(key));
  return results;
}

int shell(const std::string& line) { return WEXITSTATUS(std::system(line.c_str())); }

}  // namespace

class Planted : public testing::TestWithParam<std::size_t> {};

RC_GTEST_PROP(law_independence, generated_floors_break_no_check_and_match_their_twins, ()) {
  FloorFile floor = *floors({});
  RC_ASSERT(parse_floor("", pretty(to_json(floor))) == floor);
  RC_ASSERT(try_floor(floor, {.orders = false}).failure.value_or(Failure{}).text.empty());
}

TEST_P(Planted, fault_is_caught_and_shrunk_to_a_floor_that_only_it_fails) {
  const reference::Mechanics mechanics = mutants()[GetParam()].mechanics();
  const Tally tally = run_campaign({.seed = 1,
                                    .cases = 3000,
                                    .jobs = 2,
                                    .mechanics = &mechanics,
                                    .stop_at_first = true,
                                    .samples_orders = false});
  ASSERT_FALSE(tally.findings.empty());
  FloorFile floor = parse_floor("", pretty(to_json(tally.findings.back().shrunk.floor)));
  EXPECT_LE(floor.script.size(), 12);
  FloorFile copy = floor;
  EXPECT_TRUE(try_floor(copy, {.mechanics = &mechanics}).failure);
  EXPECT_FALSE(try_floor(floor, {}).failure);
}

// Under the sanitizers every eighth is enough to exercise the campaign and the shrinker.
INSTANTIATE_TEST_SUITE_P(fuzzer, Planted,
                         testing::Range<std::size_t>(0, mutants().size(),
                                                     FLOORPROOF_SANITIZE ? 8 : 1),
                         [](const auto& info) {
                           std::string name{mutants()[info.param].name};
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(fuzzer, lists_every_plant) {
  const std::string list = call({"fuzz", "--list-plants"}).out;
  for (const Mutant& plant : mutants())
    EXPECT_THAT(list, testing::AllOf(HasSubstr(std::string{plant.name}),
                                     HasSubstr(std::string{plant.fault})));
}

TEST(fuzzer, results_do_not_depend_on_the_jobs) {
  const Scratch folder;
  const std::vector<std::string> flags{"--seed",        "5",     "--cases", "40", "--plant",
                                       "merge-cuts-in", "--jobs"};
  const auto with_jobs = [&](const char* jobs) {
    std::vector<std::string> all = flags;
    all.emplace_back(jobs);
    const Json report = report_of(folder, all);
    return results_in(report) + one_line(*report.find("failures"));
  };
  EXPECT_EQ(with_jobs("1"), with_jobs("5"));
}

TEST(fuzzer, shards_run_by_gnu_parallel_merge_into_the_whole_campaign) {
  const Scratch folder;
  ASSERT_EQ(shell(fmt::format("cd {} && parallel '{} fuzz --seed 7 --cases 70 --shard {{}}/3 "
                              "--json > shard{{}}.json' ::: 1 2 3",
                              folder.path(), FLOORPROOF_PROGRAM)),
            0);
  const auto shard = [&](int number) { return folder.path(fmt::format("shard{}.json", number)); };
  EXPECT_EQ(results_in(report_of(folder, {"--merge", shard(1), shard(2), shard(3)})),
            results_in(report_of(folder, {"--seed", "7", "--cases", "70"})));
  EXPECT_THAT(call({"fuzz", "--merge", shard(1), shard(2)}).err,
              HasSubstr("2 of the campaign's 3 shards"));
  EXPECT_THAT(call({"fuzz", "--merge", shard(1), shard(1)}).err, HasSubstr("already counted"));
  EXPECT_THAT(call({"fuzz", "--shard", "1/2"}).err, HasSubstr("needs --seed"));
  EXPECT_THAT(call({"fuzz", "--shard", "3/2", "--seed", "1"}).err, HasSubstr("expected I/N"));
}

TEST(fuzzer, an_interrupted_campaign_reports_and_is_unknown) {
  const Scratch folder;
  // The first progress line shows that the campaign has begun.
  EXPECT_EQ(shell(fmt::format("cd {}; {} fuzz --seconds 600 --jobs 1 --json > report 2> log & "
                              "until [ -s log ]; do sleep 0.1; done; kill -INT $!; wait $!",
                              folder.path(), FLOORPROOF_PROGRAM)),
            3);
  const Json report = Document{"", read_file(folder.path("report"))}.root();
  EXPECT_TRUE(report.find("interrupted")->truth());
  EXPECT_GT(report.find("cases")->whole(), 0);
}

TEST(fuzzer, the_design_as_written_shows_both_of_its_faults) {
  const Scratch folder;
  const Json report =
      report_of(folder, {"--seed", "1", "--cases", "200", "--profile", "as-written"});
  EXPECT_THAT(one_line(*report.find("failures")),
              AllOf(HasSubstr("law/address"), HasSubstr("stock/queue")));
  for (const Json& failure : report.find("failures")->items()) {
    const std::string floor = failure.find("floor")->text();
    EXPECT_EQ(call({"verify", floor, "--skip", "theorems", "--out", folder.path()}).status, 1);
    EXPECT_EQ(call({"verify", floor, "--skip", "theorems", "--profile", "repaired"}).status, 0);
  }
}

TEST(fuzzer, damages_a_users_own_floor) {
  const FloorFile from = read_floor("examples/battery-plant.floor.json");
  const FloorFile floor = generate_case(1, 0, {.from = &from});
  EXPECT_EQ(floor.catalogue, from.catalogue);
  EXPECT_EQ(floor.script[5], from.script[5]);
  const Json report =
      report_of(Scratch{}, {"--seed", "1", "--cases", "30", "--from",
                            "examples/battery-plant.floor.json", "--plant", "reservations-leak"});
  EXPECT_EQ(report.find("verdict")->text(), "fails");
}

TEST(shrinker, keeps_a_users_violation_and_little_else) {
  const Scratch folder;
  const Call result = call({"shrink", "examples/battery-plant.floor.json", "--plant",
                            "hand-over-loses-travel", "--json", "--out", folder.path()});
  ASSERT_EQ(result.status, 1);
  const FloorFile floor =
      read_floor(result.json().find("failures")->find("0")->find("floor")->text());
  EXPECT_LE(floor.script.size(), 4);
  EXPECT_EQ(floor.catalogue.kinds.size(), 1);
  EXPECT_THAT(floor.about, HasSubstr("law/progress"));
}

TEST(shrinker, deletes_a_build_that_gave_another_machine_the_serial_in_its_name) {
  const Scratch folder;
  const std::string path =
      folder.write("f.json", R"({'catalogue': {'kinds': {'a': 'solid'}}, 'script': [
    {'do': 'lay', 'carrier': 'belt', 'path': [[5, 5], [9, 5]]},
    {'do': 'place', 'type': 'storage', 'at': [0, 0]}, {'do': 'put', 'kind': 'a', 'in': 'storage#6'},
    {'do': 'expect', 'path': '/totals/a/held', 'equals': 0}]})");
  EXPECT_EQ(call({"shrink", path, "--out", folder.path()}).status, 1);
  EXPECT_EQ(read_floor(folder.path("f-shrunk.floor.json")).script.size(), 3);
}

TEST(shrinker, keeps_an_unmet_expectation_and_the_value_that_was_seen) {
  const Scratch folder;
  const std::string path =
      folder.write("f.json", R"({'catalogue': {'kinds': {'a': 'solid', 'b': 'solid'}}, 'script': [
    {'do': 'lay', 'carrier': 'belt', 'path': [[5, 5], [30, 5]]}, {'do': 'put', 'kind': 'b', 'at': [6, 5]},
    {'do': 'put', 'kind': 'a', 'count': 3, 'at': [9, 9]}, {'do': 'step', 'seconds': 5},
    {'do': 'expect', 'path': '/totals/a/piled', 'equals': 0}]})");
  EXPECT_EQ(call({"shrink", path, "--out", folder.path()}).status, 1);
  EXPECT_EQ(one_line(*to_json(read_floor(folder.path("f-shrunk.floor.json"))).find("script")),
            double_quoted("[{'do': 'put', 'kind': 'a', 'count': 3, 'at': [0, 0]}, {'do': 'expect', "
                          "'path': '/totals/a/piled', 'equals': 0}]"));
  EXPECT_EQ(call({"shrink", "examples/battery-plant.floor.json"}).status, 0);
}
