#include "spec/format/exploration_file.hpp"

#include "spec/data/limits.hpp"
#include "spec/format/line_reader.hpp"

namespace floorproof {

Exploration read_exploration(const Node& node, const CatalogueNames& names,
                             const FloorRules& rules) {
  node.with_keys({"edits", "budget", "always", "eventually", "repeatedly", "skip"});
  Exploration exploration;
  for (const Node& item : node.items_under("edits")) {
    const Line& line = exploration.edits.emplace_back(read_line(item, names, rules));
    const auto* const command = std::get_if<Command>(&line.action);
    if (command == nullptr || std::holds_alternative<Step>(*command) || line.refused)
      item.fail(R"(expected an edit: not a step, a mark or an expect, and with no "refused")");
  }
  if (const auto budget = node.optional("budget"))
    exploration.budget = budget->whole(0, limits::edit_budget);
  for (const Tense tense : every<Tense>())
    for (const Node& item : node.items_under(word(tense))) {
      if (const auto verb = item.optional("do")) verb->one_of({"expect"});
      exploration.conditions.push_back(
          {tense, read_expect(item), item.document().where(item.json().offset())});
    }
  for (const Node& item : node.items_under("skip")) exploration.skip.add(item.keyword<Concern>());
  return exploration;
}

Json to_json(const Exploration& exploration, const Catalogue& catalogue) {
  Json json =
      Json::object({{"edits", array_of(exploration.edits,
                                       [&](const Line& line) { return to_json(line, catalogue); })},
                    {"budget", exploration.budget}});
  for (const Tense tense : every<Tense>()) {
    Json& conditions = json.add(word(tense), Json::array());
    for (const Condition& condition : exploration.conditions)
      if (condition.tense == tense) conditions.push(to_json(Line{condition.expect}, catalogue));
  }
  Json& skip = json.add("skip", Json::array());
  for (const Concern concern : every<Concern>())
    if (exploration.skip.has(concern)) skip.push(word(concern));
  return json;
}

}  // namespace floorproof
