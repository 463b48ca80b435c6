// Judging a game's log by the design: it starts in mid-game, is uneven, and loses lines.
#include <floorproof/floorproof.h>

#include <sstream>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

using Log = std::vector<std::string>;

const std::string busy_floor = R"({
  'catalogue': {'kinds': {'ore': 'solid', 'plate': 'solid'},
                'recipes': {'smelt': {'process': 'smelting', 'takes': {'ore': 1},
                                      'makes': {'plate': 1}, 'seconds': 2}},
                'types': {'smelter': {'processes': {'smelting': 1},
                                      'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'},
                                                {'type': 'belt', 'flow': 'out', 'side': 'east'}]}}},
  'script': [{'do': 'supply', 'kind': 'ore', 'per_minute': 25},
             {'do': 'place', 'type': 'dock', 'name': 'dock', 'at': [0, 0]},
             {'do': 'lay', 'carrier': 'belt', 'path': [[1, 0], [12, 0]]},
             {'do': 'place', 'type': 'smelter', 'name': 'smelter', 'at': [13, 0]},
             {'do': 'lay', 'carrier': 'rail', 'path': [[14, 0], [24, 0]]},
             {'do': 'place', 'type': 'sink', 'name': 'out', 'at': [25, 0], 'kinds': ['plate']},
             {'do': 'step', 'seconds': 40}]})";
/// The reset and the six commands that build it, with their replies.
constexpr std::size_t layout_lines = 14;

/// After the layout, four lines to a frame: a step, an `observe`, and their replies.
Log whole_log(const std::string& floor = busy_floor) {
  const Scratch folder;
  call({"run", folder.write("f.json", floor), "--trace", folder.path("trace")});
  std::istringstream text{read_file(folder.path("trace"))};
  Log log;
  for (std::string line; std::getline(text, line);) log.push_back(line);
  return log;
}

/// The layout, and then states from frame 600 on, a few frames or a few seconds apart.
Log mid_game_log(bool has_steps, const std::string& floor = busy_floor) {
  const Log whole = whole_log(floor);
  Log log{whole.begin(), whole.begin() + layout_lines};
  std::size_t frame = 600;
  for (const std::size_t gap : {0U, 1U, 7U, 2U, 95U, 31U, 1U, 150U, 12U, 60U}) {
    frame += gap;
    if (has_steps && gap > 0)
      log.insert(log.end(),
                 {R"({"do": "step", "frames": )" + std::to_string(gap) + "}", R"({"ok": true})"});
    log.push_back(whole[layout_lines + 4 * frame - 2]);
    log.push_back(whole[layout_lines + 4 * frame - 1]);
  }
  return log;
}

Log replaced(Log log, const std::string& from, const std::string& to, std::size_t first = 0) {
  for (std::size_t line = first; line < log.size(); ++line)
    if (const std::size_t at = log[line].find(from); at != std::string::npos) {
      log[line].replace(at, from.size(), to);
      return log;
    }
  ADD_FAILURE() << "no line has " << from;
  return log;
}

Call judge_log(const Log& log, const std::string& prefix = "") {
  const Scratch folder;
  std::string text;
  for (const std::string& line : log) text += prefix + line + "\r\n";
  write_file(folder.path("log"), text);
  return call({"conform", "--json", "--out", folder.path(), "--trace", folder.path("log")});
}

std::string rule_broken_in(const Log& log) {
  const Json failures = *judge_log(log).json().find("failures");
  return failures.items().empty() ? "none" : failures.items()[0].find("rule")->text();
}

std::int64_t lines_of_sort(const Call& result, const std::string& sort) {
  return result.json().find("lines")->find(sort)->whole();
}

const std::string game_prefix = "[2026.01.05-10.11.12:345][ 17]LogFloor: Display: ";

TEST(logs, a_correct_engine_passes_from_mid_game_with_or_without_steps) {
  for (const bool has_steps : {false, true}) {
    const Call result = judge_log(mid_game_log(has_steps), game_prefix);
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    for (const char* const rule : {"belt/advance", "rail/speed", "run/length", "law/conservation"})
      EXPECT_NE(result.json().find("exercised")->find(rule), nullptr) << rule;
  }
}

TEST(logs, a_wrong_engine_fails_from_mid_game) {
  const auto with_rules = [](const std::string& rules) {
    Log log = mid_game_log(false, "{'rules': {" + rules + "}, " + busy_floor.substr(1));
    log[0] = whole_log()[0];
    return log;
  };
  EXPECT_EQ(rule_broken_in(with_rules("'belt_cm_per_second': 119")), "belt/advance");
  EXPECT_EQ(rule_broken_in(with_rules("'rail_cm_per_second': 305")), "rail/speed");
  EXPECT_EQ(rule_broken_in(with_rules("'headroom': 3")), "machine/shares");
  const std::string copy = R"({"kind": "ore", "on": "belt", "at": [7, 0], "offset_cm": 0}, )";
  EXPECT_NE(rule_broken_in(replaced(mid_game_log(false), R"("stacks": [)", R"("stacks": [)" + copy,
                                    layout_lines + 3)),
            "none");
}

TEST(logs, a_wrong_state_behind_a_prefix_among_clean_lines_is_judged) {
  Log log =
      replaced(mid_game_log(true), R"("held": {)", R"("held": {"plate": 9, )", layout_lines + 8);
  for (std::string& line : log)
    if (line.find(R"("plate": 9)") != std::string::npos) line.insert(0, game_prefix);
  EXPECT_EQ(judge_log(log).status, 1);
}

TEST(logs, no_lost_or_cut_line_blames_a_correct_engine) {
  const Log log = mid_game_log(true);
  for (std::size_t line = 1; line < log.size(); ++line) {
    Log lost = log;
    lost.erase(lost.begin() + static_cast<std::ptrdiff_t>(line));
    Log cut = log;
    cut[line].resize(cut[line].size() - 3);
    // Without a command of the layout, the floor is not known.
    const bool is_of_layout = line < layout_lines && line % 2 == 0;
    for (const Log& damaged : {lost, cut}) {
      const Call result = judge_log(damaged);
      EXPECT_TRUE(result.status == 0 || (is_of_layout && result.status == 3))
          << "line " << line << ": " << result.out << result.err;
    }
  }
}

TEST(logs, no_two_lost_lines_in_a_row_blame_a_correct_engine) {
  const Log log = mid_game_log(true);
  for (auto line = static_cast<std::ptrdiff_t>(layout_lines); line + 1 < std::ssize(log); ++line) {
    Log lost = log;
    lost.erase(lost.begin() + line, lost.begin() + line + 2);
    const Call result = judge_log(lost);
    EXPECT_EQ(result.status, 0) << "line " << line << ": " << result.err;
  }
}

TEST(logs, frame_lengths_may_be_rounded_to_a_millisecond) {
  std::string steps;
  for (int frame = 0; frame < 400; ++frame) steps += frame % 3 == 0 ? "0.0334, " : "0.0166, ";
  std::string floor = busy_floor;
  floor.replace(floor.find("'seconds': 40"), 13, "'frame_seconds': [" + steps + "]");
  Log log = whole_log(floor);
  for (std::string& line : log)
    if (line.find("frame_seconds") != std::string::npos)
      line = line.find("0.0334") != std::string::npos
                 ? R"({"do": "step", "frame_seconds": [0.033]})"
                 : R"({"do": "step", "frame_seconds": [0.017]})";
  const Call result = judge_log(log);
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST(logs, a_fault_after_a_lost_line_is_still_found) {
  const Log log =
      replaced(mid_game_log(true), R"("held": {)", R"("held": {"plate": 9, )", layout_lines + 24);
  for (std::size_t line = layout_lines; line < layout_lines + 12; ++line) {
    Log lost = log;
    lost.erase(lost.begin() + static_cast<std::ptrdiff_t>(line));
    EXPECT_EQ(judge_log(lost).status, 1) << line;
  }
}

TEST(logs, the_report_counts_the_lines_that_were_used_and_passed_over) {
  Log log = mid_game_log(true);
  const auto used = std::ssize(log) - 1;
  log.back().resize(40);
  log.insert(log.begin() + 3, {"LogInit: starting", "", R"({"time": "now", "message": "idle"})"});
  const Call result = judge_log(log);
  EXPECT_EQ(lines_of_sort(result, "used"), used);
  EXPECT_EQ(lines_of_sort(result, "passed_over"), 3);
  EXPECT_EQ(lines_of_sort(result, "damaged"), 1);
  EXPECT_EQ(lines_of_sort(result, "lost"), 1);
}

TEST(logs, a_layout_with_no_state_is_unknown) {
  const Log log = whole_log();
  EXPECT_EQ(judge_log({log.begin(), log.begin() + layout_lines}).status, 3);
}

TEST(logs, the_c_api_judges_each_exchange_as_it_comes) {
  const auto verdict_on = [](const Log& log) {
    floorproof_floor* const floor = floorproof_open();
    std::string said;
    for (std::size_t line = 0; line + 1 < log.size(); line += 2)
      if (const char* const text =
              floorproof_judge(floor, log[line].c_str(), log[line + 1].c_str()))
        said += text;
    const std::string verdict =
        Document{"", floorproof_verdict(floor)}.root().find("verdict")->text();
    floorproof_close(floor);
    return verdict + said;
  };
  const Log log = mid_game_log(true);
  EXPECT_EQ(verdict_on({}), "unknown");
  EXPECT_EQ(verdict_on(log), "holds");
  EXPECT_THAT(
      verdict_on(replaced(log, R"("belt_cm_per_second": 120)", R"("belt_cm_per_second": 121)")),
      testing::AllOf(testing::StartsWith("fails"), HasSubstr("belt/advance (§4.6)")));
  EXPECT_THAT(verdict_on(replaced(log, R"("observe")", R"("obsrve")", layout_lines + 4)),
              testing::AllOf(testing::StartsWith("unknown"), HasSubstr("obsrve")));
  EXPECT_THAT(floorproof_judge(nullptr, "{}", "{}"), HasSubstr("NULL"));
}

}  // namespace
