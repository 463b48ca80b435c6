#include "spec/format/catalogue_file.hpp"
#include "spec/format/exploration_file.hpp"
#include "spec/format/floor_file.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/format/schedule_file.hpp"

namespace floorproof {
namespace {

class LineWriter {
 public:
  explicit LineWriter(const Catalogue& catalogue) : catalogue_{catalogue} {}

  Json operator()(const Command& command) const { return std::visit(*this, command); }

  Json operator()(const PlaceMachine& place) const {
    Json json = Json::object({{"do", "place"}, {"type", catalogue_.types[place.type].name}});
    if (!place.name.empty()) json.add("name", place.name);
    json.add("at", to_json(place.at));
    if (place.facing != Side::east) json.add("facing", word(place.facing));
    return with_settings(std::move(json), place.settings);
  }

  Json operator()(const Lay& lay) const {
    Json json =
        Json::object({{"do", "lay"}, {"carrier", word(lay.carrier)}, {"path", cells(lay.path)}});
    if (lay.facing) json.add("facing", word(*lay.facing));
    if (!lay.under.empty()) json.add("under", cells(lay.under));
    return json;
  }

  Json operator()(const AddBot& bot) const {
    return Json::object({{"do", "bot"}, {"name", bot.name}, {"at", to_json(bot.at)}});
  }

  Json operator()(const RemoveNamed& remove) const {
    return Json::object({{"do", "remove"}, {"name", remove.name}});
  }

  Json operator()(const RemoveAt& remove) const { return with_place(verb("remove"), remove.at); }
  Json operator()(const Flip& flip) const { return with_place(verb("flip"), flip.at); }

  Json operator()(const SetMachine& set) const {
    return with_settings(Json::object({{"do", "set"}, {"name", set.name}}), set.settings);
  }

  Json operator()(const SetSupply& supply) const {
    return Json::object({{"do", "supply"},
                         {"kind", catalogue_.kinds[supply.kind].name},
                         {"per_minute", to_json(supply.per_minute)}});
  }

  Json operator()(const PutIn& put) const {
    Json json = put_of(put.lot);
    json.add("in", put.name);
    return json;
  }

  Json operator()(const PutAt& put) const {
    Json json = with_place(put_of(put.lot), put.at);
    if (put.offset != PutAt{}.offset) json.add("offset_cm", to_json(put.offset));
    return json;
  }

  Json operator()(const Clear&) const { return verb("clear"); }
  Json operator()(const Reload&) const { return verb("reload"); }
  Json operator()(const Mark&) const { return verb("mark"); }

  Json operator()(const Step& step) const {
    Json json = verb("step");
    if (step.frame_lengths.empty())
      json.add("frames", step.frames);
    else
      json.add("frame_seconds",
               array_of(step.frame_lengths, [](Microseconds length) { return to_json(length); }));
    if (!step.order.empty()) json.add("order", array_of(step.order, word<ProcessorId>));
    return json;
  }

  Json operator()(const Expect& expect) const {
    Json json = Json::object({{"do", "expect"}, {"path", expect.path}});
    if (expect.since_mark) json.add("since_mark", true);
    if (expect.equals) json.add("equals", *expect.equals);
    if (expect.at_least) json.add("at_least", *expect.at_least);
    if (expect.at_most) json.add("at_most", *expect.at_most);
    if (expect.rule) json.add("rule", name_of(*expect.rule));
    return json;
  }

 private:
  static Json verb(std::string_view word) { return Json::object({{"do", word}}); }

  static Json cells(const std::vector<Cell>& list) {
    return array_of(list, [](Cell cell) { return to_json(cell); });
  }

  static Json with_place(Json json, Place place) {
    json.add("at", to_json(place.cell));
    if (place.level == Level::under) json.add("level", -1);
    return json;
  }

  Json put_of(Lot lot) const {
    Json json = Json::object({{"do", "put"}, {"kind", catalogue_.kinds[lot.kind].name}});
    if (lot.amount != one_unit) json.add("count", to_json(lot.amount));
    return json;
  }

  Json with_settings(Json json, const SettingsChange& change) const {
    if (change.recipes)
      json.add("recipes",
               array_of(*change.recipes, [&](RecipeId id) { return catalogue_.recipes[id].name; }));
    if (change.kinds) {
      const KindSetting& kinds = *change.kinds;
      json.add("kinds", kinds ? to_json(*kinds, catalogue_) : Json{});
    }
    if (change.priority) json.add("priority", static_cast<std::int64_t>(*change.priority));
    if (change.bots) json.add("bots", *change.bots);
    if (change.sweep) json.add("sweep", *change.sweep);
    if (change.priority_side) {
      const std::optional<Side> side = *change.priority_side;
      json.add("priority_side", side ? Json(word(*side)) : Json{});
    }
    return json;
  }

  const Catalogue& catalogue_;
};

}  // namespace

Json to_json(const Line& line, const Catalogue& catalogue) {
  Json json = std::visit(LineWriter{catalogue}, line.action);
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
    json.add("race", Json::array({word(floor.race->first), word(floor.race->second)}));
  json.add("script", array_of(floor.script,
                              [&](const Line& line) { return to_json(line, floor.catalogue); }));
  if (floor.explore != Exploration{}) json.add("explore", to_json(floor.explore, floor.catalogue));
  return json;
}

}  // namespace floorproof
