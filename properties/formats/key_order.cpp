// The order of an object's keys never counts, except in a file of format 1.
#include <fmt/format.h>

#include <filesystem>

#include "fuzz/generators/floors.hpp"
#include "oracle/protocol/requests.hpp"
#include "oracle/protocol/server.hpp"
#include "orders/book/book_file.hpp"
#include "orders/checking/campaign.hpp"
#include "properties/support/program.hpp"
#include "properties/support/testing.hpp"
#include "spec/format/files.hpp"

namespace {

Json with_keys_reversed(const Json& json) {
  if (json.is(Json::Type::array)) return array_of(json.items(), with_keys_reversed);
  if (!json.is(Json::Type::object)) return json;
  Json reversed = Json::object();
  for (std::size_t i = json.keys().size(); i-- > 0;)
    reversed.add(json.keys()[i], with_keys_reversed(json.items()[i]));
  return reversed;
}

std::string reversed_text(const std::string& text) {
  return one_line(with_keys_reversed(Document{"", text}.root()));
}

std::vector<std::string> own_recipes(const Catalogue& catalogue) {
  std::vector<std::string> names;
  for (const Recipe& recipe : catalogue.recipes)
    if (!recipe.name.starts_with("r-")) names.push_back(recipe.name);
  return names;
}

constexpr std::string_view three_recipes =
    "'recipes': {'r10': {'process': 'p'}, 'Plate': {'process': 'p'}, 'r9': {'process': 'p'}}";

std::vector<std::string> recipes_in(const std::string& head, const std::string& lists = "") {
  return own_recipes(
      parse_floor("", double_quoted(fmt::format("{{{} 'script': [], 'catalogue': {{{} {}}}}}", head,
                                                lists, three_recipes)))
          .catalogue);
}

TEST(key_order, a_list_states_it_and_the_rest_go_by_name) {
  using testing::ElementsAre;
  EXPECT_THAT(recipes_in(""), ElementsAre("Plate", "r9", "r10"));
  EXPECT_THAT(recipes_in("", "'in_order': {'recipes': ['r10']},"),
              ElementsAre("r10", "Plate", "r9"));
  EXPECT_THAT(error_of([] { recipes_in("", "'in_order': {'recipes': ['plat']},"); }),
              HasSubstr(R"(did you mean "Plate")"));
  EXPECT_THAT(error_of([] { recipes_in("", "'in_order': {'recipe': []},"); }),
              HasSubstr(R"(did you mean "recipes")"));
}

TEST(key_order, format_1_keeps_its_written_order_in_floors_catalogues_books_and_traces) {
  const auto as_written = testing::ElementsAre("r10", "Plate", "r9");
  EXPECT_THAT(recipes_in("'format': 1,"), as_written);
  EXPECT_THAT(recipes_in("", "'format': 1,"), as_written);

  const Scratch folder;
  folder.write("c.json", fmt::format("{{{}}}", three_recipes));
  EXPECT_THAT(
      own_recipes(
          read_floor(folder.write("f.json", "{'format': 1, 'script': [], 'catalogue': 'c.json'}"))
              .catalogue),
      as_written);

  const auto reset = [](const std::string& text) {
    const Document document{"", double_quoted(text)};
    return own_recipes(oracle::read_reset(Node{document}, Reach::this_text, {}).catalogue);
  };
  EXPECT_THAT(
      reset(fmt::format("{{'do': 'reset', 'format': 1, 'catalogue': {{{}}}}}", three_recipes)),
      as_written);
  EXPECT_THAT(reset("{'do': 'reset', 'catalogue': {'recipes': {'r-supply': {'process': 'supply', "
                    "'makes': {'*': 1}}, 'b': {'process': 'p'}, 'a': {'process': 'p'}}}}"),
              testing::ElementsAre("b", "a"));

  const orders::Book book = orders::read_book(folder.write(
      "b.json",
      "{'format': 1, 'orders': {}, 'machines': {'z': {'processes': {}}, 'a': {'processes': {}}}}"));
  EXPECT_EQ(book.machines.front().name, "z");
}

RC_GTEST_PROP(key_order, a_written_floor_and_its_reset_read_the_same_in_any_order, ()) {
  const FloorFile floor = *fuzz::floors({.required = {fuzz::Feature::recipes}});
  RC_ASSERT(parse_floor("", one_line(with_keys_reversed(to_json(floor)))) == floor);
  const Document reset{
      "", one_line(with_keys_reversed(oracle::reset_request(floor.catalogue, floor.rules)))};
  RC_ASSERT(oracle::read_reset(Node{reset}, Reach::this_text, {}).catalogue == floor.catalogue);
}

TEST(key_order, a_written_book_reads_the_same_in_any_order) {
  for (std::uint64_t index = 0; index < 20; ++index) {
    orders::Book book = orders::generate_book(1, index, {});
    book.machines.front().name = "zeta";
    book.orders.front().name = "zeta";
    book.operations.front().name = "zeta";
    const orders::Book read = orders::parse_book("b.json", reversed_text(pretty(to_json(book))));
    EXPECT_EQ(read.machines.front().name, "zeta");
    EXPECT_EQ(read.operations.front().name, "zeta");
    EXPECT_TRUE(to_json(read) == to_json(orders::parse_book("b.json", pretty(to_json(book)))));
  }
}

TEST(key_order, no_example_depends_on_it) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{"examples"}) {
    const std::string path = entry.path().string();
    if (path.ends_with(".floor.json")) {
      EXPECT_TRUE(parse_floor(path, reversed_text(read_file(path))) == read_floor(path)) << path;
      ++files;
    } else if (path.ends_with(".orders.json")) {
      EXPECT_EQ(one_line(to_json(orders::parse_book(path, reversed_text(read_file(path))))),
                one_line(to_json(orders::read_book(path))));
    }
  }
  EXPECT_GT(files, 25);
}

}  // namespace
