// Every reader, on files as Unreal writes them and as people type them; and every writer.
#include <filesystem>

#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/node.hpp"

namespace {

using testing::Not;

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

/// The text must be ASCII.
std::string as_utf16(const std::string& text, bool little_endian) {
  std::string wide = little_endian ? "\xFF\xFE" : "\xFE\xFF";
  for (const char letter : text)
    wide += little_endian ? std::string{letter, '\0'} : std::string{'\0', letter};
  return wide;
}

std::vector<std::string> forms_of(const std::string& text) {
  const std::string windows = replaced(text, "\n", "\r\n");
  return {"\xEF\xBB\xBF" + windows, as_utf16(windows, true), as_utf16(text, false),
          "// a note\n" + replaced(text, "}\n", "} /* another */\n"),
          replaced(replaced(text, "}\n", ",}\n"), "{,}", "{}")};
}

TEST(real_files, each_reader_gives_one_result_for_every_form) {
  const Scratch folder;
  const std::string floor = "examples/findings/cut-on-a-boundary.floor.json";
  const std::string sequel = folder.write("sequel.json", "{'script': []}");
  ASSERT_EQ(
      call({"run", floor, "--trace", folder.path("trace"), "--snapshot", folder.path("snapshot")})
          .status,
      0);
  const std::string file = folder.path("File.Lane.JSON");
  const std::vector<std::pair<std::string, std::vector<std::string>>> readers{
      {floor, {"run", "--json", file}},
      {"examples/findings/pipes-first.schedule.json", {"schedule", "--print", file}},
      {"examples/findings/depot.catalogue.json",
       {"conform", "--engine", "fast", "--cases", "1", "--catalogue", file}},
      {"examples/findings/queue-restarts.lane.json", {"conform", "--engine", "gaps", file}},
      {"examples/orders/two-steps.orders.json", {"orders", file}},
      {folder.path("trace"), {"conform", "--trace", file}},
      {folder.path("snapshot"), {"run", sequel, "--json", "--resume", file}}};
  // A trace's report counts a comment among the lines that it passed over.
  const auto without_line_count = [](const std::string& out) {
    return replaced(out, "passed over 1", "passed over 0");
  };
  for (const auto& [sample, command] : readers) {
    const std::string text = replaced(read_file(sample), "\n}", "}");
    write_file(file, text);
    const Call plain = call(command);
    ASSERT_EQ(plain.status, 0) << sample << plain.err;
    std::vector<std::string> forms = forms_of(replaced(text, "\n  }", "}"));
    // A snapshot's checksum covers its keys.
    if (!sample.ends_with("snapshot"))
      forms.push_back(replaced(replaced(replaced(text, "\"do\"", "\"Do\""), "_cm\"", "Cm\""),
                               "\"after\"", "\"AFTER\""));
    for (const std::string& form : forms) {
      write_file(file, form);
      const Call result = call(command);
      EXPECT_EQ(without_line_count(result.out), without_line_count(plain.out))
          << sample << ": " << result.err;
    }
  }
}

TEST(real_files, a_float_that_was_printed_as_a_double_is_read_as_it_was_meant) {
  const auto millionths = [](const std::string& number) {
    return Document{"", number}.root().millionths();
  };
  EXPECT_EQ(millionths("1234.5999755859375"), 1'234'600'000);
  EXPECT_EQ(millionths("59.999996185302734"), 60'000'000);
  EXPECT_EQ(millionths("-20.000001907348633"), -20'000'000);
  const auto whole = [](const std::string& number) {
    return Node{Document{"", number}}.whole(-99, 99);
  };
  EXPECT_EQ(whole("59.999996") + whole("-20.000002"), 40);
  EXPECT_THAT(error_of([&] { whole("59.9999"); }), HasSubstr("expected a whole number"));
  // These are no float's noise.
  EXPECT_EQ(millionths("59.999996"), 59'999'996);
  EXPECT_EQ(millionths("123456.015625"), 123'456'015'625);
  EXPECT_EQ(millionths("1234.5999751"), 1'234'599'975);
}

TEST(real_files, a_name_may_change_case_unless_that_could_mean_two) {
  expect_met(R"({'catalogue': {'kinds': {'ore': 'solid'}, 'processes': {'eating': 2},
    'recipes': {'eat': {'process': 'Eating', 'takes': {'Ore': 1}}}, 'types': {'mouth': {'processes': {'eating': 1}}}},
    'script': [{'do': 'place', 'type': 'Mouth', 'name': 'Big', 'at': [0, 0], 'recipes': ['Eat']},
               {'do': 'put', 'kind': 'ORE', 'in': 'Big'}, {'do': 'step', 'seconds': 0.6},
               {'do': 'expect', 'path': '/machines/Big/consumed', 'equals': {'Ore': 1}},
               {'do': 'expect', 'path': '/machines/Big/status', 'equals': 'Starved'},
               {'do': 'lay', 'carrier': 'belt', 'path': [[0, 1]]}, {'do': 'put', 'kind': 'ore', 'at': [0, 1]},
               {'do': 'expect', 'path': '/stacks', 'equals': [{'Kind': 'Ore', 'On': 'Belt', 'At': [0, 1], 'Level': 0, 'offsetCm': 50}]}]})");
  const auto error_in = [](const std::string& kinds, const std::string& takes) {
    return error_of([&] {
      parse_floor(
          "", double_quoted("{'script': [], 'catalogue': {'kinds': {" + kinds +
                            "}, 'recipes': {'r': {'process': 'p', 'takes': {" + takes + "}}}}}"));
    });
  };
  const std::string twins = "'ore': 'solid', 'Ore': 'fluid'";
  EXPECT_EQ(error_in(twins, "'ore': 1, 'Ore': 0.5"), "");
  EXPECT_THAT(error_in(twins, "'ORE': 1"), HasSubstr("unknown kind \"ORE\""));
  EXPECT_THAT(error_in("'ore': 'solid'", "'ore': 1, 'Ore': 1"), HasSubstr("\"ore\" is repeated"));
}

TEST(real_files, a_packaged_games_trace_may_have_its_names_in_another_case) {
  const Scratch folder;
  const auto status_with = [&](const std::string& machine, const std::string& count) {
    return call({"conform", "--out", folder.path(), "--trace",
                 folder.write(
                     "trace",
                     "{'do': 'hello'}\n{'ok': true, 'version': '1', 'fields': ['machines/held']}\n"
                     "{'do': 'reset', 'catalogue': {'kinds': {'Ore': 'solid'}}}\n{'ok': true}\n"
                     "{'do': 'place', 'type': 'Sink', 'name': 'Out', 'at': [0, 0]}\n{'ok': true}\n"
                     "{'do': 'put', 'kind': 'Ore', 'in': 'Out'}\n{'ok': true}\n{'do': 'observe'}\n"
                     "{'ok': true, 'state': {'machines': {'" +
                         machine + "': {'held': {'ore': " + count + "}}}}}")})
        .status;
  };
  EXPECT_EQ(status_with("out", "1"), 0);
  EXPECT_EQ(status_with("out", "2"), 1);
  EXPECT_EQ(status_with("other", "1"), 1);
}

TEST(real_files, an_expect_is_never_met_through_a_name_that_is_wrong) {
  const auto error_for = [](const std::string& expect) {
    return error_of([&] {
      expect_met(
          "{'catalogue': {'kinds': {'plate': 'solid'}}, 'script': [{'do': 'place', 'type': 'sink', "
          "'name': 'out', 'at': [0, 0]}, {'do': 'expect', " +
          expect + "}]}");
    });
  };
  EXPECT_EQ(error_for("'path': '/machines/out/held', 'equals': {'plate': 0}"), "");
  EXPECT_THAT(error_for("'path': '/machines/out/held', 'equals': {'plat': 0}"),
              HasSubstr("unknown kind"));
  EXPECT_THAT(error_for("'path': '/totals/plate', 'equals': {'hled': 0}"),
              HasSubstr("did you mean"));
  EXPECT_THAT(error_for("'path': '/bots', 'equals': {'ghost': 0}"), HasSubstr("unknown bot"));
  EXPECT_THAT(error_for("'path': '/machines/OUT/held/plate', 'equals': 0"),
              HasSubstr("unknown machine"));
}

TEST(real_files, a_slip_of_the_hand_or_a_file_of_another_sort_gets_a_hint) {
  const auto error_in = [](const std::string& text) {
    return error_of([&] { parse_floor("f", text); });
  };
  EXPECT_THAT(error_in("{script: []}"), HasSubstr("straight double quotes"));
  EXPECT_THAT(error_in("{\n# a note\n}"), HasSubstr("a comment starts with //"));
  EXPECT_THAT(error_in(read_file("examples/circuits.catalogue.json")),
              HasSubstr("like a catalogue"));
  EXPECT_THAT(error_in(read_file("examples/orders/one-slot.orders.json")),
              HasSubstr("like an order book"));
  const Scratch folder;
  EXPECT_THAT(
      call({"verify", "--skip", "theorems",
            folder.write("f.json", "{'catalogue': {'processes': {'paint': 2}}, 'script': []}")})
          .out,
      HasSubstr("processes with no recipe: \"paint\""));
}

TEST(written_files, never_replace_an_input_and_never_leave_an_old_report) {
  const Scratch folder;
  const std::string floor =
      folder.write("f.json", "{'script': [{'do': 'place', 'type': 'sink', 'at': [0, 0]}]}");
  for (const std::string flag : {"--html", "--trace", "--snapshot"})
    EXPECT_THAT(call({"run", floor, flag, folder.path("./f.json")}).err, HasSubstr("is an input"));
  EXPECT_EQ(call({"verify", floor, "--junit", floor}).status, 2);
  const std::string report = folder.path("report.xml");
  EXPECT_EQ(call({"verify", floor, "--skip", "theorems", "--junit", report}).status, 0);
  EXPECT_EQ(call({"verify", folder.write("bad.json", "{'scrpit': []}"), "--junit", report}).status,
            2);
  EXPECT_THAT(read_file(report), testing::AllOf(HasSubstr("errors=\"1\""), HasSubstr("scrpit")));
}

TEST(real_files, utf_16_with_no_mark_gets_a_message_that_says_so) {
  const Scratch folder;
  const std::string file = folder.path("f");
  write_file(file, as_utf16(R"({"script": []})", true).substr(2));
  EXPECT_THAT(call({"run", file}).err, HasSubstr("byte order mark"));
  EXPECT_THAT(call({"conform", "--trace", file}).err, HasSubstr("byte order mark"));
}

TEST(real_files, a_catalogue_may_have_a_schema_and_a_windows_path) {
  const Scratch folder;
  folder.write("data/c.json", "{'$schema': 'x', 'kinds': {'ore': 'solid'}}");
  EXPECT_EQ(read_floor(folder.write("f.json", R"({'catalogue': 'data\\c.json', 'script': []})"))
                .catalogue.kinds.size(),
            1U);
}

TEST(real_files, what_is_beyond_a_limit_is_refused_before_it_is_read_or_built) {
  const Scratch folder;
  std::filesystem::resize_file(folder.write("huge.json", ""), limits::file_bytes + 1);
  EXPECT_THAT(call({"run", folder.path("huge.json")}).err, HasSubstr("the limit of 256 MiB"));
  std::string corners;
  for (int turn = 0; turn < 10'000; ++turn) corners += "[-1e6, 0], [1e6, 0],";
  const std::string floor = folder.write(
      "f.json", "{'script': [{'do': 'lay', 'carrier': 'belt', 'path': [" + corners + "]}]}");
  for (const std::string engine : {"reference", "fast"})
    EXPECT_THAT(call({"run", floor, "--engine", engine}).err, HasSubstr("too-large"));
}

TEST(written_files, are_replaced_whole_or_not_at_all_and_keep_their_permissions) {
  namespace fs = std::filesystem;
  const Scratch folder;
  const std::string path = folder.write("out.json", "old");
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  const std::string refused =
      "{'script': [{'do': 'step', 'frames': 9}, {'do': 'remove', 'name': 'x'}]}";
  EXPECT_EQ(call({"run", folder.write("f.json", refused), "--trace", path}).status, 2);
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 2);
  write_file(path, "new");
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(written_files, graphviz_is_given_a_backslash_twice) {
  const Scratch folder;
  call({"schedule",
        folder.write("t.json", R"({'processors': [{'name': 'a\\N', 'models': 'supply'}]})"),
        "--cases", "0", "--dot", folder.path("t.dot"), "--out", folder.path()});
  EXPECT_THAT(read_file(folder.path("t.dot")), HasSubstr("a&#92;&#92;N"));
}

TEST(written_files, names_stay_text_in_every_output) {
  const Scratch folder;
  const std::string name = R"(</script><x y=\"&\u001b[2J\u009b\u202e\uffff\n\\)";
  const std::string floor = folder.write(
      "\x1b\xE9<x.json",
      replaced(
          "{'about': 'N', 'catalogue': {'kinds': {'N': 'solid'}, 'recipes': {'N': {'process': 'N', "
          "'takes': {'N': 1}}},"
          "'types': {'N': {'processes': {'N': 1}, 'ports': [{'type': 'bot'}]}}}, 'script': ["
          "{'do': 'place', 'type': 'N', 'name': 'N', 'at': [0, 0]}, {'do': 'put', 'kind': 'N', "
          "'in': 'N'},"
          "{'do': 'bot', 'name': 'bN', 'at': [1, 0]}, {'do': 'bot', 'name': 'bot', 'at': [9, 9]},"
          "{'do': 'put', 'kind': 'N', 'at': [2, 0]},"
          "{'do': 'step', 'frames': 40}, {'do': 'remove', 'name': 'N'}, {'do': 'place', 'type': "
          "'N', 'name': 'N', 'at': [0, 0]},"
          "{'do': 'step', 'frames': 3}, {'do': 'expect', 'path': '/bots/bot/to', 'equals': "
          "'xN'}]}",
          "N", name));
  const std::string table =
      folder.write("table.json", replaced("{'processors': [{'name': 'N', 'models': 'supply'}, "
                                          "{'name': 'xN', 'writes': ['buffers', 'N']}]}",
                                          "N", name));
  const std::string book = folder.write(
      "book.json", replaced("{'machines': {'N': {'processes': {'N': 1}}}, 'orders': {'N': "
                            "{'operations': {'N': {'process': 'N', 'seconds': 1}}}}}",
                            "N", name));
  const std::string xml = folder.path("out.xml");
  const std::string html = folder.path("out.html");
  const std::string dot = folder.path("out.dot");
  const std::string mermaid = folder.path("out.mmd");
  const std::string out = folder.path("out");
  const std::vector<std::vector<std::string>> commands{
      {"run", floor, "--html", html},
      {"show", floor},
      {"verify", floor, "--skip", "theorems", "--plant", "removal-forgets-run", "--junit", xml,
       "--html", html, "--out", out},
      {"verify", floor, "--skip", "theorems", "--junit", xml},
      {"shrink", floor, "--plant", "removal-forgets-run", "--junit", xml, "--out", out},
      {"explore", floor, "--junit", xml, "--out", out},
      {"replicate", floor, "--junit", xml},
      {"conform", floor, "--engine", "reference", "--plant", "removal-forgets-run", "--junit", xml,
       "--out", out},
      {"schedule", table, "--cases", "0", "--dot", dot, "--mermaid", mermaid, "--junit", xml,
       "--out", out},
      {"orders", book, "--html", html, "--junit", xml}};
  const auto is_tame =
      Not(testing::AnyOf(HasSubstr("\x1b"), HasSubstr("\xC2\x9B"), HasSubstr("\xE2\x80\xAE"),
                         HasSubstr("\xEF\xBF\xBF"), HasSubstr("\xE9")));
  for (std::vector<std::string> command : commands)
    for (const bool json : {false, true}) {
      if (json) command.emplace_back("--json");
      const Call result = call(command);
      EXPECT_NE(result.status, 2) << command[0] << result.err;
      EXPECT_THAT(result.out + result.err, is_tame) << command[0];
      for (const std::string& path : {xml, html, dot, mermaid}) {
        if (!std::filesystem::exists(path)) continue;
        EXPECT_TRUE(testing::Value(read_file(path), testing::AllOf(is_tame, Not(HasSubstr("<x")))))
            << command[0] << ": " << path;
        std::filesystem::remove(path);
      }
    }
}

}  // namespace
