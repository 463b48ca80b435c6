// `rules`: the rulebook, with the evidence for each rule.
#include <fmt/core.h>

#include <ostream>
#include <sstream>

#include "cli/commands/commands.hpp"
#include "cli/test_index.hpp"
#include "model/proofs/book.hpp"
#include "spec/format/node.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::cli {
namespace {

std::vector<std::string> evidence_for(RuleId rule) {
  std::vector<std::string> evidence;
  for (const proofs::Theorem& theorem : proofs::book())
    if (theorem.rule == rule) evidence.push_back("theorem " + theorem.id());
  std::string suite{name_of(rule)};
  std::ranges::replace(suite, '/', '_');
  for (const auto& [its_suite, test] : test_index())
    if (same_word(its_suite, suite)) evidence.push_back(fmt::format("test {}.{}", its_suite, test));
  return evidence;
}

/// One rule by its id, or a whole family such as `belt`.
std::vector<Rule> chosen_rules(const RulesOptions& options) {
  std::vector<Rule> chosen;
  for (const RuleId id : whole_rulebook()) {
    const std::string_view name = name_of(id);
    if (options.id.empty() || same_word(name, options.id) ||
        same_word(name.substr(0, name.find('/')), options.id))
      chosen.push_back(rule_of(id));
  }
  if (chosen.empty())
    throw BadInput{"unknown rule " + quote(options.id) +
                   suggestion(options.id, {rule_names.begin(), rule_names.end()})};
  if (options.assumed)
    std::erase_if(chosen, [](const Rule& rule) { return rule.basis != Basis::assumed; });
  return chosen;
}

std::string wrapped(std::string_view text) {
  constexpr std::size_t width = 96;
  std::istringstream words{std::string{text}};
  std::string lines;
  std::string line = " ";
  for (std::string word; words >> word; line += " " + word)
    if (line.size() + word.size() > width) lines += std::exchange(line, " ") + '\n';
  return lines + line + '\n';
}

Json rule_json(const Rule& rule) {
  const std::vector<std::string> evidence = evidence_for(rule.id);
  return Json::object({{"id", name_of(rule.id)},
                       {"text", rule.text},
                       {"basis", word(rule.basis)},
                       {"sort", word(rule.sort)},
                       {"section", rule.section},
                       {"evidence", Json::array({evidence.begin(), evidence.end()})}});
}

}  // namespace

Exit rules(const Console& console, const RulesOptions& options) {
  const std::vector<Rule> chosen = chosen_rules(options);
  if (console.json) {
    console.out << pretty(Json::object({{"rules", array_of(chosen, rule_json)}}));
    return Exit::holds;
  }
  for (const Rule& rule : chosen) {
    console.out << fmt::format("{}  ({}{}{})\n", name_of(rule.id), word(rule.basis),
                               rule.section.empty() ? "" : ", §", rule.section)
                << wrapped(rule.text);
    if (!options.id.empty())
      for (const std::string& evidence : evidence_for(rule.id))
        console.out << "  - " << evidence << '\n';
    console.out << '\n';
  }
  return Exit::holds;
}

}  // namespace floorproof::cli
