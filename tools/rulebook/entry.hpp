// A rule with all that backs it: its code, laws, tests and theorems, and its executed example.
#pragma once

#include "spec/rules/rulebook.hpp"
#include "tools/rulebook/showing.hpp"
#include "tools/rulebook/source_index.hpp"

namespace floorproof::tools {

struct ProvedBy {
  std::string id;
  std::string_view statement;
  /// What limits it, if anything does.
  std::string_view bound;
  std::string_view file;
};

struct RuleEntry {
  Rule rule;
  SourceItem function{};
  /// Those that the function calls.
  std::vector<SourceItem> kernels{};
  /// What `conform` asks of any engine.
  std::vector<std::string_view> laws{};
  std::vector<SourceItem> properties{};
  std::vector<SourceItem> example_tests{};
  std::vector<ProvedBy> theorems{};
  /// Null if it has none.
  const Example* example = nullptr;
};

RuleEntry entry_for(RuleId rule);

/// A line for each theorem, each test and each planted fault that it is shown to catch.
std::vector<std::string> evidence_of(const RuleEntry& entry);

/// Why the rule cannot go in the book. A definition has no moment of its own, so it need not fire.
std::vector<std::string> shortcomings(const RuleEntry& entry, const Showing& showing);

struct RulebookPages {
  /// By file name.
  std::map<std::string, std::string> pages;
  /// Each starts with its rule's id.
  std::vector<std::string> shortcomings;
};

/// Executes every example.
RulebookPages rulebook_pages();

/// Broken between words to the width of a page, with `indent` before each line.
std::string wrapped(std::string_view text, std::string_view indent = {});

}  // namespace floorproof::tools
