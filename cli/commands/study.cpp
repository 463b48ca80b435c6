// `study`: the questions that take a family of floors, or a small model of their own.
#include "model/studies/study.hpp"

#include <fmt/format.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "tools/rulebook/entry.hpp"

namespace floorproof::cli {
namespace {

Exit list_studies(const Console& console) {
  std::vector<studies::TableRow> rows;
  for (const studies::Study& study : studies::all_studies())
    rows.push_back({std::string{study.name}, std::string{study.question}});
  const auto entry = [](const studies::TableRow& row) {
    return Json::object({{"name", row[0]}, {"question", row[1]}});
  };
  console.out << (console.json ? pretty(Json::object({{"studies", array_of(rows, entry)}}))
                               : aligned(rows));
  return Exit::holds;
}

Json rows_json(const std::vector<studies::TableRow>& table) {
  Json rows = Json::array();
  for (std::size_t row = 1; row < table.size(); ++row) {
    Json& entry = rows.push(Json::object());
    for (std::size_t column = 0; column < table[row].size(); ++column)
      entry.add(table.front()[column], table[row][column]);
  }
  return rows;
}

}  // namespace

Exit run_study(const Console& console, const StudyOptions& options) {
  if (options.name.empty()) return list_studies(console);
  std::vector<std::string_view> names;
  for (const studies::Study& study : studies::all_studies()) names.push_back(study.name);
  const studies::Study& study = studies::all_studies()[choose("study", options.name, names)];
  const studies::Answer answer = study.run();
  const Verdict verdict = answer.evidence.verdict();
  const std::string saved =
      answer.counterexample
          ? options.outputs.save(fmt::format("study-{}", study.name), *answer.counterexample)
          : "";
  const CheckTable claim{std::string{study.name},
                         {{"claim", answer.evidence, std::string{study.claim}}}};
  write_junit(options.outputs.junit, {claim});
  if (console.json) {
    console.out << pretty(Json::object({{"verdict", word(verdict)},
                                        {"name", study.name},
                                        {"question", study.question},
                                        {"claim", study.claim},
                                        {"method", answer.method},
                                        {"rows", rows_json(answer.table)},
                                        {"floor", saved.empty() ? Json{} : Json(saved)}}));
    return exit_for(verdict);
  }
  console.out << fmt::format("{}\n\n{}\n{}\n", study.question, aligned(answer.table),
                             tools::wrapped(answer.method));
  print(console.out, claim);
  if (!saved.empty()) console.out << "  a floor on which it is false: " << printable(saved) << '\n';
  print(console.out, verdict);
  return exit_for(verdict);
}

}  // namespace floorproof::cli
