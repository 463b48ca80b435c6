#include "spec/format/catalogue_file.hpp"
#include "spec/format/command_fields.hpp"
#include "spec/format/floor_file.hpp"
#include "spec/format/line_reader.hpp"
#include "spec/format/request_line.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof {
namespace {

Json expect_json(const Expect& expect) {
  Json json = Json::object({{"do", "expect"}, {"path", expect.path}});
  if (!expect.minus.empty()) json.add("minus", expect.minus);
  if (expect.since_mark) json.add("since_mark", true);
  if (expect.equals) json.add("equals", *expect.equals);
  if (expect.at_least) json.add("at_least", *expect.at_least);
  if (expect.at_most) json.add("at_most", *expect.at_most);
  if (expect.rule) json.add("rule", name_of(*expect.rule));
  return json;
}

}  // namespace

Json to_json(const Line& line, const Catalogue& catalogue) {
  Json json = Json::object({{"do", "mark"}});
  if (std::optional<Json> request = request_json(line, catalogue))
    json = std::move(*request);
  else if (const auto* const command = std::get_if<Command>(&line.action))
    json = to_json(*command, catalogue);
  else if (const auto* const expect = std::get_if<Expect>(&line.action))
    json = expect_json(*expect);
  if (line.refused) json.add("refused", word(*line.refused));
  return json;
}

Json to_json(const FloorFile& floor) {
  Json json = Json::object({{"format", number(current_format)}});
  if (!floor.about.empty()) json.add("about", floor.about);
  if (floor.rules != FloorRules{}) json.add("rules", to_json(floor.rules));
  json.add("catalogue", to_json(floor.catalogue));
  if (floor.schedule) json.add("schedule", to_json(*floor.schedule));
  if (floor.race)
    json.add("race", Json::array({word(floor.race->first), word_of(floor.race->second)}));
  json.add("script", array_of(floor.script,
                              [&](const Line& line) { return to_json(line, floor.catalogue); }));
  if (floor.explore != Exploration{}) json.add("explore", to_json(floor.explore, floor.catalogue));
  return json;
}

}  // namespace floorproof
