#include "tools/rulebook/entry.hpp"

#include <algorithm>

#include "model/proofs/theorem.hpp"
#include "spec/format/node.hpp"
#include "spec/laws/findings.hpp"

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

/// The kernels that the code calls, and those that they call, but not the bare arithmetic.
void add_kernels(std::string_view code, const std::vector<std::string>& prefixes,
                 std::vector<SourceItem>& found) {
  for (const SourceItem& kernel : index_of_kernels()) {
    const auto is_called_by = [&](const std::string& prefix) {
      return std::ranges::any_of(std::string_view{"(<`"}, [&](char next) {
        return code.find(prefix + std::string{kernel.name} + next) != std::string_view::npos;
      });
    };
    if (kernel.file.ends_with("number.hpp") || std::ranges::none_of(prefixes, is_called_by) ||
        std::ranges::count(found, kernel.name, &SourceItem::name) > 0)
      continue;
    found.push_back(kernel);
    add_kernels(kernel.code, {" "}, found);
  }
}

}  // namespace

RuleEntry entry_for(RuleId rule) {
  RuleEntry entry{.rule = rule_of(rule),
                  .function = index_of_functions()[number(rule)],
                  .laws = laws::laws_of(rule),
                  .properties = filed_under(rule, index_of_properties()),
                  .example_tests = filed_under(rule, index_of_examples()),
                  .example = example_of(rule)};
  add_kernels(entry.function.code, {"kernel::", "kernels.", "kernels()."}, entry.kernels);
#ifdef FLOORPROOF_Z3
  for (const proofs::Theorem& theorem : proofs::all_theorems()) {
    if (theorem.rule != rule) continue;
    const std::span<const SourceItem> all = index_of_theorems();
    const auto place = std::ranges::find(all, theorem.id(), &SourceItem::name);
    entry.theorems.push_back({theorem.id(), theorem.statement, theorem.bound,
                              place == all.end() ? std::string_view{} : place->file});
  }
#endif
  return entry;
}

std::vector<std::string> evidence_of(const RuleEntry& entry) {
  std::vector<std::string> lines;
#ifndef FLOORPROOF_Z3
  lines.emplace_back("theorems are not listed, since this build has no Z3");
#endif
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
