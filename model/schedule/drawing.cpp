#include "model/schedule/analysis.hpp"

#include <fmt/format.h>

#include <cctype>

namespace floorproof::schedule {
namespace {

struct Dialect {
  std::string_view opening;
  /// Both languages read a character by its number, so that a name stays text.
  std::string_view escape;
  /// Graphviz reads a backslash as an escape even then.
  bool doubles_backslashes;
  std::string_view node;
  std::string_view dependency;
  std::string_view addition;
  std::string_view race;
  std::string_view closing;
};

std::string drawn(const Schedule& schedule, const Analysis& analysis, const Dialect& dialect) {
  std::string text{dialect.opening};
  for (const EntryId entry : schedule.entries.ids()) {
    std::string label;
    std::string name;
    for (const char letter : printable(schedule.entries[entry].name))
      name.append(letter == '\\' && dialect.doubles_backslashes ? 2 : 1, letter);
    for (const char letter : name)
      label += std::ispunct(static_cast<unsigned char>(letter)) == 0 || letter == '-'
                   ? std::string(1, letter)
                   : fmt::format(fmt::runtime(dialect.escape), static_cast<int>(letter));
    text += fmt::format(fmt::runtime(dialect.node), number(entry), label);
  }
  const auto line = [&](std::string_view form, Dependency ends) {
    text += fmt::format(fmt::runtime(form), number(ends.first), number(ends.second));
  };
  for (const Dependency edge : schedule.dependencies) line(dialect.dependency, edge);
  for (const Dependency edge : analysis.repair.added) line(dialect.addition, edge);
  for (const PairReport& report : analysis.pairs)
    if (report.verdict == PairVerdict::race) line(dialect.race, report.pair);
  return text + std::string{dialect.closing};
}

}  // namespace

std::string graphviz(const Schedule& schedule, const Analysis& analysis) {
  return drawn(
      schedule, analysis,
      {"digraph schedule {\n  node [shape=box];\n", "&#{};", true, "  p{} [label=\"{}\"];\n",
       "  p{} -> p{};\n", "  p{} -> p{} [style=dashed, label=\"add\"];\n",
       "  p{} -> p{} [dir=none, style=dotted, color=red, constraint=false, label=\"race\"];\n",
       "}\n"});
}

std::string mermaid(const Schedule& schedule, const Analysis& analysis) {
  return drawn(schedule, analysis,
               {"flowchart TD\n", "#{};", false, "  p{}[\"{}\"]\n", "  p{} --> p{}\n",
                "  p{} -. add .-> p{}\n", "  p{} -. race .- p{}\n", ""});
}

}  // namespace floorproof::schedule
