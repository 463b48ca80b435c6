#include "spec/format/catalogue_file.hpp"
#include "spec/format/exploration_file.hpp"
#include "spec/format/line_reader.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof {

FloorFile read_setting(const Node& root, std::optional<Profile> profile, Reach reach) {
  FloorFile floor;
  const auto rules = root.optional("rules");
  floor.rules = rules ? read_rules(*rules, profile)
                      : FloorRules{.choices = choices_of(profile.value_or(Profile::repaired))};
  const auto catalogue = root.optional("catalogue");
  if (catalogue && catalogue->json().is(Json::Type::string) && reach == Reach::this_text)
    catalogue->fail("the catalogue must be written out here");
  floor.catalogue = catalogue ? read_catalogue(*catalogue) : built_in_catalogue();
  if (const auto schedule = root.optional("schedule")) floor.schedule = read_schedule(*schedule);
  return floor;
}

namespace {

/// A file of another sort is told by a key that no floor has.
void refuse_other_sorts(const Node& root) {
  constexpr std::string_view catalogue = R"(a catalogue; name it under a floor's "catalogue")";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> sorts{
      {{"kinds", catalogue},
       {"types", catalogue},
       {"processors", "a dependency table; the schedule command reads it"},
       {"orders", "an order book; the orders command reads it"},
       {"fragments", "a snapshot; run --resume reads it"}}};
  for (const auto& [key, sort] : sorts)
    if (!root.optional("script") && root.optional(key))
      root.fail(R"(this has no "script", so it is no floor. It looks like )" + std::string{sort});
}

void check_keys(const Node& root) {
  refuse_other_sorts(root);
  check_format(root);
  root.with_keys(
      {"$schema", "format", "about", "rules", "catalogue", "schedule", "script", "explore"});
}

}  // namespace

FloorFile parse_floor(const std::string& file_name, std::string bytes,
                      std::optional<Profile> profile, Reach reach) {
  const Document document{file_name, std::move(bytes)};
  const Node root{document};
  check_keys(root);
  return read_script(root, read_setting(root, profile, reach));
}

FloorFile read_script(const Node& root, FloorFile floor) {
  check_keys(root);
  if (const auto about = root.optional("about")) floor.about = about->text();

  const CatalogueNames names{floor.catalogue};
  bool marked = false;
  for (const Node& node : root.required("script").items()) {
    const Line& line = floor.script.emplace_back(read_line(node, names, floor.rules));
    marked = marked || std::holds_alternative<Mark>(line.action);
    const auto* expect = std::get_if<Expect>(&line.action);
    if (expect != nullptr && expect->since_mark && !marked)
      node.fail(R"("since_mark" needs a {"do": "mark"} before it)");
  }
  if (const auto explore = root.optional("explore"))
    floor.explore = read_exploration(*explore, names, floor.rules);
  return floor;
}

Precedence precedence_of(const FloorFile& floor) {
  return floor.schedule ? Precedence{*floor.schedule} : built_in_precedence();
}

FloorFile read_floor(const std::string& path, std::optional<Profile> profile) {
  return parse_floor(path, read_file(path), profile);
}

}  // namespace floorproof
