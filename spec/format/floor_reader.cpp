#include <ranges>

#include "spec/format/catalogue_file.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/line_reader.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof {

namespace {

/// A part with a mistake is left at its default, so that the rest can still be read.
FloorFile gather_setting(const Node& root, std::optional<Profile> profile, Reach reach,
                         Format format, Mistakes& mistakes) {
  FloorFile floor{.rules = {.choices = choices_of(profile.value_or(Profile::repaired))}};
  if (const auto rules = root.optional("rules"))
    mistakes.collect([&] { floor.rules = read_rules(*rules, profile); });
  const bool has_names = mistakes.collect([&] {
    const auto catalogue = root.optional("catalogue");
    if (catalogue && catalogue->json().is(Json::Type::string) && reach == Reach::this_text)
      catalogue->fail("the catalogue must be written out here");
    floor.catalogue =
        catalogue ? read_catalogue(*catalogue, format, mistakes) : built_in_catalogue();
  });
  if (const auto schedule = root.optional("schedule"))
    mistakes.collect([&] { floor.schedule = read_schedule(*schedule); });
  if (!has_names) mistakes.raise();
  return floor;
}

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
  format_of(root);
  root.with_keys({"$schema", "format", "about", "rules", "catalogue", "schedule", "script",
                  "explore", "race"});
}

RacingPair read_race(const Node& node) {
  const std::vector<Node> pair = node.items();
  if (pair.size() != 2 || same_word(pair[0].name(), pair[1].name()))
    node.fail("expected two processors");
  const auto first = pair[0].keyword<ProcessorId>();
  if (const auto sync = find_word(pair[1].name(), all_words<OutsideId>()))
    return {first, id_at<OutsideId>(*sync)};
  const auto second = pair[1].keyword<ProcessorId>();
  return {std::min(first, second), std::max(first, second)};
}

}  // namespace

FloorFile read_setting(const Node& root, std::optional<Profile> profile, Reach reach,
                       std::optional<Format> unstated) {
  Mistakes mistakes;
  FloorFile floor = gather_setting(root, profile, reach,
                                   format_of(root, unstated.value_or(current_format)), mistakes);
  mistakes.raise();
  return floor;
}

FloorFile parse_floor(const std::string& file_name, std::string bytes,
                      std::optional<Profile> profile, Reach reach) {
  const Document document{file_name, std::move(bytes), Document::Extent::file, "script"};
  const Node root{document};
  check_keys(root);
  Mistakes mistakes;
  FloorFile floor = gather_setting(root, profile, reach, format_of(root), mistakes);
  mistakes.collect([&] { floor = read_script(root, std::move(floor)); });
  mistakes.raise();
  return floor;
}

FloorFile read_script(const Node& root, FloorFile floor) {
  check_keys(root);
  if (const auto about = root.optional("about")) floor.about = about->text();

  const CatalogueNames names{floor.catalogue};
  bool marked = false;
  const auto add_line = [&](const Node& node) {
    const Line& line =
        floor.script.emplace_back(read_line(node, names, floor.catalogue, floor.rules));
    marked = marked || std::holds_alternative<Mark>(line.action);
    const auto* expect = std::get_if<Expect>(&line.action);
    if (expect != nullptr) check_names(*expect, floor.catalogue, node);
    if (expect != nullptr && expect->since_mark && !marked)
      node.fail(R"("since_mark" needs a {"do": "mark"} before it)");
  };
  read_all(
      [&] {
        const Node script = root.required("script");
        floor.script.reserve(script.size());
        read_each(std::views::iota(std::size_t{0}, script.size()),
                  [&](std::size_t index) { add_line(script.item(index)); });
      },
      [&] {
        if (const auto explore = root.optional("explore"))
          floor.explore = read_exploration(*explore, floor, names, format_of(root));
      },
      [&] {
        if (const auto race = root.optional("race")) floor.race = read_race(*race);
      });
  return floor;
}

Precedence precedence_of(const FloorFile& floor) {
  return floor.schedule ? Precedence{*floor.schedule} : built_in_precedence();
}

FloorFile read_floor(const std::string& path, std::optional<Profile> profile) {
  return parse_floor(path, read_file(path), profile);
}

}  // namespace floorproof
