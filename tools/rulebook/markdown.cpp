
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>
#include <utility>

#include "oracle/judge/drawing.hpp"
#include "tools/rulebook/entry.hpp"

namespace floorproof::tools {

/// spec/rulebook/preface.md
std::string_view embedded_preface();

namespace {

constexpr std::string_view generated_note =
    "<!-- Written by ./dev rulebook, from the rules' functions and spec/rulebook. -->\n";

std::string anchor_of(RuleId rule) {
  std::string anchor{name_of(rule)};
  std::erase(anchor, '/');
  return anchor;
}

std::string link(std::string_view label, std::string_view file) {
  return fmt::format("[{}](../../{})", label, file);
}

/// One line for them all. A test is named by the sentence after its suite.
std::string items_line(std::string_view heading, const std::vector<SourceItem>& items) {
  std::vector<std::string> links;
  for (const SourceItem& item : items) {
    const std::size_t dot = item.name.find('.');
    std::string label{item.name.substr(dot + 1)};
    if (dot != std::string_view::npos) std::ranges::replace(label, '_', ' ');
    links.push_back(link(label, item.file));
  }
  return items.empty() ? "" : fmt::format("- {}: {}\n", heading, fmt::join(links, "; "));
}

std::string evidence_list(const RuleEntry& entry) {
  std::string list = items_line("Kernels that it calls", entry.kernels) +
                     items_line("Properties", entry.properties) +
                     items_line("Example tests", entry.example_tests);
  for (const ProvedBy& theorem : entry.theorems)
    list += fmt::format("- Theorem {}{}{}: {}\n",
                        link(theorem.id.substr(theorem.id.rfind('/') + 1), theorem.file),
                        theorem.bound.empty() ? "" : ", for ", theorem.bound, theorem.statement);
  return list;
}

std::string law_list(const RuleEntry& entry) {
  if (entry.laws.empty()) return "";
  return fmt::format("**[Any engine](../laws.md) is held to this:**\n\n- {}.\n\n",
                     fmt::join(entry.laws, ";\n- "));
}

std::string section_for(const RuleEntry& entry, const Showing& showing) {
  constexpr auto origins = word_list("stated by the design", "assumed by us", "proposed by us");
  constexpr auto links = word_list(" in §", " to fill in §", " to add to §");
  const Rule& rule = entry.rule;
  return fmt::format(
      "\n## {}\n\n*A {}, {}{}{}. In "
      "{}.*\n\n{}\n```cpp\n{}```\n\n{}{}\n```jsonc\n{}```\n\n```text\n{}```\n\n{}",
      name_of(rule.id), word(rule.sort), origins[number(rule.basis)],
      rule.section.empty() ? "" : links[number(rule.basis)], rule.section,
      link(entry.function.file, entry.function.file), wrapped(rule.text), entry.function.code,
      law_list(entry), wrapped("**Example.** " + entry.example->about), listing(*entry.example),
      showing.output, evidence_list(entry));
}

std::string contents_row(const Chapter& chapter) {
  std::vector<std::string> links;
  for (const Example& example : chapter.examples)
    links.push_back(fmt::format("[{}]({}.md#{}){}", name_of(example.rule), chapter.name,
                                anchor_of(example.rule),
                                rule_of(example.rule).basis == Basis::assumed ? "†" : ""));
  return fmt::format("| [{}]({}.md) | {} |\n", chapter.title, chapter.name, fmt::join(links, ", "));
}

std::string front_page() {
  std::string rows;
  for (const Chapter& chapter : chapters()) rows += contents_row(chapter);
  int assumed = 0;
  for (const RuleId rule : whole_rulebook())
    assumed += rule_of(rule).basis == Basis::assumed ? 1 : 0;
  return std::string{generated_note} +
         fmt::format(fmt::runtime(embedded_preface()), fmt::arg("count", rule_names.size()),
                     fmt::arg("assumed", assumed), fmt::arg("rows", rows),
                     fmt::arg("key", oracle::drawing_key),
                     fmt::arg("catalogue", pretty(shared_catalogue())));
}

}  // namespace

RulebookPages rulebook_pages() {
  RulebookPages book{{{"README.md", front_page()}}, {}};
  const auto note = [&](const RuleEntry& entry, const Showing& showing) {
    for (const std::string& shortcoming : shortcomings(entry, showing))
      book.shortcomings.push_back(fmt::format("{}: {}", name_of(entry.rule.id), shortcoming));
  };
  for (const Chapter& chapter : chapters()) {
    std::string& page = book.pages[chapter.name + ".md"];
    page =
        fmt::format("{}# {}\n\n{}", generated_note, chapter.title,
                    wrapped(chapter.about + " [The rulebook](README.md) says how to read this."));
    for (const Example& example : chapter.examples) {
      const RuleEntry entry = entry_for(example.rule);
      const Showing showing = execute(example);
      note(entry, showing);
      page += section_for(entry, showing);
    }
  }
  for (const RuleId rule : whole_rulebook())
    if (example_of(rule) == nullptr) note(entry_for(rule), {});
  return book;
}

std::string wrapped(std::string_view text, std::string_view indent) {
  constexpr std::size_t width = 98;
  std::istringstream words{std::string{text}};
  std::string lines;
  std::string line;
  for (std::string word; words >> word; line += (line.empty() ? std::string{indent} : " ") + word)
    if (line.size() + word.size() >= width) lines += std::exchange(line, {}) + '\n';
  return lines + line + '\n';
}

}  // namespace floorproof::tools
