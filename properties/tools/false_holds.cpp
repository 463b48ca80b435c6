// No command says "holds" when it checked nothing, or something other than what was asked.
#include <fmt/format.h>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

const std::string ore_line = R"(
    {'do': 'supply', 'kind': 'ore', 'per_minute': 60},
    {'do': 'place', 'type': 'dock', 'name': 'dock', 'at': [0, 0]},
    {'do': 'lay', 'carrier': 'belt', 'path': [[1, 0], [2, 0]]},
    {'do': 'place', 'type': 'sink', 'name': 'out', 'at': [3, 0]})";

class FalseHolds : public testing::Test {
 protected:
  std::string floor(const std::string& script, const std::string& more = "") const {
    return folder.write(
        "f.floor.json",
        "{'rules': {'ticks_per_second': 5}, 'catalogue': {'kinds': {'ore': 'solid'}}, "
        "'script': [" +
            script + "]" + (more.empty() ? "" : ", " + more) + "}");
  }
  Call explored(const std::string& explore) const {
    return call({"explore", floor(ore_line, "'explore': {'skip': ['starvation'], " + explore + "}"),
                 "--out", folder.path()});
  }
  Call with_catalogue(const std::string& catalogue) const {
    return call(
        {"run", folder.write("c.json", "{'script': [], 'catalogue': {" + catalogue + "}}")});
  }

  Scratch folder;
};

void expect_bad_input(const Call& result, const std::string& phrase) {
  EXPECT_EQ(result.status, 2) << result.out;
  EXPECT_THAT(result.err, HasSubstr(phrase));
}

TEST_F(FalseHolds, a_condition_reads_its_counter_however_the_kind_is_spelt) {
  for (const std::string path :
       {"/totals/ore/consumed", "/totals/Ore/Consumed", "/machines/out/consumed/ORE"})
    EXPECT_EQ(explored("'always': [{'path': '" + path + "', 'at_most': 2}]").status, 1) << path;
}

TEST_F(FalseHolds, a_value_that_the_state_never_has_is_bad_input) {
  for (const auto& [condition, phrase] :
       {std::pair{"'/machines/out/status', 'equals': 'runing'", R"(did you mean "running")"},
        {"'/machines/out/type', 'equals': 'snik'", R"(did you mean "sink")"},
        {"'/machines/out/run/recipe', 'equals': 'r-stor'", R"(did you mean "r-store")"},
        {"'/stacks/0', 'equals': {'on': 'belts'}", R"(did you mean "belt")"},
        {"'/stacks/0/kind', 'equals': 'oar'", "unknown kind"},
        {"'/machines/out/held/ore', 'equals': '1'", "never has"},
        {"'/machines/out/status', 'at_least': 1", "never a number"}}) {
    const std::string body = "'path': " + std::string{condition};
    expect_bad_input(explored("'repeatedly': [{" + body + "}]"), phrase);
    expect_bad_input(
        call({"run", floor(fmt::format("{}, {{'do': 'expect', {}}}", ore_line, body))}), phrase);
  }
}

TEST_F(FalseHolds, an_edit_that_is_never_taken_leaves_the_search_unknown) {
  const Call result = explored("'edits': [{'do': 'remove', 'name': 'otu'}]");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("refused this edit in every state"));
}

TEST_F(FalseHolds, a_run_that_checked_nothing_is_unknown) {
  const std::string report = folder.path("report.xml");
  EXPECT_EQ(call({"verify", floor(ore_line + ", {'do': 'step', 'frames': 9}"), "--skip",
                  "invariants,networks,orders,independence,theorems", "--junit", report})
                .status,
            3);
  EXPECT_THAT(read_file(report), HasSubstr(R"(errors="1")"));
  EXPECT_EQ(call({"replicate", floor(ore_line)}).status, 3);
  EXPECT_EQ(call({"schedule", "--no-edge-witnesses",
                  folder.write("s.json", "{'processors': [{'name': 'Heat', 'reads': ['heat']}]}")})
                .status,
            3);
}

TEST_F(FalseHolds, an_engine_that_shows_nothing_is_never_passed) {
  for (const std::string part : {"bots", "splitters", "saves", "pipes"})
    for (const char* const way : {"--laws", "--exact"}) {
      const std::string engine = R"(sed -u -e '/hello/{s/.*/{"ok": true, "parts": [")" + part +
                                 R"("]}/;b}' -e 's/.*/{"ok": true, "state": {}}/')";
      EXPECT_THAT(call({"conform", "--engine", engine, way, "--cases", "3", "--shrink-seconds", "0",
                        "--out", folder.path()})
                      .status,
                  testing::AnyOf(1, 3))
          << part << way;
    }
}

TEST_F(FalseHolds, a_trace_whose_states_show_nothing_is_unknown) {
  const std::string commands =
      "{'do': 'reset', 'catalogue': {'kinds': {'ore': 'solid'}}}\n{'ok': true}\n";
  const std::string put = "{'do': 'put', 'kind': 'ore', 'at': [0, 0]}\n{'ok': true}\n";
  const std::string nothing = "{'do': 'observe'}\n{'ok': true, 'state': {}}\n";
  const std::string lane = "{'do': 'hello'}\n{'ok': true, 'parts': ['lane']}\n";
  for (const auto& parts : {std::array{commands, nothing, put}, {lane + commands, put, nothing}})
    for (const char* const way : {"--laws", "--exact"})
      EXPECT_EQ(call({"conform", way, "--trace", folder.write("t", parts[0] + parts[1] + parts[2])})
                    .status,
                3);
}

TEST_F(FalseHolds, an_empty_value_is_not_taken_for_no_value) {
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"schedule", "--from-source", ""},
                                             {"schedule", ""},
                                             {"fuzz", "--from", ""},
                                             {"conform", "--engine", "fast", "--catalogue", ""},
                                             {"run", floor(""), "--resume", ""}})
    expect_bad_input(call(arguments), "its value is empty");
}

TEST_F(FalseHolds, an_argument_that_cannot_apply_is_bad_input) {
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {"conform", "--trace", "t", "nosuch.floor.json"},
           {"conform", "--trace", "t", "--cases", "1"},
           {"conform", floor(""), "--engine", "fast", "--seed", "2"},
           {"conform", "--export", folder.path(), "--engine", "fast"},
           {"fuzz", "--merge", "a", "--seed", "1"}})
    expect_bad_input(call(arguments), "excludes");
  expect_bad_input(call({"fuzz", "--from", floor(ore_line + "," + ore_line)}),
                   "refused (occupied)");
}

TEST_F(FalseHolds, a_server_keeps_its_profile_and_the_failure_replays_with_it) {
  const std::string server = FLOORPROOF_PROGRAM " serve --profile simulator";
  const std::string late = "examples/findings/late-recount.floor.json";
  EXPECT_EQ(call({"conform", late, "--exact", "--engine", server, "--out", folder.path()}).status,
            1);

  if (FLOORPROOF_SANITIZE) return;
  const Call found =
      call({"conform", "--exact", "--engine", server + " --plant removal-forgets-run", "--profile",
            "simulator", "--timeout", "30", "--json", "--out", folder.path()});
  const Json failure = found.json().find("failures")->items().at(0);
  EXPECT_THAT(failure.find("replay")->text(), HasSubstr("--timeout 30"));
  EXPECT_EQ(call({"conform", failure.find("floor")->text(), "--exact", "--engine", server}).status,
            0);
}

TEST_F(FalseHolds, a_table_is_held_to_the_whole_chain_and_to_the_chains_own_order) {
  const auto table = [&](const std::function<void(std::vector<std::string>&)>& change) {
    std::vector<std::string> names;
    for (const ProcessorId processor : every<ProcessorId>()) names.emplace_back(word(processor));
    change(names);
    std::string entries;
    for (std::size_t i = 0; i < names.size(); ++i)
      entries +=
          (i > 0 ? ", {'after': ['" + names[i - 1] + "'], " : "{") + "'name': '" + names[i] + "'}";
    return call({"schedule", folder.write("s.json", "{'processors': [" + entries + "]}"),
                 "--no-edge-witnesses", "--cases", "256", "--out", folder.path()});
  };
  EXPECT_EQ(table([](auto&) {}).status, 0);
  const Call partial = table([](auto& names) { std::erase(names, "bot-walk"); });
  EXPECT_EQ(partial.status, 3);
  EXPECT_THAT(partial.out, testing::Not(HasSubstr("Every legal order")));
  const Call swapped = table([](auto& names) {
    std::iter_swap(std::ranges::find(names, "rail-load"), std::ranges::find(names, "belts"));
  });
  EXPECT_EQ(swapped.status, 1);
  EXPECT_THAT(swapped.out, HasSubstr("Delete the dependency"));
}

TEST_F(FalseHolds, a_process_that_is_a_slip_away_from_one_in_use_is_bad_input) {
  const auto catalogue = [](const std::string& process, const std::string& declared) {
    return "'processes': {" + declared +
           "}, 'types': {'shop': {'processes': {'work': 1}}}, "
           "'recipes': {'a': {'process': 'work'}, 'b': {'process': '" +
           process + "'}}";
  };
  for (const char* const slip : {"wrok", "Work", "works"})
    expect_bad_input(with_catalogue(catalogue(slip, "")), R"(did you mean "work")");
  expect_bad_input(with_catalogue(catalogue("work", "'wrok': 2")), R"(did you mean "work")");
  EXPECT_EQ(with_catalogue(catalogue("painting", "")).status, 0);
  EXPECT_EQ(with_catalogue(catalogue("works", "'works': 1, 'work': 1")).status, 0);
}

TEST_F(FalseHolds, machines_that_spell_a_process_in_two_cases_both_do_it) {
  const std::string book = folder.write("b.json", R"({
      'machines': {'one': {'processes': {'print': 1}}, 'two': {'processes': {'Print': 1}}},
      'orders': {'o': {'operations': {'a': {'process': 'print', 'seconds': 10},
                                      'b': {'process': 'print', 'seconds': 10}}}}})");
  EXPECT_EQ(call({"orders", book, "--json"}).json().find("makespan")->whole(), 10);
}

TEST_F(FalseHolds, a_machine_whose_process_is_a_slip_away_from_a_needed_one_is_bad_input) {
  const auto with = [&](const std::string& process) {
    return call({"orders", folder.write("b.json", R"({
        'orders': {'o': {'operations': {'a': {'process': 'print', 'seconds': 10}}}},
        'machines': {'one': {'processes': {'print': 1}}, 'two': {'processes': {')" +
                                                      process + "': 9}}}}")});
  };
  expect_bad_input(with("prnit"), R"(did you mean "print")");
  EXPECT_EQ(with("welding").status, 0);
}

TEST_F(FalseHolds, a_row_that_the_machine_never_has_is_bad_input) {
  const auto with = [&](const std::string& path) {
    return call({"run", folder.write("f.json", R"({
        'catalogue': {'kinds': {'ore': 'solid'}, 'types': {'shop': {'processes': {'work': 1}}},
                      'recipes': {'melt': {'process': 'work', 'takes': {'ore': 1}}}},
        'script': [{'do': 'place', 'type': 'shop', 'name': 'm', 'at': [0, 0]},
                   {'do': 'expect', 'equals': 0, 'path': '/machines/m/)" +
                                                   path + "'}]}")});
  };
  expect_bad_input(with("rows/r-store/takes/ore"), "has no rows for");
  expect_bad_input(with("shares/melt/makes/ore"), "never makes");
  EXPECT_EQ(with("rows/melt/takes/ore").status, 0);
}

TEST_F(FalseHolds, a_campaign_does_not_pass_over_its_own_floor) {
  const auto from = [&](const std::string& path) {
    return call({"fuzz", "--from", path, "--cases", "2", "--seed", "1", "--out", folder.path()})
        .status;
  };
  EXPECT_EQ(from(floor(ore_line + ", {'do': 'expect', 'path': '/frame', 'equals': 1}")), 1);
  EXPECT_EQ(from(folder.write("e.json", "{'script': []}")), 3);
}

TEST_F(FalseHolds, a_flexible_job_shop_is_not_read_as_a_plain_one) {
  const std::string both = "2 3\n1 2 1 3 2 2\n1 2 3 1 2 2\n";
  expect_bad_input(call({"orders", folder.write("s.txt", both)}),
                   "could be a job shop in the OR-Library's layout or a flexible job shop");
  EXPECT_THAT(call({"orders", folder.write("s.fjs", both)}).out, HasSubstr("2 operations"));
  EXPECT_THAT(call({"orders", folder.path("s.txt"), "--layout", "or-library"}).out,
              HasSubstr("6 operations"));
}

TEST_F(FalseHolds, a_step_that_is_shorter_than_half_a_frame_still_takes_its_time) {
  std::string script = ore_line;
  for (int step = 0; step < 30; ++step) script += ", {'do': 'step', 'seconds': 0.07}";
  EXPECT_EQ(call({"run", floor(script +
                               ", {'do': 'expect', 'path': '/totals/ore/supplied', 'equals': 2}")})
                .status,
            0);
}

TEST_F(FalseHolds, a_total_that_would_wrap_round_stops_the_run) {
  Amount total{std::numeric_limits<std::int64_t>::max() - 1};
  add_to_total(total, Amount{1});
  EXPECT_THROW(add_to_total(total, Amount{1}), std::overflow_error);
}

TEST_F(FalseHolds, samples_fall_on_the_frames_that_their_rate_gives) {
  const Json result =
      call({"replicate", "examples/findings/rail-sampled-often.floor.json", "--json"}).json();
  EXPECT_NEAR(static_cast<double>(result.find("rails")->find("travel_cm")->millionths()) / million,
              50, 0.01);
}

}  // namespace
