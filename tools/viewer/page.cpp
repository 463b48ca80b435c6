#include "tools/viewer/page.hpp"

#include "reference/state/packing.hpp"
#include "spec/format/expectation.hpp"
#include "spec/format/node.hpp"
#include "spec/rules/rulebook.hpp"
#include "tools/snapshot/encoding.hpp"

namespace floorproof::tools {

/// page/page.html, with its style and scripts in it.
std::string_view embedded_page();

namespace {

constexpr std::string_view recording_mark = "@recording@";

Json pairs_json(const std::vector<std::pair<std::string, std::string>>& pairs) {
  return array_of(pairs, [](const auto& pair) { return Json::array({pair.first, pair.second}); });
}

Json failure_json(const PageFailure& failure) {
  return Json::object({{"sentence", failure.sentence},
                       {"subject", to_json(failure.subject)},
                       {"rule", failure.rule},
                       {"facts", pairs_json(failure.facts)},
                       {"stage", failure.stage},
                       {"repeats", failure.repeating_frames}});
}

Json heading_of(const Page& page, const Catalogue& catalogue, const FloorRules& rules) {
  Json stages = Json::array();
  for (const ProcessorId processor : every<ProcessorId>()) stages.push(word(processor));
  for (const std::string_view stage : other_stages) stages.push(stage);
  const auto kind_json = [](const Kind& kind) {
    return Json::object({{"name", kind.name}, {"form", word(kind.form)}});
  };
  const auto rule_json = [](RuleId id) {
    const Rule& rule = rule_of(id);
    return Json::object({{"id", name_of(id)},
                         {"text", rule.text},
                         {"basis", word(rule.basis)},
                         {"section", rule.section}});
  };
  return Json::object(
      {{"title", page.title},
       {"note", page.note},
       {"firstFrame", page.first_frame},
       {"ticks", rules.ticks_per_second},
       {"radius", Json::decimal(rules.stack_radius.value)},
       {"scriptFrames", Json::array({page.script_frames[0], page.script_frames[1]})},
       {"failure", page.failure ? failure_json(*page.failure) : Json{}},
       {"hasTolerance", page.has_tolerance},
       {"uses", pairs_json(page.uses)},
       {"leftOut", Json::array({page.left_out.begin(), page.left_out.end()})},
       {"labels", array_of(page.sides, [](const PageSide& side) { return side.label; })},
       {"stages", stages},
       {"kinds", array_of(catalogue.kinds, kind_json)},
       {"rules", array_of(all_rules(), rule_json)}});
}

}  // namespace

Json to_json(const Subject& subject) {
  return std::visit(Overloaded{[](std::monostate) {
                                 return Json::object({{"is", "floor"}});
                               },
                               [](const MachineName& its) {
                                 return Json::object({{"is", "machine"}, {"name", its.name}});
                               },
                               [](const BotName& its) {
                                 return Json::object({{"is", "bot"}, {"name", its.name}});
                               },
                               [](Place place) {
                                 return Json::object({{"is", "tile"},
                                                      {"at", floorproof::to_json(place.cell)},
                                                      {"level", static_cast<int>(place.level)}});
                               }},
                    subject);
}

Subject subject_at(const std::string& path, const State& state) {
  const std::vector<std::string> keys = split_pointer(path.starts_with('/') ? path : "");
  if (keys.size() < 2) return {};
  const std::size_t nth = std::strtoull(keys[1].c_str(), nullptr, 10);
  if (same_word(keys[0], "machines")) return MachineName{keys[1]};
  if (same_word(keys[0], "bots")) return BotName{keys[1]};
  if (same_word(keys[0], "stacks") && nth < state.stacks.size()) return state.stacks[nth].at;
  if (same_word(keys[0], "piles") && nth < state.piles.size()) return Place{state.piles[nth].at};
  return {};
}

/// All that comes from a floor file is inside the Base64, so none of it can be taken for markup.
void write_page(const std::string& path, const Page& page, const Catalogue& catalogue,
                const FloorRules& rules) {
  std::string recording;
  const auto add_part = [&](const std::string& part) {
    reference::pack_number(part.size(), recording);
    recording += part;
  };
  add_part(one_line(heading_of(page, catalogue, rules)));
  for (const PageSide& side : page.sides) {
    add_part(side.looks);
    add_part(side.steps);
  }
  std::string html{embedded_page()};
  html.replace(html.find(recording_mark), recording_mark.size(), deflated_text(recording));
  write_file(path, html);
}

}  // namespace floorproof::tools
