#include "tools/viewer/page.hpp"

#include "reference/state/packing.hpp"
#include "spec/format/node.hpp"
#include "spec/rules/rulebook.hpp"
#include "tools/snapshot/encoding.hpp"

namespace floorproof::tools {

/// page/page.html, with its style and scripts in it.
std::string_view embedded_page();

namespace {

constexpr std::string_view recording_mark = "@recording@";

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
       {"fails", page.fails},
       {"marked", page.marked ? to_json(*page.marked) : Json{}},
       {"leftOut", Json::array({page.left_out.begin(), page.left_out.end()})},
       {"labels", array_of(page.sides, [](const PageSide& side) { return side.label; })},
       {"stages", stages},
       {"kinds", array_of(catalogue.kinds, kind_json)},
       {"rules", array_of(all_rules(), rule_json)}});
}

}  // namespace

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
