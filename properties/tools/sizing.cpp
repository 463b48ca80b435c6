// Each of `size`'s recommendations follows the floor.
#include <fmt/format.h>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"
#include "tools/sizing/belts.hpp"

namespace {

/// So many lines of a dock, a carrier and a sink.
std::string lines_floor(const std::string& rules, const std::string& carrier, int tiles,
                        int lines = 1) {
  std::string script =
      fmt::format("{{'do': 'supply', 'kind': 'ore', 'per_minute': {}}}", 55 * lines);
  for (int line = 0; line < lines; ++line)
    script += fmt::format(
        ", {{'do': 'place', 'type': 'dock', 'at': [0, {0}]}}, {{'do': 'lay', 'carrier': '{1}', "
        "'path': [[1, {0}], [{2}, {0}]], 'facing': 'east'}},"
        "{{'do': 'place', 'type': 'sink', 'kinds': ['ore'], 'at': [{3}, {0}]}}",
        2 * line, carrier, tiles, tiles + 1);
  return fmt::format(
      "{{'rules': {{{}}}, 'catalogue': {{'kinds': {{'ore': 'solid'}}}}, 'script': [{}]}}", rules,
      script);
}

tools::Workload belts_of(const std::string& floor, std::int64_t frames) {
  return tools::workload_of(parse_floor("a.floor.json", double_quoted(floor)), frames);
}

TEST(size_network, a_faster_carrier_needs_more_samples) {
  const Scratch scratch;
  const auto rate_for = [&](const std::string& rules) {
    return call({"size", "network", scratch.write("a.floor.json", lines_floor(rules, "belt", 20)),
                 "--seconds", "20", "--drop", "0", "--json"})
        .json()
        .find("samples_per_second")
        ->whole();
  };
  const std::int64_t slow = rate_for("'belt_cm_per_second': 50");
  EXPECT_GT(slow, 0);
  EXPECT_GT(rate_for("'belt_cm_per_second': 600"), slow);
}

TEST(size_network, a_rate_whose_samples_look_alike_is_not_chosen_whatever_the_limit) {
  const Scratch scratch;
  const Json report =
      call({"size", "network", "examples/replication/fast-rail.floor.json", "--rates", "4,5",
            "--max-error", "100000", "--seconds", "10", "--json", "--html", scratch.path("a.html")})
          .json();
  const std::vector<Json>& rates = report.find("rates")->items();
  EXPECT_LT(rates.at(1).find("position_bytes_per_second")->whole(),
            rates.at(0).find("position_bytes_per_second")->whole());
  EXPECT_TRUE(rates.at(1).find("aliased")->truth());
  EXPECT_EQ(report.find("samples_per_second")->whole(), 4);
  EXPECT_THAT(read_file(scratch.path("a.html")), HasSubstr("<rect class=\"chosen\""));
}

TEST(size_network, says_when_no_rate_will_do_or_none_matters) {
  const Scratch scratch;
  const std::string floor = scratch.write("a.floor.json", lines_floor("", "belt", 20));
  EXPECT_EQ(call({"size", "network", "examples/replication/fast-rail.floor.json", "--rates", "2",
                  "--seconds", "1"})
                .status,
            1);
  for (const char* const question : {"network", "belts", "frame"})
    EXPECT_EQ(
        call({"size", question, scratch.write("b.floor.json", "{'script': []}"), "--seconds", "1"})
            .status,
        3);
  EXPECT_EQ(call({"size", "frame", floor, "--drop", "5"}).status, 2);
}

TEST(size_belts, takes_its_shapes_and_fill_from_the_floor) {
  const tools::Workload workload =
      belts_of(lines_floor("'belt_cm_per_second': 150", "belt", 15), 1'800);
  ASSERT_EQ(workload.groups.size(), 1U);
  EXPECT_EQ(workload.groups[0].shape,
            (LaneShape{centimetres(1'500), centimetres(60), centimetres(5)}));
  EXPECT_EQ(workload.belts(), 1);
  // A stack rides for 10 s, and 55 come a minute.
  EXPECT_NEAR(static_cast<double>(workload.stacks()), 55 / 6.0, 1);
}

/// A stand-in for the clock: positions cost by the stack, and gaps by the belt.
TEST(size_belts, long_full_belts_change_the_recommendation) {
  const auto chosen_for = [](int tiles) {
    const tools::Workload workload = belts_of(lines_floor("", "belt", tiles, 2), 1'800);
    const std::vector<tools::BeltCost> costs{
        {"plain", "", static_cast<double>(workload.stacks())},
        {"gaps", "", 3 * static_cast<double>(workload.belts())},
        {"bitmap", "it cannot"}};
    return size_belts(workload, costs).json.find("representation")->text();
  };
  EXPECT_EQ(chosen_for(2), "plain");
  EXPECT_EQ(chosen_for(50), "gaps");
}

TEST(size_belts, a_bitmap_is_measured_only_where_it_can_hold_the_belts) {
  const Scratch scratch;
  const auto bitmap_on = [&](const std::string& rules) {
    const std::string floor = scratch.write("a.floor.json", lines_floor(rules, "belt", 6));
    const Json report = call({"size", "belts", floor, "--seconds", "20", "--json"}).json();
    return std::pair{one_line(*report.find("representations")->find("bitmap")),
                     call({"conform", "--engine", "bitmap", "--shapes", floor, "--cases", "3"})};
  };
  const auto [slow, not_judged] = bitmap_on("");
  EXPECT_THAT(slow, HasSubstr("exactly one spacing a step, and here it moves 4 cm of 60 cm"));
  EXPECT_EQ(not_judged.status, 2);
  const auto [slotted, judged] = bitmap_on("'ticks_per_second': 2");
  EXPECT_THAT(slotted, HasSubstr("step_ns"));
  EXPECT_EQ(judged.status, 0);
  EXPECT_THAT(judged.out, HasSubstr("length in cm 600"));
}

TEST(size_frame, its_islands_decide_the_recommendation) {
  const Scratch scratch;
  const auto frame_of = [&](int lines) {
    return call({"size", "frame",
                 scratch.write("a.floor.json",
                               lines_floor("'ticks_per_second': 2", "belt", 2, lines)),
                 "--seconds", "1", "--json"})
        .json();
  };
  const Json one = frame_of(1);
  EXPECT_EQ(one.find("rebuild_by")->text(), "neighbourhood");
  const Json few = frame_of(4);
  EXPECT_EQ(few.find("islands")->whole(), 4);
  EXPECT_EQ(few.find("proxies")->whole(), 13);
  EXPECT_EQ(few.find("most_proxies")->whole(), 17);
  EXPECT_EQ(few.find("rebuild_by")->text(), "island");
  EXPECT_FALSE(few.find("threads")->truth());
  if (!FLOORPROOF_SANITIZE) {
    EXPECT_TRUE(frame_of(2'500).find("threads")->truth());
  }
}

TEST(size_frame, names_a_capped_machine_with_the_rate_that_it_has_and_the_headroom_that_lifts_it) {
  const Scratch scratch;
  FloorFile floor = read_floor("examples/findings/fast-recipe-capped.floor.json");
  const auto on_floor = [&](std::vector<std::string> words) {
    write_file(scratch.path("a.floor.json"), pretty(to_json(floor)));
    words.push_back(scratch.path("a.floor.json"));
    return call(words);
  };
  const auto capped = [&] {
    return on_floor({"size", "--seconds", "1", "--json", "frame"}).json().find("capped")->items();
  };
  const Json cap = capped().at(0);
  EXPECT_EQ(one_line(*cap.find("machines")), R"(["press"])");
  EXPECT_EQ(std::llround(static_cast<double>(cap.find("runs_per_second")->millionths()) / million),
            60);
  EXPECT_THAT(on_floor({"run"}).err, HasSubstr("gained 60"));
  FloorFile fast = floor;
  // Four of these runs end exactly as the third frame does, so none is lost.
  std::ranges::find(floor.catalogue.recipes, "stamp", &Recipe::name)->time = Microseconds{25'000};
  EXPECT_TRUE(capped().empty());
  floor = fast;
  floor.rules.headroom = cap.find("headroom_needed")->whole();
  EXPECT_TRUE(capped().empty());
  EXPECT_EQ(on_floor({"run"}).status, 0);
}

}  // namespace
