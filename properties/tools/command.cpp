// The command: its exit statuses, its reports and its files.
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

std::string floor_with(const Scratch& folder, const std::string& lines) {
  return folder.write("f.floor.json",
                      "{'catalogue': {'kinds': {'ore': 'solid'}}, 'script': [{'do': 'place', "
                      "'type': 'storage', 'name': 'a/b', 'at': [0, 0]}," +
                          lines + "]}");
}

Call run_lines(const std::string& lines) { return call({"run", floor_with(Scratch{}, lines)}); }

const std::string stranded = R"({'catalogue': {'kinds': {'ore': 'solid'}}, 'script': [
  {'do': 'place', 'type': 'storage', 'name': 's', 'at': [0, 0]}, {'do': 'put', 'kind': 'ore', 'in': 's'},
  {'do': 'lay', 'carrier': 'rail', 'path': [[1, 0], [9, 0]]},
  {'do': 'place', 'type': 'sink', 'name': '<&>', 'at': [10, 0], 'kinds': ['ore']},
  {'do': 'step', 'seconds': 1}, {'do': 'remove', 'at': [9, 0]}, {'do': 'step', 'seconds': 100}]})";

}  // namespace

TEST(command, run_exits_by_what_the_script_expects) {
  EXPECT_EQ(run_lines("{'do': 'expect', 'path': '/machines/a~1b/held/ore', 'equals': 0}").status,
            0);
  EXPECT_EQ(
      run_lines("{'do': 'expect', 'path': '/machines/a~1b/held', 'equals': {'ore': 0}}").status, 0);
  EXPECT_EQ(run_lines("{'do': 'expect', 'path': '/stacks/0/offset_cm', 'at_most': 5}").status, 1);
  EXPECT_EQ(run_lines("{'do': 'flip', 'at': [5, 5], 'refused': 'nothing-there'}").status, 0);
  EXPECT_EQ(run_lines("{'do': 'remove', 'at': [0, 0], 'refused': 'nothing-there'}").status, 1);
  const Call unmet = run_lines(
      "{'do': 'step', 'frames': 2}, {'do': 'mark'}, {'do': 'step', 'frames': 3},"
      "{'do': 'expect', 'path': '/frame', 'since_mark': true, 'at_least': 4}");
  EXPECT_EQ(unmet.status, 1);
  EXPECT_THAT(unmet.err, HasSubstr("script[4]: /frame gained 3, expected at least 4"));
}

TEST(command, bad_input_exits_2_and_names_the_cause) {
  const std::vector<std::pair<Call, std::string>> calls{
      {run_lines("{'do': 'expect', 'path': '/totals/oer/held', 'equals': 0}"),
       R"(unknown kind "oer"; did you mean "ore"?)"},
      {run_lines("{'do': 'expect', 'path': '/machines/ab/held/ore', 'equals': 0}"),
       R"(did you mean "a/b"?)"},
      {run_lines("{'do': 'expect', 'path': '/stacks/0/knid', 'equals': null}"),
       R"(did you mean "kind"?)"},
      {run_lines("{'do': 'lay', 'carrier': 'belt', 'path': [[0, 0]]}"),
       R"(script[1]: refused (occupied): [0, 0] is taken by "a/b")"},
      {run_lines("{'do': 'remove', 'name': '\\u001b[2J'}"), R"(nothing is named "\u001b[2J")"},
      {call({"run", "missing.json"}), "missing.json: cannot be opened"},
      {call({"verfy"}), R"(did you mean "verify"?)"},
      {call({"verify", "x", "--profile", "as-writen"}), R"(did you mean "as-written"?)"},
      {call({"run", "x", "--order", "belts,pipe"}), R"(did you mean "pipes"?)"},
      {call({"rules", "belt/merg"}), R"(did you mean "belt/merge"?)"},
      {call({"prove", "nothing"}), "no theorem"},
      {call({"eval", "share", R"({"room": 3})"}), R"("weights" is missing)"},
      {call({"verify"}), "FLOOR is required"},
  };
  for (const auto& [result, message] : calls) {
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST(command, run_prints_the_state_alone_on_stdout) {
  const Scratch folder;
  const Json state =
      call({"run", "--json", floor_with(folder, "{'do': 'put', 'kind': 'ore', 'in': 'a/b'}")})
          .json();
  EXPECT_EQ(state.find("totals")->find("ore")->find("held")->whole(), 1);
}

TEST(command, verify_holds_on_the_examples) {
  const Call result = call({"verify", "--json", "examples/circuit-works.floor.json",
                            "examples/battery-plant.floor.json", "--skip", "theorems"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.json().find("verdict")->text(), "holds");
}

TEST(command, verify_lists_only_the_checks_that_it_made) {
  const Scratch folder;
  const Call result = call({"verify", "--skip", "theorems,independence",
                            floor_with(folder, "{'do': 'step', 'frames': 5}")});
  EXPECT_THAT(result.out, HasSubstr("holds    conservation"));
  EXPECT_THAT(result.out, HasSubstr("skipped  independence"));
  EXPECT_THAT(result.out, Not(HasSubstr("spacing")));
  EXPECT_THAT(result.out, HasSubstr("repairs in force: tag_flush=add_wins, "
                                    "readdress=unreachable_too, queue_counts=coming_too"));
}

TEST(command, verify_leaves_a_counterexample_that_fails_by_itself) {
  const Scratch folder;
  const std::string floor = folder.write("f.json", stranded);
  EXPECT_EQ(call({"verify", floor, "--skip", "theorems"}).status, 0);
  const Call result =
      call({"verify", floor, "--skip", "theorems", "--profile", "as-written", "--json", "--out",
            folder.path("out"), "--junit", folder.path("r.xml")});
  ASSERT_EQ(result.status, 1);
  const Json violation = *result.json().find("floors")->find("0")->find("violation");
  EXPECT_EQ(violation.find("rule")->text(), "law/address");
  EXPECT_EQ(violation.find("frame")->whole(), 31);
  EXPECT_EQ(call({"verify", violation.find("floor")->text(), "--skip", "theorems", "--out",
                  folder.path("again")})
                .status,
            1);
  EXPECT_THAT(read_file(folder.path("r.xml")),
              AllOf(HasSubstr("failures=\"1\""), HasSubstr("&#60;&#38;&#62;")));
}

TEST(command, verify_tells_a_designer_what_leads_nowhere) {
  const Scratch folder;
  const std::string floor = folder.write(
      "f.json", R"({'catalogue': {'kinds': {'a': 'solid', 'w': 'fluid', 'x': 'fluid'}}, 'script': [
    {'do': 'supply', 'kind': 'a', 'per_minute': 600}, {'do': 'supply', 'kind': 'w', 'per_minute': 1}, {'do': 'supply', 'kind': 'x', 'per_minute': 1},
    {'do': 'place', 'type': 'dock', 'at': [0, 0]}, {'do': 'lay', 'carrier': 'belt', 'path': [[1, 0], [3, 0]]},
    {'do': 'place', 'type': 'sink', 'name': 'lonely', 'at': [5, 0], 'kinds': ['a']},
    {'do': 'place', 'type': 'well', 'at': [0, 2]}, {'do': 'lay', 'carrier': 'pipe', 'path': [[1, 2], [3, 2]]},
    {'do': 'step', 'seconds': 9}]})");
  const Json report =
      *call({"verify", floor, "--json", "--skip", "theorems"}).json().find("floors")->find("0");
  EXPECT_EQ(
      one_line(*report.find("notes")),
      R"({"mixed_networks": ["the pipe at [1, 2]"], "dry_networks": [], "unreachable_demand": ["\"lonely\" for \"a\""], )"
      R"("dead_ends": ["the belt at [3, 0]"], "unlinked_splitters": [], )"
      R"("loose_ports": ["\"lonely\": belt in, west of [5, 0]"], )"
      R"("cut_tiles": ["the pipe at [2, 2]"]})");
  EXPECT_EQ(report.find("peaks")->find("stacks_on_section")->find("most")->whole(), 6);
  EXPECT_EQ(report.find("peaks")->find("queue")->find("most")->whole(), 12);
}

TEST(command, eval_answers_with_json) {
  EXPECT_EQ(call({"eval", "share", R"({"room":10,"weights":[1,1,1]})"}).out, "[4,3,3]\n");
  EXPECT_EQ(call({"eval", "equal-share", R"({"room":12,"kinds":5})"}).out, "[3,3,2,2,2]\n");
  EXPECT_EQ(call({"eval", "next-in-turn", R"({"last":"south","waiting":["south","east"]})"}).out,
            "\"east\"\n");
  EXPECT_EQ(call({"eval", "travel", R"({"cm_per_second":100,"ticks_per_second":3,"frame":2})"}).out,
            "33.3334\n");
  EXPECT_EQ(
      call({"eval", "advance", R"({"position_cm":0,"budget_cm":9,"ahead_cm":64,"spacing_cm":60})"})
          .out,
      "{\"position_cm\":4,\"budget_cm\":5}\n");
  EXPECT_EQ(
      call({"eval", "land", R"({"gate_cm":0,"budget_cm":9,"ahead_cm":59,"spacing_cm":60})"}).out,
      "null\n");
}

TEST(command, rules_gives_each_its_text_and_evidence) {
  const Json all = *call({"rules", "--json"}).json().find("rules");
  EXPECT_EQ(all.items().size(), rule_names.size());
  const Json assumed = *call({"rules", "--json", "--assumed"}).json().find("rules");
  EXPECT_LT(assumed.items().size(), rule_count);
  EXPECT_THAT(call({"rules", "belt/merge"}).out,
              AllOf(HasSubstr("theorem belt/merge/keeps-spacing"), HasSubstr("test belt_merge.")));
}
