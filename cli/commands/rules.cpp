// `rules`: the rulebook, with the example and the evidence for each rule.
#include <fmt/format.h>

#include <ostream>
#include <sstream>

#include "cli/commands/commands.hpp"
#include "oracle/judge/drawing.hpp"
#include "spec/format/node.hpp"
#include "spec/format/paths.hpp"
#include "tools/rulebook/entry.hpp"

namespace floorproof::cli {
namespace {

/// One rule by its id, or a whole family such as `belt`.
std::vector<tools::RuleEntry> chosen_rules(const RulesOptions& options) {
  std::vector<tools::RuleEntry> chosen;
  for (const RuleId id : whole_rulebook()) {
    const std::string_view name = name_of(id);
    if (options.id.empty() || same_word(name, options.id) ||
        same_word(name.substr(0, name.find('/')), options.id))
      chosen.push_back(tools::entry_for(id));
  }
  if (chosen.empty()) {
    std::vector<std::string_view> known{rule_names.begin(), rule_names.end()};
    for (const std::string_view name : rule_names) known.push_back(name.substr(0, name.find('/')));
    for (const std::string_view name : rule_names)
      if (same_word(name.substr(name.find('/') + 1), options.id))
        throw BadInput{"unknown rule " + quote(options.id) + "; did you mean " + quote(name) + "?"};
    throw BadInput{"unknown rule " + quote(options.id) + suggestion(options.id, known)};
  }
  if (options.assumed)
    std::erase_if(chosen,
                  [](const tools::RuleEntry& entry) { return entry.rule.basis != Basis::assumed; });
  return chosen;
}

const tools::Example& example_in(const tools::RuleEntry& entry) {
  if (entry.example == nullptr)
    throw std::logic_error{std::string{name_of(entry.rule.id)} + " has no example"};
  return *entry.example;
}

Json rule_json(const tools::RuleEntry& entry) {
  const Rule& rule = entry.rule;
  const tools::Example& example = example_in(entry);
  const std::vector<std::string> evidence = tools::evidence_of(entry);
  return Json::object({{"id", name_of(rule.id)},
                       {"text", rule.text},
                       {"basis", word(rule.basis)},
                       {"sort", word(rule.sort)},
                       {"section", rule.section},
                       {"evidence", Json::array({evidence.begin(), evidence.end()})},
                       {"laws", Json::array({entry.laws.begin(), entry.laws.end()})},
                       {"code", Json::array({entry.function.file})},
                       {"function", entry.function.code},
                       {"example", Json::object({{"about", example.about},
                                                 {"input", tools::listing(example)},
                                                 {"output", tools::execute(example).output}})}});
}

std::string indented(std::string_view text, std::string_view indent) {
  std::istringstream lines{std::string{text}};
  std::string all;
  for (std::string line; std::getline(lines, line);)
    all += fmt::format("{}{}\n", line.empty() ? "" : indent, line);
  return all;
}

void print_backing(std::ostream& out, const tools::RuleEntry& entry) {
  const tools::Example& example = example_in(entry);
  out << "\n  Its function, in " << entry.function.file << ":\n"
      << indented(entry.function.code, "    ");
  for (const tools::SourceItem& kernel : entry.kernels)
    out << "\n  It calls this kernel, in " << kernel.file << ":\n" << indented(kernel.code, "    ");
  if (!entry.laws.empty()) out << "\n  Any engine is held to this:\n";
  for (const std::string_view law : entry.laws) out << "  - " << law << '\n';
  out << '\n'
      << tools::wrapped("Example: " + example.about, "  ")
      << indented(tools::listing(example), "    ") << '\n'
      << indented(tools::execute(example).output, "  ") << '\n';
  for (const std::string& evidence : tools::evidence_of(entry)) out << "  - " << evidence << '\n';
}

Exit write_rulebook(const Console& console, const std::string& folder) {
  const tools::RulebookPages book = tools::rulebook_pages();
  for (const auto& [name, page] : book.pages) write_file(path_in(folder, name), page);
  for (const std::string& shortcoming : book.shortcomings) console.err << shortcoming << '\n';
  console.messages() << fmt::format("wrote {} to {}\n", counted(std::ssize(book.pages), "page"),
                                    printable(folder));
  const Verdict verdict = book.shortcomings.empty() ? Verdict::holds : Verdict::fails;
  if (console.json) console.out << pretty(Json::object({{"verdict", word(verdict)}}));
  return exit_for(verdict);
}

}  // namespace

Exit rules(const Console& console, const RulesOptions& options) {
  if (!options.write_folder.empty()) {
    if (!options.id.empty() || options.assumed)
      throw BadInput{"--write writes the whole rulebook, so it takes no ID and no --assumed"};
    return write_rulebook(console, options.write_folder);
  }
  const std::vector<tools::RuleEntry> chosen = chosen_rules(options);
  if (!options.save.empty()) {
    if (chosen.size() != 1) throw BadInput{"--save needs the ID of one rule, such as belt/merge"};
    write_new_file(options.save, pretty(example_in(chosen.front()).file));
    console.err << "wrote " << printable(options.save) << '\n';
  }
  if (console.json) {
    console.out << pretty(Json::object({{"rules", array_of(chosen, rule_json)}}));
    return Exit::holds;
  }
  bool draws_floors = false;
  for (const tools::RuleEntry& entry : chosen) {
    const Rule& rule = entry.rule;
    console.out << fmt::format("{}  ({}{}{})\n", name_of(rule.id), word(rule.basis),
                               rule.section.empty() ? "" : ", §", rule.section)
                << tools::wrapped(rule.text, "  ");
    if (!options.id.empty()) print_backing(console.out, entry);
    draws_floors = draws_floors || (!options.id.empty() && !example_in(entry).is_book);
    console.out << '\n';
  }
  if (draws_floors) console.out << oracle::drawing_key << '\n';
  return Exit::holds;
}

}  // namespace floorproof::cli
