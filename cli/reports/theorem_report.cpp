#ifdef FLOORPROOF_Z3

#include "cli/reports/theorem_report.hpp"

#include <fmt/format.h>

#include "model/proofs/theorem.hpp"
#include "spec/format/files.hpp"

namespace floorproof::cli {
namespace {

Json counterexample_json(const std::optional<proofs::Counterexample>& found) {
  if (!found) return {};
  Json values = Json::object();
  for (const auto& [name, value] : found->values) values.add(name, value);
  return Json::object({{"lemma", found->lemma},
                       {"goal", found->goal},
                       {"values", std::move(values)},
                       {"replayed", found->replayed}});
}

}  // namespace

std::vector<const proofs::Theorem*> theorems_with(const std::string& word) {
  std::vector<const proofs::Theorem*> chosen;
  std::vector<std::string> ids;
  for (const proofs::Theorem& theorem : proofs::all_theorems())
    if (ids.emplace_back(theorem.id()).find(word) != std::string::npos) chosen.push_back(&theorem);
  if (chosen.empty())
    throw BadInput{"no theorem's id holds " + quote(word) +
                   suggestion(word, {ids.begin(), ids.end()})};
  return chosen;
}

CheckRow theorem_row(const proofs::Outcome& outcome) {
  const std::string& bound = outcome.step ? outcome.step->bound : outcome.theorem->bound;
  std::string proved = bound.empty() ? "proved without bounds" : "proved for " + bound;
  if (outcome.step) proved += "; " + counted(outcome.step->paths, "path");
  return {
      outcome.theorem->id(),
      {outcome.verdict, outcome.step ? outcome.step->paths : std::ssize(outcome.theorem->lemmas)},
      outcome.verdict == Verdict::holds ? proved : outcome.cause};
}

Json to_json(const proofs::Outcome& outcome) {
  const proofs::Theorem& theorem = *outcome.theorem;
  Json json = Json::object({{"id", theorem.id()},
                            {"verdict", word(outcome.verdict)},
                            {"scope", theorem.bound.empty() ? "unbounded" : "bounded"},
                            {"rule", name_of(theorem.rule)},
                            {"statement", theorem.statement},
                            {"basis", theorem_row(outcome).basis},
                            {"lemmas", theorem.lemmas.size()},
                            {"counterexample", counterexample_json(outcome.counterexample)},
                            {"broken_variant", theorem.flaw},
                            {"refutation", counterexample_json(outcome.refutation)}});
  if (!outcome.step) return json;
  json.add("paths", outcome.step->paths);
  json.add("rules", array_of(outcome.step->rules, name_of));
  Json& values = json.add("values", Json::object());
  for (const auto& [name, value] : outcome.step->values) values.add(name, value);
  return json;
}

}  // namespace floorproof::cli

#endif
