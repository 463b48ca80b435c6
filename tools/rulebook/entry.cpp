#include "tools/rulebook/entry.hpp"

#include <algorithm>

#include "model/proofs/all_theorems.hpp"
#include "spec/format/node.hpp"
#include "spec/laws/laws.hpp"

namespace floorproof::tools {

namespace {

std::vector<SourceItem> filed_under(RuleId rule, std::span<const SourceItem> tests) {
  std::string suite{name_of(rule)};
  std::ranges::replace(suite, '/', '_');
  std::vector<SourceItem> filed;
  std::ranges::copy_if(tests, std::back_inserter(filed), [&](const SourceItem& test) {
    return same_word(test.name.substr(0, test.name.find('.')), suite);
  });
  return filed;
}

bool calls(std::string_view code, std::string_view kernel) {
  for (const std::string through : {"kernel::", "kernels.", "kernels()."})
    for (const char next : {'(', '<', ';'})
      if (code.find(through + std::string{kernel} + next) != std::string_view::npos) return true;
  return false;
}

}  // namespace

RuleEntry entry_for(RuleId rule) {
  RuleEntry entry{.rule = rule_of(rule),
                  .function = index_of_functions()[number(rule)],
                  .laws = laws::laws_of(rule),
                  .properties = filed_under(rule, index_of_properties()),
                  .example_tests = filed_under(rule, index_of_examples()),
                  .example = example_of(rule)};
  for (const SourceItem& kernel : index_of_kernels())
    if (calls(entry.function.code, kernel.name)) entry.kernels.push_back(kernel);
  for (const proofs::Theorem& theorem : proofs::all_theorems()) {
    if (theorem.rule != rule) continue;
    const std::span<const SourceItem> all = index_of_theorems();
    const auto place = std::ranges::find(all, theorem.id(), &SourceItem::name);
    entry.theorems.push_back({theorem.id(), theorem.statement, theorem.bound,
                              place == all.end() ? std::string_view{} : place->file});
  }
  return entry;
}

std::vector<std::string> evidence_of(const RuleEntry& entry) {
  std::vector<std::string> lines;
  lines.reserve(entry.theorems.size());
  for (const ProvedBy& theorem : entry.theorems) lines.push_back("theorem " + theorem.id);
  for (const SourceItem& test : entry.properties)
    lines.push_back("property " + std::string{test.name});
  for (const SourceItem& test : entry.example_tests)
    lines.push_back("test " + std::string{test.name});
  if (entry.example != nullptr && !entry.example->plant.empty())
    lines.push_back("planted fault " + entry.example->plant);
  return lines;
}

std::vector<std::string> shortcomings(const RuleEntry& entry, const Showing& showing) {
  std::vector<std::string> found;
  if (entry.properties.empty()) found.emplace_back("it has no property");
  for (const ProvedBy& theorem : entry.theorems)
    if (theorem.file.empty()) found.push_back("no file has its theorem " + theorem.id);
  if (entry.example == nullptr) return found.emplace_back("it has no example"), found;
  if (!showing.fired && entry.rule.sort != RuleSort::definition)
    found.emplace_back("its example does not fire it");
  for (const std::string& fault : showing.faults) found.push_back("in its example, " + fault);
  return found;
}

}  // namespace floorproof::tools
