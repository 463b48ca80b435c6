#include "oracle/judge/fixtures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/checking/verification.hpp"
#include "oracle/judge/recorder.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/files.hpp"
#include "spec/format/line_reader.hpp"
#include "spec/format/rules_file.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::oracle {

const std::vector<Fixture>& fixtures() {
  static const std::vector<Fixture> all = [] {
    const Document document{"the built-in fixtures", std::string{embedded_fixtures()}};
    const Node root{document};
    std::vector<Catalogue> catalogues;
    for (const Node& node : root.required("catalogues").items())
      catalogues.push_back(read_catalogue(node));
    std::vector<Fixture> read;
    for (const Node& node : root.required("fixtures").items()) {
      FloorFile floor{.rules = read_rules(node.required("rules")),
                      .catalogue = catalogues.at(
                          static_cast<std::size_t>(node.required("catalogue").whole(0, million)))};
      const CatalogueNames names{floor.catalogue};
      for (const Node& line : node.required("script").items())
        floor.script.push_back(read_line(line, names, floor.catalogue, floor.rules));
      read.push_back(
          {node.required("name").text(),
           id_at<RuleId>(node.required("rule").one_of({rule_names.begin(), rule_names.end()})),
           std::move(floor)});
    }
    return read;
  }();
  return all;
}

std::vector<RuleId> export_fixtures(const std::string& folder) {
  std::array<std::vector<std::string>, rule_count> by_rule;
  for (const Fixture& fixture : fixtures()) {
    const invariants::RuleCounts counts = checking::verify(fixture.floor).counts;
    Json rules = Json::array();
    for (const RuleId rule : all_rules()) {
      if (rule != fixture.rule && counts[number(rule)] == 0) continue;
      rules.push(name_of(rule));
      by_rule[number(rule)].push_back(fixture.name);
    }
    std::vector<std::string> exchanges;
    reference::Floor floor{fixture.floor.catalogue, fixture.floor.rules};
    Recorder recorder{floor, false, [&](std::string_view request, std::string_view reply) {
                        exchanges.push_back(fmt::format("  {{\"request\": {},\n   \"reply\": {}}}",
                                                        request, reply));
                      }};
    for (const Line& line : fixture.floor.script)
      std::ignore = recorder.apply(std::get<Command>(line.action));
    recorder.finish();
    write_file(
        folder + "/" + fixture.name + ".json",
        fmt::format(
            "{{\"name\": {}, \"rule\": \"{}\",\n \"rules\": {},\n \"exchanges\": [\n{}\n]}}\n",
            one_line(Json(fixture.name)), name_of(fixture.rule), one_line(rules),
            fmt::join(exchanges, ",\n")));
  }
  Json index = Json::object();
  std::vector<RuleId> missing;
  for (const RuleId rule : all_rules()) {
    // An engine is sent no proposal unless it asks.
    if (rule_of(rule).basis == Basis::proposed) continue;
    const std::vector<std::string>& names = by_rule[number(rule)];
    index.add(name_of(rule), Json::array({names.begin(), names.end()}));
    if (names.empty()) missing.push_back(rule);
  }
  write_file(folder + "/index.json", pretty(index));
  return missing;
}

}  // namespace floorproof::oracle
