// `prove`: the theorems.
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/commands.hpp"
#include "cli/reports/theorem_report.hpp"
#include "spec/format/files.hpp"

namespace floorproof::cli {
namespace {

void export_lemmas(const proofs::Theorem& theorem, const std::string& folder) {
  std::string name = theorem.id();
  std::ranges::replace(name, '/', '.');
  for (std::size_t i = 0; i < theorem.lemmas.size(); ++i)
    write_file(fmt::format("{}/{}.{}.smt2", folder, name, i + 1),
               smt_lib(theorem, theorem.lemmas[i]));
}

void print_refutations(std::ostream& out, const std::vector<proofs::Outcome>& outcomes) {
  for (const proofs::Outcome& outcome : outcomes)
    out << fmt::format("\n{}\n  {}\n  If {}:\n  {}\n", outcome.theorem->id(),
                       outcome.theorem->statement, outcome.theorem->flaw,
                       outcome.refutation ? outcome.refutation->text() : "not refuted");
}

}  // namespace

Exit prove(const Console& console, const ProveOptions& options) {
  const std::vector<const proofs::Theorem*> theorems = theorems_with(options.word);
  if (!options.export_folder.empty())
    for (const proofs::Theorem* theorem : theorems) export_lemmas(*theorem, options.export_folder);
  const std::vector<proofs::Outcome> outcomes =
      Proving{theorems, {.minimise_refutations = options.broken}}.wait(console);

  CheckTable table{counted(std::ssize(outcomes), "theorem") + ", by Z3", {}, "theorems"};
  for (const proofs::Outcome& outcome : outcomes) table.rows.push_back(theorem_row(outcome));
  write_junit(options.outputs.junit, {table});
  if (console.json) {
    console.out << pretty(
        Json::object({{"verdict", word(table.verdict())}, {"theorems", to_json(outcomes)}}));
  } else {
    print(console.out, table);
    if (options.broken) print_refutations(console.out, outcomes);
    print(console.out, table.verdict());
  }
  return exit_for(table.verdict());
}

}  // namespace floorproof::cli
