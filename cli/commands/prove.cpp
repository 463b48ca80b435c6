// `prove`: the theorems.
#include <fmt/format.h>

#include <ostream>

#include <future>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/reports/progress.hpp"
#include "cli/reports/theorem_report.hpp"
#include "spec/format/files.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::cli {

#ifdef FLOORPROOF_Z3

namespace {

void export_lemmas(const proofs::Theorem& theorem, const std::string& folder) {
  std::string name = theorem.id();
  std::ranges::replace(name, '/', '.');
  const std::vector<proofs::Lemma> cases = cases_of(theorem);
  for (std::size_t i = 0; i < cases.size(); ++i)
    write_file(fmt::format("{}/{}.{}.smt2", folder, name, i + 1), smt_lib(theorem, cases[i]));
}

void print_statements(std::ostream& out, const std::vector<proofs::Outcome>& outcomes) {
  for (const proofs::Outcome& outcome : outcomes) {
    out << fmt::format("\n{}\n  {}\n", outcome.theorem->id(), outcome.theorem->statement);
    if (outcome.step)
      out << "  It ran: " << one_line(array_of(outcome.step->rules, name_of)) << '\n';
    else
      out << fmt::format("  If {}:\n  {}\n", outcome.theorem->flaw,
                         outcome.refutation ? outcome.refutation->text() : "not refuted");
  }
}

/// Saves each counterexample that is a floor, and adds it to its theorem's row and JSON.
Json report(const Console& console, const ProveOptions& options, const proofs::Outcome& outcome,
            CheckRow& row) {
  Json json = to_json(outcome);
  if (!outcome.step || !outcome.step->counterexample) return json;
  FloorFile floor = *outcome.step->counterexample;
  floor.about = fmt::format("This floor refutes the theorem {}: {}", outcome.theorem->id(),
                            outcome.theorem->statement);
  const std::string saved =
      options.outputs.save("prove-" + std::string{outcome.theorem->guarantee}, floor);
  const std::string replay = floor_replay_line(console, "verify", saved, options.plant, "");
  row.basis += "; replay it: " + replay;
  json.add("floor", saved);
  json.add("replay", replay);
  return json;
}

/// On every core, with its progress shown.
std::vector<proofs::Outcome> prove_all(const Console& console,
                                       const std::vector<const proofs::Theorem*>& theorems,
                                       proofs::ProverOptions options) {
  std::atomic<std::size_t> done = 0;
  options.on_done = [&] { ++done; };
  auto outcomes = std::async(std::launch::async, [&] { return proofs::prove(theorems, options); });
  Progress progress{console};
  while (outcomes.wait_for(std::chrono::milliseconds{100}) != std::future_status::ready)
    progress.show([&] { return fmt::format("theorem {} of {}", done.load(), theorems.size()); });
  progress.finish();
  return outcomes.get();
}

}  // namespace

Exit prove(const Console& console, const ProveOptions& options) {
  std::vector<const proofs::Theorem*> theorems = theorems_with(options.word);
  proofs::ProverOptions how{.minimise_refutations = options.broken,
                            .steps = {.deep = options.deep, .seeks_floor = !options.no_floors}};
  if (!options.plant.empty()) how.steps.plant = plant_named(options.plant);
  std::erase_if(theorems, [&](const proofs::Theorem* theorem) {
    return theorem->step != nullptr ? options.kernels : !options.plant.empty();
  });
  if (theorems.empty())
    throw BadInput{
        "no theorem is left: --kernels leaves out those about steps, and --plant the others"};
  if (!options.export_folder.empty())
    for (const proofs::Theorem* theorem : theorems) export_lemmas(*theorem, options.export_folder);

  const std::vector<proofs::Outcome> outcomes = prove_all(console, theorems, how);
  CheckTable table{counted(std::ssize(outcomes), "theorem") + ", by Z3", {}, "theorems"};
  Json all = Json::array();
  std::set<RuleId> ran;
  for (const proofs::Outcome& outcome : outcomes) {
    all.push(report(console, options, outcome, table.rows.emplace_back(theorem_row(outcome))));
    if (outcome.step && outcome.verdict == Verdict::holds)
      ran.insert(outcome.step->rules.begin(), outcome.step->rules.end());
  }
  write_junit(options.outputs.junit, {table});
  if (console.json) {
    console.out << pretty(Json::object({{"verdict", word(table.verdict())},
                                        {"rules", array_of(ran, name_of)},
                                        {"theorems", std::move(all)}}));
  } else {
    print(console.out, table);
    const auto can_fire = [](RuleId rule) { return rule_of(rule).sort != RuleSort::definition; };
    std::int64_t with_a_moment = 0;
    for (const RuleId rule : all_rules()) with_a_moment += can_fire(rule) ? 1 : 0;
    if (!ran.empty())
      console.out << fmt::format("  the proofs that hold ran {} of the floor's {} steps and laws\n",
                                 std::ranges::count_if(ran, can_fire), with_a_moment);
    if (options.broken) print_statements(console.out, outcomes);
    print(console.out, table.verdict());
  }
  return exit_for(table.verdict());
}

#else

Exit prove(const Console&, const ProveOptions&) {
  throw std::runtime_error{"this build has no Z3, and so proves nothing"};
}

#endif

}  // namespace floorproof::cli
