// Floor files as they are written, and the errors that they get.
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

FloorFile parse(const std::string& text) { return parse_floor("f.json", double_quoted(text)); }

std::string script_error(const std::string& line) {
  return error_of(
      [&] { parse("{'catalogue': {'kinds': {'ore': 'solid'}}, 'script': [" + line + "]}"); });
}

std::string catalogue_error(const std::string& entries) {
  return error_of([&] {
    parse("{'script': [], 'catalogue': {'kinds': {'a': 'solid', 'w': 'fluid'}, " + entries + "}}");
  });
}

std::string type_error(const std::string& fields) {
  return catalogue_error("'types': {'t': {" + fields + "}}");
}

std::string type_with_recipes(int count, const std::string& body) {
  std::string recipes;
  for (int i = 0; i < count; ++i)
    recipes += "'r" + std::to_string(i) + "': {'process': 'p', " + body + "},";
  return catalogue_error("'recipes': {" + recipes + "}, 'types': {'t': {'processes': {'p': 1}}}");
}

}  // namespace

TEST(floor_files, an_error_has_the_file_the_place_and_the_near_miss) {
  EXPECT_EQ(
      error_of([] {
        parse("{'script': [ // é\n  {'do': 'place', 'at': [0, 0], /* é */ 'type': 'strage'}]}");
      }),
      R"(f.json:2:41: script[0].type: unknown type "strage"; did you mean "storage"?)");
}

TEST(floor_files, each_slip_is_named) {
  const std::vector<std::pair<std::string, std::string>> slips{
      {"{'do': 'plaec'}", R"(did you mean "place"?)"},
      {"{'do': 'bot', 'name': 'b'}", R"(the key "at" is missing)"},
      {"{'do': 'bot', 'name': 'b', 'at': [0, 0], 'nmae': 1}",
       R"(unknown key "nmae"; did you mean "name"?)"},
      {"{'do': 'bot', 'name': 'b', 'name': 'c'}", R"(the key "name" is repeated)"},
      {"{'do': 'bot', 'name': 'b', 'Name': 'c'}", R"(the key "name" is repeated)"},
      {"{'do': 'bot', 'name': 'b', 'at': [0.5, 0]}", "expected a whole number, found 0.5"},
      {"{'do': 'bot', 'name': 'b', 'at': [1e30, 0]}", "is out of range"},
      {"{'do': 'bot', 'name': 7, 'at': [0, 0]}", "expected text in quotes, found 7"},
      {"{'do': 'step', 'frames': 1, 'seconds': 1}", "give exactly one of"},
      {"{'do': 'step', 'frames': 1, 'order': ['belts', 'belts']}", "is listed twice"},
      {"{'do': 'supply', 'kind': 'or', 'per_minute': 1}", R"(did you mean "ore"?)"},
      {"{'do': 'supply', 'kind': 'ore', 'per_minute': -1}", "it must be from 0 to 1000000"},
      {"{'do': 'expect', 'path': '/frame'}", "an expect needs"},
      {"{'do': 'expect', 'path': '/frame', 'equals': 1, 'since_mark': true}", "needs a {"},
      {"{'do': 'clear'} {'do': 'clear'}", "f.json:1:71: not valid JSON"},
      {",", "not valid JSON"},
      {"/* open", "this comment never ends"},
      {std::string(100, '['), "nested more than 64 deep"},
  };
  for (const auto& [line, message] : slips)
    EXPECT_THAT(script_error(line), HasSubstr(message)) << line;
  EXPECT_THAT(error_of([] { parse("{'format': 3, 'new': 1}"); }),
              HasSubstr("newer than this release"));
  EXPECT_THAT(error_of([] { parse(" "); }), HasSubstr("the file is empty"));
}

TEST(floor_files, read_the_same_as_unreal_writes_them_and_people_type_them) {
  const std::string plain =
      "{'rules': {'ticks_per_second': 60, 'pick_up_seconds': 0.1}, 'script': [{'do': 'bot', "
      "'name': 'é', 'at': [4, 0]}]}";
  EXPECT_EQ(parse("\xEF\xBB\xBF{\r\n\t'Rules': {'ticksPerSecond': 6e+01, 'pickUpSeconds': "
                  "0.10000000149011612,},\r\n"
                  "'script': [{'do': 'Bot', 'name': 'é', 'at': [4.0, 0],}, /* , */ ],} // end"),
            parse(plain));
  std::string wide;
  for (const char letter : plain)
    if (letter != '\xA9') wide += {letter == '\xC3' ? '\xE9' : letter, '\0'};
  EXPECT_EQ(parse("\xFF\xFE" + wide), parse(plain));
  EXPECT_THAT(error_of([&] { parse(wide); }), HasSubstr("UTF-16 needs a byte order mark"));
}

TEST(floor_files, read_back_what_was_written) {
  for (const char* example :
       {"examples/circuit-works.floor.json", "examples/battery-plant.floor.json"}) {
    const FloorFile floor = read_floor(example, Profile::as_written);
    EXPECT_EQ(parse_floor("copy", pretty(to_json(floor))), floor);
  }
}

TEST(floor_files, a_profile_sets_every_choice_that_the_file_does_not) {
  const std::string text =
      double_quoted("{'rules': {'profile': 'simulator', 'dirty_tag': 'next_frame'}, 'script': []}");
  EXPECT_EQ(parse_floor("f", text).rules.choices,
            (Choices{.reservations = Reservations::release, .rail_order = RailOrder::whole_floor}));
  EXPECT_EQ(parse_floor("f", text, Profile::as_written).rules.choices,
            choices_of(Profile::as_written));
}

TEST(floor_files, a_catalogue_file_is_found_beside_the_floor_and_blamed_for_its_own_errors) {
  const Scratch folder;
  folder.write("sub/c.json", "{'kinds': {'ore': 'gas'}}");
  EXPECT_THAT(error_of([&] {
                read_floor(folder.write("sub/f.json", "{'catalogue': 'c.json', 'script': []}"));
              }),
              HasSubstr("sub/c.json:1:12: kinds.ore: unknown value \"gas\"; known: solid, fluid"));
}

TEST(catalogue_caps, are_16_recipes_32_rows_and_16_named_kinds) {
  EXPECT_EQ(type_with_recipes(16, "'takes': {'a': 1}, 'makes': {'w': 1}"), "");
  EXPECT_THAT(type_with_recipes(17, "'takes': {'a': 1}"), HasSubstr("17 recipes; the cap is 16"));
  EXPECT_THAT(type_with_recipes(11, "'takes': {'a': 1, 'w': 1}, 'makes': {'a': 2}"),
              HasSubstr("33 buffer rows; the cap is 32"));

  std::string kinds;
  std::string names;
  for (char name = 'a'; name <= 'q'; ++name) {
    kinds += std::string{'\'', name} + "': 'solid',";
    names += std::string{'\'', name} + "',";
  }
  const Scratch folder;
  const Call run = call(
      {"run",
       folder.write("f.json",
                    "{'catalogue': {'kinds': {" + kinds +
                        "}}, 'script': [{'do': 'place', 'type': 'sink', 'at': [0, 0], 'kinds': [" +
                        names + "]}]}")});
  EXPECT_THAT(run.err, HasSubstr("17 kinds; the cap is 16"));
}

TEST(catalogue_wildcard, keeps_to_processes_and_types_of_its_own) {
  EXPECT_THAT(
      catalogue_error("'processes': {'p': 1}, 'types': {'t': {'processes': {'store': 1, 'p': 1}}}"),
      HasSubstr(R"(it lists the wildcard process "store" beside "p")"));
  EXPECT_THAT(catalogue_error("'recipes': {'r': {'process': 'store', 'takes': {'a': 1}}}"),
              HasSubstr("must be the only recipe"));
  EXPECT_THAT(catalogue_error("'recipes': {'r': {'process': 'p', 'takes': {'*': 1, 'a': 1}}}"),
              HasSubstr("only {\"*\": 1}"));
  EXPECT_EQ(catalogue_error(
                "'recipes': {'r-store': {'process': 'store', 'takes': {'*': 1}, 'seconds': 0.25}}"),
            "");
}

TEST(catalogue_ports, must_be_on_an_outer_edge_and_carry_its_kinds) {
  const std::string in = "{'type': 'belt', 'flow': 'in', ";
  EXPECT_THAT(type_error("'size': [2, 1], 'ports': [" + in + "'side': 'east'}]"),
              HasSubstr("types.t.ports[0]: type \"t\": the east side of cell [0, 0] is inside"));
  EXPECT_THAT(type_error("'ports': [{'type': 'bot', 'cell': [1, 0]}]"),
              HasSubstr("outside its 1 by 1 footprint"));
  EXPECT_THAT(type_error("'ports': [" + in + "'side': 'west'}, " + in + "'side': 'west'}]"),
              HasSubstr("already has a port"));
  EXPECT_THAT(type_error("'ports': [" + in + "'side': 'west', 'kinds': ['w']}]"),
              HasSubstr("cannot carry \"w\""));
  EXPECT_THAT(
      type_error("'processes': {'store': 1}, 'ports': [" + in + "'side': 'west', 'kinds': ['a']}]"),
      HasSubstr("gives no kind a port"));
}
