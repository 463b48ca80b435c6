
#include "spec/data/limits.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/line_reader.hpp"

namespace floorproof {

namespace {

Line read_edit(const Node& node, const CatalogueNames& names, const FloorFile& floor) {
  Line line = read_line(node, names, floor.catalogue, floor.rules);
  const auto* const command = std::get_if<Command>(&line.action);
  if (command == nullptr || std::holds_alternative<Step>(*command) || line.refused)
    node.fail(
        R"(expected an edit: not a step, a mark, an expect or an invalid request, and with no "refused")");
  return line;
}

Condition read_condition(const Node& node, TemporalOperator when) {
  if (const auto verb = node.optional("do")) verb->one_of({"expect"});
  return {when, read_expect(node), node.document().where(node.json().offset())};
}

}  // namespace

Exploration read_exploration(const Node& node, const FloorFile& floor, const CatalogueNames& names,
                             Format format) {
  node.with_keys(
      {"edits", "budget", "always", "eventually", "repeatedly", "skip", "pause", "frame_seconds"});
  Exploration exploration;
  Mistakes mistakes;
  const auto read_list = [&](std::string_view key, auto read_item) {
    mistakes.collect([&] {
      const std::optional<Node> list = node.optional(key);
      // Format 1 was written with every list.
      if (list && list->items().empty() && format != Format::one && key != "skip")
        list->fail("this list is empty, so it would check nothing; fill it or leave it out");
      if (list) read_each(list->items(), read_item);
    });
  };
  read_list("edits",
            [&](const Node& item) { exploration.edits.push_back(read_edit(item, names, floor)); });
  for (const TemporalOperator when : every<TemporalOperator>())
    read_list(word(when), [&](const Node& item) {
      exploration.conditions.push_back(read_condition(item, when));
      check_names(exploration.conditions.back().expect, floor.catalogue, item);
    });
  read_list("skip", [&](const Node& item) { exploration.skip.add(item.keyword<Concern>()); });
  read_list("pause", [&](const Node& item) {
    if (std::ranges::count(exploration.pause, item.name()) > 0)
      item.fail(quote(item.text()) + " is listed twice");
    exploration.pause.push_back(item.text());
  });
  read_list("frame_seconds", [&](const Node& item) {
    exploration.frame_lengths.push_back(item.time(Microseconds{1}, seconds(limits::frame_seconds)));
  });
  if (const auto budget = node.optional("budget"))
    mistakes.collect([&] { exploration.budget = budget->whole(0, limits::edit_budget); });
  mistakes.raise();
  return exploration;
}

Json to_json(const Exploration& exploration, const Catalogue& catalogue) {
  Json json = Json::object({{"budget", exploration.budget}});
  const auto add_list = [&](std::string_view key, Json list) {
    if (!list.items().empty()) json.add(key, std::move(list));
  };
  add_list("edits",
           array_of(exploration.edits, [&](const Line& line) { return to_json(line, catalogue); }));
  for (const TemporalOperator when : every<TemporalOperator>()) {
    Json conditions = Json::array();
    for (const Condition& condition : exploration.conditions)
      if (condition.when == when) conditions.push(to_json(Line{condition.expect}, catalogue));
    add_list(word(when), std::move(conditions));
  }
  Json skip = Json::array();
  for (const Concern concern : every<Concern>())
    if (exploration.skip.has(concern)) skip.push(word(concern));
  add_list("skip", std::move(skip));
  add_list("pause", Json::array({exploration.pause.begin(), exploration.pause.end()}));
  add_list("frame_seconds", array_of(exploration.frame_lengths,
                                     [](Microseconds length) { return to_json(length); }));
  return json;
}

}  // namespace floorproof
