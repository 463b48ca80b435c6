#include "tools/rulebook/entry.hpp"

#include <algorithm>

#include "model/proofs/all_theorems.hpp"
#include "spec/format/node.hpp"
#include "spec/laws/laws.hpp"

namespace floorproof::tools {

RuleEntry entry_for(RuleId rule) {
  RuleEntry entry{.rule = rule_of(rule), .laws = laws::laws_of(rule), .example = example_of(rule)};
  for (const auto& [name, file, is_property] : index_of_code())
    if (name == name_of(rule))
      (file.starts_with("model/") ? entry.checks : entry.code).push_back(file);
  // A law's code is its check.
  if (entry.code.empty()) entry.code.swap(entry.checks);

  std::string suite{name_of(rule)};
  std::ranges::replace(suite, '/', '_');
  for (const auto& [name, file, is_property] : index_of_tests())
    if (same_word(name.substr(0, name.find('.')), suite))
      entry.tests.push_back({name, file, is_property});

  for (const proofs::Theorem& theorem : proofs::all_theorems()) {
    if (theorem.rule != rule) continue;
    const std::span<const Mention> all = index_of_theorems();
    const auto place = std::ranges::find(all, theorem.id(), &Mention::name);
    entry.theorems.push_back({theorem.id(), theorem.statement, theorem.bound,
                              place == all.end() ? std::string_view{} : place->file});
  }
  return entry;
}

std::vector<std::string> evidence_of(const RuleEntry& entry) {
  std::vector<std::string> lines;
  lines.reserve(entry.theorems.size() + entry.tests.size() + 1);
  for (const ProvedBy& theorem : entry.theorems) lines.push_back("theorem " + theorem.id);
  for (const Mention& test : entry.tests) lines.push_back("test " + std::string{test.name});
  if (entry.example != nullptr && !entry.example->plant.empty())
    lines.push_back("planted fault " + entry.example->plant);
  return lines;
}

std::vector<std::string> shortcomings(const RuleEntry& entry, const Showing& showing) {
  std::vector<std::string> found;
  if (entry.code.empty()) found.emplace_back("no code names it");
  if (evidence_of(entry).empty()) found.emplace_back("it has no test, theorem or planted fault");
  for (const ProvedBy& theorem : entry.theorems)
    if (theorem.file.empty()) found.push_back("no file has its theorem " + theorem.id);
  if (entry.example == nullptr) return found.emplace_back("it has no example"), found;
  if (!showing.fired && entry.rule.sort != RuleSort::definition)
    found.emplace_back("its example does not fire it");
  for (const std::string& fault : showing.faults) found.push_back("in its example, " + fault);
  return found;
}

}  // namespace floorproof::tools
