// An engine's stdout and its traces, as Unreal writes them.
#include <fmt/format.h>

#include <sstream>

#include "oracle/judge/trace_lines.hpp"
#include "oracle/process/process_engine.hpp"
#include "oracle/protocol/server.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"

namespace unreal {
namespace {

using oracle::TraceLine;
using LineSort = oracle::SortedLine::Sort;

const std::string stamp = "[2026.01.05-10.11.12:345][ 17]";
const std::vector<std::string> prefixes{"",
                                        stamp + "LogFloor: Display: ",
                                        stamp + "LogFloor: ",
                                        stamp + "Floor: ",
                                        stamp,
                                        "[0012.34][999]LogFloor: Warning: ",
                                        "[10:11:12;29][  0]LogFloor: VeryVerbose: ",
                                        "LogFloor: Display: ",
                                        "  LogFloor: ",
                                        "Display: "};

std::string json_log(const std::string& message) {
  return one_line(Json::object({{"time", "2026-01-05T10:11:12.345Z"},
                                {"level", "Information"},
                                {"message", message},
                                {"format", "{_channel}: {_severity}: {{}}"}}));
}

Json parsed(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return Document{"", text}.root();
}

std::string capitalised(std::string word) {
  word[0] = static_cast<char>(std::toupper(word[0]));
  return word;
}

/// As FJsonObjectConverter would write it.
Json converted(const Json& json, const std::string& key = "") {
  const auto is_among = [&](const std::vector<std::string_view>& keys) {
    return find_word(key, keys).has_value();
  };
  if (json.is(Json::Type::null))
    return key == "run"     ? parsed("{'recipe': 'None', 'secondsLeft': 0}")
           : key == "kinds" ? json
                            : Json{"None"};
  if (json.is(Json::Type::string) &&
      is_among({"do", "carrier", "facing", "on", "status", "refused", "side", "flow", "readdress"}))
    return "E" + capitalised(key) + "::" + capitalised(json.text());
  if (json.is(Json::Type::array)) {
    if (json.items().size() == 2 && json.items()[0].is(Json::Type::number))
      return Json::object({{"x", json.items()[0]}, {"y", json.items()[1]}});
    return array_of(json.items(), [&](const Json& item) { return converted(item, key); });
  }
  if (!json.is(Json::Type::object)) return json;
  Json object = Json::object();
  for (std::size_t i = 0; i < json.keys().size(); ++i) {
    const Json& member = json.items()[i];
    const std::string& inner = json.keys()[i];
    object.add(member.is(Json::Type::boolean) ? "b" + capitalised(inner) : inner,
               converted(member, inner));
  }
  if (key == "stacks" && json.find("to") == nullptr) object.add("to", "None");
  return object;
}

std::vector<TraceLine> lines_in(const std::string& text) {
  const Scratch folder;
  write_file(folder.path("log"), text);
  oracle::TraceLines lines{folder.path("log")};
  std::vector<TraceLine> all;
  while (std::optional<TraceLine> line = lines.next()) all.push_back(std::move(*line));
  return all;
}

/// What goes wrong when a shell script is asked `hello`, or else its version.
std::string greeting_of(const std::string& output) {
  const Scratch folder;
  write_file(folder.path("output"), output);
  oracle::Connection connection{
      {"read -r _; cat " + folder.path("output") + "; read -r _", 20, 0.3}};
  try {
    return connection.hello().version;
  } catch (const EngineBroke& broke) {
    return broke.what();
  }
}

TEST(unreal_output, a_line_is_found_behind_each_prefix_and_in_a_json_log) {
  oracle::LineSorter sorter;
  for (const auto& [sort, object] : {std::pair{LineSort::request, R"({"do":"hello"})"},
                                     {LineSort::reply, R"({"message":"a","bOk":true})"}})
    for (const std::string& prefix : prefixes)
      for (const std::string& line :
           {prefix + object, "\xEF\xBB\xBF" + prefix + object + "\r", json_log(prefix + object)}) {
        const oracle::SortedLine sorted = sorter.sort(line);
        EXPECT_EQ(sorted.sort, sort) << line;
        EXPECT_EQ(sorted.text, object) << line;
      }
}

TEST(unreal_output, the_log_is_passed_over) {
  for (const std::string& line : std::vector<std::string>{
           stamp + "LogInit: Display: Engine is initialized.", "LogAudio: {0.0.0.00000000}.{1f}",
           R"(LogConfig: {"name":"ok","to":"do"})", "{", R"(// {"do": "clear"})",
           R"({"level":"info","msg":"loading","state":"half"})", json_log("LogInit: {C0FFEE}"),
           json_log("LogInit: Display: starting"), json_log("LogInit: starting").substr(0, 70)})
    EXPECT_TRUE(lines_in(line + '\n').empty()) << line;
}

TEST(unreal_output, what_may_be_a_request_or_a_reply_is_never_dropped) {
  const std::string logged = json_log(R"(LogFloor: {"ok":true})");
  for (const std::string& line : std::vector<std::string>{
           stamp + R"(LogFloor: {"ok":true,"state":{"fra)", R"(LogFloor: {"do":"st)",
           R"(LogFloor: {"o)", R"(LogFloor: {"state":{"fra)", R"({"ok":true}{"do":"clear"})",
           R"(LogFloor: Display: sent {"ok":true})", R"(Got: {"do":"clear"})", "\t\"bOk\": true,",
           "{'do': 'clear'}", json_log(R"(LogFloor: {"ok":tr)"),
           logged.substr(0, logged.size() - 5)}) {
    const std::vector<TraceLine> lines = lines_in(line + '\n');
    EXPECT_TRUE(lines.size() == 1 && lines[0].sort == TraceLine::Sort::damaged) << line;
  }
}

TEST(unreal_output, lines_are_counted_up_to_the_one_that_is_given) {
  const Scratch folder;
  oracle::TraceLines lines{folder.write(
      "log",
      "LogInit: a\r\n\r\n{'do': 'place', 'name': 'None', 'at': [0, 0]}\n{'ok': true}\nLogExit: b")};
  ASSERT_TRUE(lines.next());
  EXPECT_THAT(lines.where(), testing::EndsWith("log:3"));
  EXPECT_EQ(lines.lines_read(), 2U);
  EXPECT_TRUE(lines.next() && !lines.next());
  EXPECT_EQ(lines.lines_read(), 4U);
}

TEST(unreal_output, a_converted_log_is_judged_as_the_plain_trace_is) {
  const Scratch folder;
  const auto expect_same = [&](std::vector<std::string> run, int status) {
    run.insert(run.end(), {"--trace", folder.path("plain")});
    call(run);
    std::istringstream plain{read_file(folder.path("plain"))};
    std::string log = "\xEF\xBB\xBF";
    std::size_t count = 0;
    for (std::string line; std::getline(plain, line); ++count) {
      line = prefixes[count % prefixes.size()] + one_line(converted(Document{"", line}.root()));
      log += (count % 3 == 1 ? json_log(line) : line) + "\r\n" + json_log("LogNet: idle") + "\r\n";
    }
    write_file(folder.path("log"), log);
    const Call from_plain =
        call({"conform", "--json", "--out", folder.path(), "--trace", folder.path("plain")});
    const Call from_log =
        call({"conform", "--json", "--out", folder.path(), "--trace", folder.path("log")});
    ASSERT_EQ(from_log.status, status) << from_log.err << from_log.out;
    EXPECT_TRUE(*from_log.json().find("frames") == *from_plain.json().find("frames"));
  };
  expect_same({"run", "properties/stored/every-fragment.floor.json"}, 0);
  expect_same({"run", "examples/findings/late-recount.floor.json", "--plant", "reservations-leak"},
              1);
}

TEST(unreal_output, a_request_is_given_in_the_protocols_spelling) {
  const auto expect_read = [](const std::string& written, const std::string& plain,
                              const std::string& state = "{}") {
    const std::string log = one_line(parsed(written)) +
                            "\n{\"ok\": true}\n{\"do\": \"observe\"}\n" +
                            one_line(parsed("{'ok': true, 'state': " + state + "}"));
    EXPECT_EQ(lines_in(log).at(0).text, one_line(parsed(plain.empty() ? written : plain)));
  };
  expect_read("{'do': 'set', 'name': 'EA::B', 'bBots': true, 'prioritySide': 'ESide::None'}",
              "{'do': 'set', 'name': 'EA::B', 'Bots': true, 'prioritySide': null}");
  expect_read("{'do': 'lay', 'path': [{'X': 1.0, 'Y': 2}], 'facing': 'None'}",
              "{'do': 'lay', 'path': [[1, 2]]}");
  expect_read("{'do': 'put', 'in': 'None', 'at': [0, 0]}", "{'do': 'put', 'at': [0, 0]}");
  const std::string place = "{'do': 'place', 'name': 'None', 'at': [0, 0]}";
  expect_read(place, "{'do': 'place', 'at': [0, 0]}");
  expect_read(place, "", "{'machines': {'none': {}}}");
  expect_read("{'do': 'remove', 'name': 'None'}", "");
  expect_read("{'do': 'reset', 'catalogue': {'recipes': {'r': {'takes': {'x': 1, 'y': 2}}}}}", "");
}

TEST(unreal_output, none_is_no_name_unless_the_floor_has_it) {
  const std::string reply = one_line(parsed(
      "{'bOk': true, 'refused': 'ERefusal::None', 'state': {'frame': 2.0, 'machines': {'NAME': "
      "{'run': {'recipe': 'None'}}}, 'bots': {'b': {'cargo': 'None', 'to': 'None'}}, 'networks': "
      "[{'fluid': 'None'}], 'piles': [{'kind': 'ore', 'at': {'x': 1, 'y': 2}, 'bPlaced': "
      "false}]}}"));
  for (const std::string name : {"Some", "None"}) {
    const bool named = name == "None";
    const FloorFile file = parse_floor("", fmt::format(R"({{"script": [], "catalogue": {{
        "kinds": {{"ore": "solid", "{0}": "solid"}},
        "recipes": {{"{0}": {{"process": "p", "takes": {{"ore": 1}}}}}}}}}})",
                                                       name));
    oracle::ReplyReader reader;
    reader.use(file.catalogue);
    const State state = reader.state(std::string{reply}.replace(reply.find("NAME"), 4, name));
    EXPECT_EQ(state.frame, 2);
    EXPECT_EQ(state.machines.at(0).run.has_value(), named);
    EXPECT_EQ(state.bots.at(0).cargo.has_value(), named);
    EXPECT_EQ(state.bots.at(0).to, named ? "None" : "");
    EXPECT_EQ(state.networks.at(0).fluid.has_value(), named);
    EXPECT_TRUE((state.piles.at(0).at == Cell{1, 2}) && !state.piles.at(0).placed);
  }
  EXPECT_THROW(oracle::ReplyReader{}.state(R"({"ok":true,"state":{"bots":{"b":{"at":{"x":1}}}}})"),
               EngineBroke);
}

TEST(unreal_output, hello_says_what_the_engine_lacks) {
  const Abilities abilities = oracle::ReplyReader{}.abilities(
      R"({"bOk":true,"bFrameSeconds":false,"parts":["EPart::Belts"],"without":["Flips","ELack::Put"]})");
  EXPECT_FALSE(abilities.frame_seconds);
  EXPECT_THAT(abilities.parts, testing::ElementsAre("Belts"));
  EXPECT_THAT(abilities.without, testing::ElementsAre("flips", "put"));
  EXPECT_TRUE(oracle::ReplyReader{}.abilities(R"({"ok":true,"without":[]})").without.empty());

  struct Lacking final : Candidate {
    Abilities hello() override { return {.without = {"underpasses"}}; }
    void reset(const Catalogue&, const FloorRules&) override {}
    Reply apply(const Command&) override { return {}; }
    State observe() const override { return {}; }
  } engine;
  EXPECT_THAT(oracle::Server{engine}.answer(R"({"do": "hello"})"),
              HasSubstr(R"("without": ["underpasses"])"));
}

TEST(unreal_output, an_engine_may_answer_through_its_log) {
  const std::string hello = R"({"bOk":true,"version":"7"})";
  EXPECT_EQ(greeting_of("\xEF\xBB\xBF" + hello + "\r\n"), "7");
  EXPECT_EQ(greeting_of(json_log("LogInit: up") + "\nLogFloor: {\"do\":\"hello\"}\n" +
                        json_log("LogFloor: Display: " + hello) + "\n"),
            "7");
  const Scratch folder;
  const Call result = call({"conform", "--out", folder.path(),
                            "examples/findings/late-recount.floor.json", "--engine",
                            FLOORPROOF_PROGRAM " serve | sed -u 's/\"ok\"/\"bOk\"/; 1~2s/^/" +
                                stamp + "LogFloor: Display: /'"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
}

TEST(unreal_output, a_reply_that_cannot_be_taken_is_named_without_the_long_wait) {
  EXPECT_THAT(greeting_of("LogFloor: sent {\"ok\":true}\n"),
              testing::AllOf(HasSubstr("in 0.3 s"), HasSubstr("passed over: LogFloor: sent")));
  EXPECT_THAT(greeting_of("{\n\t\"bOk\": true\n}\n"),
              testing::AllOf(HasSubstr("in 0.3 s"), HasSubstr("one line")));
  EXPECT_THAT(greeting_of("LogFloor: {\"ok\":tr\n"), HasSubstr("not valid JSON"));
  EXPECT_THAT(greeting_of("{\"parts\":[\"belts\"]}\n"), HasSubstr(R"(it has no "ok")"));
  EXPECT_THAT(greeting_of(std::string{"\xFF\xFE{\0", 4}), HasSubstr("UTF-16"));
}

}  // namespace
}  // namespace unreal
