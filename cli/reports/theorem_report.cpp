#include "cli/reports/theorem_report.hpp"

#include <fmt/format.h>

#include "cli/reports/progress.hpp"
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

Proving::Proving(std::vector<const proofs::Theorem*> theorems, proofs::ProverOptions options)
    : count_{theorems.size()} {
  options.on_done = [this] { ++done_; };
  outcomes_ = std::async(std::launch::async,
                         [theorems = std::move(theorems), options = std::move(options)] {
                           return proofs::prove(theorems, options);
                         });
}

std::vector<proofs::Outcome> Proving::wait(const Console& console) {
  Progress progress{console};
  while (outcomes_.wait_for(std::chrono::milliseconds{100}) != std::future_status::ready)
    progress.show([&] { return fmt::format("theorem {} of {}", done_.load(), count_); });
  progress.finish();
  return outcomes_.get();
}

CheckRow theorem_row(const proofs::Outcome& outcome) {
  const std::string_view bound = outcome.theorem->bound;
  const std::string proved =
      bound.empty() ? "proved without bounds" : "proved for " + std::string{bound};
  return {outcome.theorem->id(),
          {outcome.verdict, outcome.theorem->lemmas.size()},
          outcome.verdict == Verdict::holds ? proved : outcome.cause};
}

Json to_json(const std::vector<proofs::Outcome>& outcomes) {
  return array_of(outcomes, [](const proofs::Outcome& outcome) {
    const proofs::Theorem& theorem = *outcome.theorem;
    return Json::object({{"id", theorem.id()},
                         {"verdict", word(outcome.verdict)},
                         {"scope", theorem.bound.empty() ? "unbounded" : "bounded"},
                         {"rule", name_of(theorem.rule)},
                         {"statement", theorem.statement},
                         {"basis", theorem_row(outcome).basis},
                         {"lemmas", theorem.lemmas.size()},
                         {"counterexample", counterexample_json(outcome.counterexample)},
                         {"broken_variant", theorem.flaw},
                         {"refutation", counterexample_json(outcome.refutation)}});
  });
}

}  // namespace floorproof::cli
