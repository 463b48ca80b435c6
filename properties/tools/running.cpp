// What `run` and `show` tell a person: throughput, snapshots and drawings.
#include <filesystem>

#include "fuzz/generators/cases.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "reference/floor.hpp"
#include "spec/format/names.hpp"
#include "spec/format/play.hpp"
#include "tools/snapshot/snapshot.hpp"

namespace {

/// Ore is smelted in a second, and plates are pressed in two.
std::string smelter_and_press(int ore_a_minute, bool with_sink = true) {
  const std::string ports =
      "'ports': [{'type': 'belt', 'flow': 'in', 'side': 'west'}, {'type': 'belt', 'flow': 'out', "
      "'side': 'east'}]";
  return "{'catalogue': {'kinds': {'ore': 'solid', 'plate': 'solid', 'gear': 'solid'}, 'recipes': {"
         "'smelt': {'process': 'smelting', 'takes': {'ore': 1}, 'makes': {'plate': 1}, 'seconds': "
         "1},"
         "'press': {'process': 'pressing', 'takes': {'plate': 1}, 'makes': {'gear': 1}, 'seconds': "
         "2}},"
         "'types': {'smelter': {'processes': {'smelting': 1}, " +
         ports + "}, 'press': {'processes': {'pressing': 1}, " + ports +
         "}}},"
         "'script': [{'do': 'supply', 'kind': 'ore', 'per_minute': " +
         std::to_string(ore_a_minute) +
         "},"
         "{'do': 'place', 'type': 'dock', 'at': [0, 0]}, {'do': 'place', 'type': 'smelter', "
         "'name': 'first', 'at': [1, 0]},"
         "{'do': 'place', 'type': 'press', 'name': 'second', 'at': [2, 0]}," +
         (with_sink ? "{'do': 'place', 'type': 'sink', 'name': 'out', 'at': [3, 0]}," : "") +
         "{'do': 'step', 'seconds': 30}, {'do': 'step', 'seconds': 90}]}";
}

Json throughput_of(const std::string& floor, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"run", scratch.write("a.floor.json", floor), "--throughput",
                               scratch.path("use.json")});
  EXPECT_EQ(call(flags).status, 0);
  return Document{"", read_file(scratch.path("use.json"))}.root();
}

double figure(const Json& use, const char* machine, const char* name) {
  return static_cast<double>(use.find("machines")->find(machine)->find(name)->millionths()) /
         million;
}

TEST(throughput, gives_each_machines_rate_and_shares_and_points_to_the_slowest) {
  const Json use = throughput_of(smelter_and_press(600));
  EXPECT_NEAR(figure(use, "first", "runs_per_minute"), 30, 0.01);
  EXPECT_NEAR(figure(use, "first", "running"), 0.5, 0.001);
  EXPECT_NEAR(figure(use, "first", "blocked"), 0.5, 0.001);
  EXPECT_EQ(figure(use, "second", "running"), 1);
  EXPECT_NEAR(figure(use, "out", "starved"), 0.5, 0.001);
  EXPECT_EQ(use.find("bottleneck")->find("machine")->text(), "second");
  EXPECT_EQ(use, throughput_of(smelter_and_press(600), {"--engine", "fast"}));
}

TEST(throughput, blames_the_supply_or_the_outlet_when_no_machine_is_flat_out) {
  EXPECT_THAT(one_line(*throughput_of(smelter_and_press(15)).find("bottleneck")),
              testing::AllOf(HasSubstr("first"), HasSubstr("look at the supply")));
  EXPECT_THAT(one_line(*throughput_of(smelter_and_press(600, false)).find("bottleneck")),
              testing::AllOf(HasSubstr("second"), HasSubstr("nothing takes any away")));
}

TEST(throughput, blames_the_input_that_is_short_and_not_the_one_that_backs_up) {
  FloorFile floor = read_floor("examples/circuit-works.floor.json");
  std::erase_if(floor.script,
                [](const Line& line) { return !std::holds_alternative<Command>(line.action); });
  floor.script.push_back({SetSupply{
      NameTable{"kind", floor.catalogue.kinds}.find("iron-ore").value(), Amount{10 * million}}});
  floor.script.push_back({Step{.frames = 24'000}});
  const Scratch scratch;
  write_file(scratch.path("a.floor.json"), one_line(to_json(floor)));
  EXPECT_THAT(call({"run", scratch.path("a.floor.json"), "--engine", "fast"}).out,
              testing::ContainsRegex("bottleneck: \"iron.*look at the supply"));
}

TEST(throughput, has_at_least_a_frame_and_needs_a_window_that_is_a_number) {
  EXPECT_NEAR(
      figure(throughput_of(smelter_and_press(600), {"--window", "0.001"}), "second", "running"), 1,
      0.001);
  EXPECT_EQ(call({"run", "examples/circuit-works.floor.json", "--window", "nan"}).status, 2);
}

TEST(page, of_a_failure_is_written_though_the_frames_asked_for_lie_past_it) {
  const Scratch scratch;
  EXPECT_EQ(call({"verify", "examples/findings/shared-room.floor.json", "--skip", "theorems",
                  "--out", scratch.path(), "--html", scratch.path("a.html"), "--frames", "5000:"})
                .status,
            1);
  EXPECT_TRUE(std::filesystem::exists(scratch.path("a.html")));
}

TEST(throughput, is_measured_over_the_window_or_the_whole_of_a_shorter_script) {
  EXPECT_EQ(throughput_of(smelter_and_press(600), {"--window", "100"}).find("seconds")->whole(),
            100);
  EXPECT_EQ(throughput_of(smelter_and_press(600), {"--window", "999"}).find("seconds")->whole(),
            120);
  EXPECT_THAT(call({"run", "examples/circuit-works.floor.json"}).out, HasSubstr("bottleneck: "));
}

TEST(throughput, is_the_same_on_both_engines_through_edits_and_reloads) {
  for (std::uint64_t index = 0; index < (FLOORPROOF_SANITIZE ? 5 : 40); ++index) {
    const std::string floor = one_line(to_json(fuzz::generate_case(4, index)));
    if (floor.find('\'') != std::string::npos) continue;
    ASSERT_EQ(throughput_of(floor, {"--window", "5"}),
              throughput_of(floor, {"--window", "5", "--engine", "fast"}))
        << index;
  }
}

TEST(snapshot, resumes_bit_for_bit_from_any_point_of_a_generated_script) {
  const Scratch scratch;
  for (std::uint64_t index = 0; index < (FLOORPROOF_SANITIZE ? 8 : 80); ++index) {
    const FloorFile file = fuzz::generate_case(5, index);
    reference::Floor whole{file.catalogue, file.rules};
    std::optional<reference::Floor> resumed;
    for (std::size_t line = 0; line < file.script.size(); ++line) {
      if (line == (index * 7 + 3) % file.script.size()) {
        tools::write_snapshot(scratch.path("s.json"), file, whole.world(), {});
        const tools::Snapshot snapshot = tools::read_snapshot(scratch.path("s.json"));
        ASSERT_TRUE(snapshot.setting.catalogue == file.catalogue &&
                    snapshot.setting.rules == file.rules);
        resumed.emplace(snapshot.setting.catalogue, snapshot.setting.rules).world() =
            snapshot.world;
        ASSERT_TRUE(snapshot.world == whole.world()) << "case " << index;
      }
      std::ignore = whole.apply(std::get<Command>(file.script[line].action));
      if (resumed) std::ignore = resumed->apply(std::get<Command>(file.script[line].action));
    }
    ASSERT_TRUE(resumed->world() == whole.world()) << "case " << index;
  }
}

const std::array<std::string, 2> stored_snapshots{"properties/stored/format-1.snapshot.json",
                                                  "properties/stored/format-2.snapshot.json"};

/// Format 1 does not say where cargo came from.
reference::World with_no_givers(reference::World world) {
  for (auto& stacks : world.write<reference::RailCargo>().on_section)
    for (reference::Stack& stack : stacks) stack.delivery.giver = {};
  for (auto& [id, bot] : world.write<reference::Bots>().all)
    if (bot.job) bot.job->delivery.giver = {};
  return world;
}

TEST(snapshot, a_stored_one_of_each_format_opens_and_goes_on_as_its_script_would) {
  const Scratch scratch;
  const FloorFile source = read_floor("properties/stored/every-fragment.floor.json");
  reference::Floor floor{source.catalogue, source.rules};
  play(source, floor);
  FloorFile longer = source;
  longer.script.push_back({Step{.frames = 300}});
  const Call whole =
      call({"run", scratch.write("all.floor.json", pretty(to_json(longer))), "--json"});
  const std::string sequel =
      scratch.write("more.floor.json", "{'script': [{'do': 'step', 'frames': 300}]}");
  EXPECT_TRUE(tools::read_snapshot(stored_snapshots[0]).world == with_no_givers(floor.world()));
  EXPECT_TRUE(tools::read_snapshot(stored_snapshots[1]).world == floor.world());
  for (const std::string& stored : stored_snapshots)
    EXPECT_EQ(call({"run", sequel, "--json", "--resume", stored}).out, whole.out) << stored;
}

Json reversed_keys_of(const Json& json) {
  if (json.is(Json::Type::array)) return array_of(json.items(), reversed_keys_of);
  if (!json.is(Json::Type::object)) return json;
  Json reversed = Json::object();
  for (std::size_t i = json.keys().size(); i-- > 0;)
    reversed.add(json.keys()[i], reversed_keys_of(json.items()[i]));
  return reversed;
}

TEST(snapshot, means_the_same_with_its_keys_in_another_order) {
  const Scratch scratch;
  const std::string path = scratch.path("s.json");
  for (std::uint64_t index = 0; index < 8; ++index) {
    const FloorFile file = fuzz::generate_case(6, index);
    reference::Floor floor{file.catalogue, file.rules};
    play(file, floor);
    floor.world().write<reference::Clock>().pass = std::numeric_limits<std::int64_t>::max();
    tools::write_snapshot(path, file, floor.world(), {});
    // A tool that reads numbers as doubles leaves text alone.
    EXPECT_THAT(read_file(path), HasSubstr(R"("9223372036854775807")"));
    write_file(path, one_line(reversed_keys_of(Document{path, read_file(path)}.root())));
    const tools::Snapshot snapshot = tools::read_snapshot(path);
    EXPECT_TRUE(snapshot.setting.catalogue == file.catalogue && snapshot.world == floor.world());
  }
}

TEST(snapshot, keeps_the_order_of_its_run_unless_it_is_given_another) {
  const Scratch scratch;
  const std::string floor = scratch.write("a.floor.json", "{'script': []}");
  const std::string first = scratch.path("first.json");
  const std::string second = scratch.path("second.json");
  call({"run", floor, "--order", "belts,recipes", "--snapshot", first});
  call({"run", floor, "--resume", first, "--snapshot", second});
  EXPECT_EQ(tools::read_snapshot(second).order,
            (std::vector{ProcessorId::belts, ProcessorId::recipes}));
  call({"run", floor, "--resume", first, "--order", "pipes,direct", "--snapshot", second});
  EXPECT_EQ(tools::read_snapshot(second).order,
            (std::vector{ProcessorId::pipes, ProcessorId::direct}));
}

TEST(snapshot, refuses_damage_and_a_sequel_with_other_rules) {
  const Scratch scratch;
  const std::string sequel = scratch.write("a.floor.json", "{'script': []}");
  for (const std::string& stored : stored_snapshots) {
    std::string edited = read_file(stored);
    edited.replace(edited.find("\"headroom\": 2"), 13, "\"headroom\": 3");
    EXPECT_THAT(call({"run", sequel, "--resume", scratch.write("s.json", edited)}).err,
                HasSubstr("edited or damaged"));
    EXPECT_THAT(call({"run", stored}).err, HasSubstr("looks like a snapshot"));
    const Call other =
        call({"run", scratch.write("b.floor.json", "{'rules': {'space': 5}, 'script': []}"),
              "--resume", stored});
    EXPECT_EQ(other.status, 2);
    EXPECT_THAT(other.err, HasSubstr("not what the snapshot was taken with"));
  }
  EXPECT_THAT(call({"run", sequel, "--resume", sequel}).err, HasSubstr("no snapshot"));
}

TEST(show, draws_the_floor_at_its_end_or_at_a_frame) {
  const Scratch scratch;
  const std::string floor =
      scratch.write("a.floor.json",
                    "{'catalogue': {'kinds': {'a': 'solid'}}, 'script': [{'do': 'lay', 'carrier': "
                    "'belt', 'path': [[0, 0], [2, 0]]},"
                    "{'do': 'place', 'type': 'storage', 'name': 'bin\\u001b', 'at': [3, 0]}, "
                    "{'do': 'put', 'kind': 'a', 'at': [0, 0]},"
                    "{'do': 'step', 'seconds': 1}, {'do': 'bot', 'name': 'b', 'at': [4, 0]}, "
                    "{'do': 'step', 'seconds': 2}]}");
  EXPECT_THAT(call({"show", floor, "--frame", "0"}).out, HasSubstr("0  *>  >  > bi\n"));
  EXPECT_THAT(call({"show", floor, "--frame", "30"}).out, HasSubstr("0   > *>  > bi\n"));
  EXPECT_THAT(call({"show", floor}).out,
              testing::AllOf(HasSubstr("bi @"), HasSubstr("bin\\u001b  storage  idle  1 a")));
  EXPECT_THAT(call({"show", floor, "--around", "1,0"}).out, HasSubstr("[ >]"));
  EXPECT_THAT(call({"show", floor, "--frame", "91"}).err, HasSubstr("ends at frame 90"));
}

TEST(show, lists_a_machine_whose_corner_is_out_of_view) {
  const Scratch scratch;
  const std::string floor =
      scratch.write("a.floor.json",
                    "{'catalogue': {'types': {'hall': {'size': [5, 1]}}}, 'script': [{'do': "
                    "'place', 'type': 'hall', 'name': 'wide', 'at': [0, 0]}]}");
  EXPECT_THAT(call({"show", floor, "--around", "33,0"}).out, HasSubstr("wide"));
}

TEST(show, is_what_a_failure_is_drawn_with) {
  const Scratch scratch;
  for (const char* const command : {"verify", "shrink"})
    EXPECT_THAT(
        call({command, "examples/findings/shared-room.floor.json", "--out", scratch.path()}).out,
        HasSubstr("the reference, from x ="));
}

TEST(html, names_its_frames_and_refuses_a_range_that_is_none) {
  const Scratch scratch;
  const auto page_of = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"run", "examples/replication/blocked.floor.json", "--html",
                                 scratch.path("a.html")});
    return call(flags).err;
  };
  EXPECT_THAT(page_of({"--frames", "9:3"}), HasSubstr("is not FROM:TO"));
  EXPECT_THAT(page_of({"--frames", "9000:"}), HasSubstr("runs from frame 0 to 7200"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("a.html")));
  EXPECT_THAT(page_of({"--frames", "30:90"}), HasSubstr("frames 30 to 90"));
  EXPECT_THAT(page_of({}), HasSubstr("frames 5400 to 7200; --frames"));
}

}  // namespace
