#include "model/proofs/prover.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <map>
#include <set>
#include <stdexcept>

namespace floorproof::proofs {
namespace {

class Writer final : public Proof<Term> {
 public:
  Writer(Sheet& sheet, bool broken, const Lemma& lemma)
      : Proof{broken, lemma.phases}, sheet_{sheet}, open_{sheet} {}

  Term any(const std::string& name) override { return Term::unknown(fresh(name)); }
  Formula flag(const std::string& name) override { return Formula::unknown(fresh(name)); }
  Bits bits(const std::string& name) override { return Bits::unknown(fresh(name)); }
  void assume(Formula hypothesis) override { sheet_.hypotheses.push_back(hypothesis.node()); }
  void show(std::string_view goal, Formula claim) override {
    sheet_.goals.push_back({std::string{goal}, claim.node()});
  }
  void watch_overflow() override { sheet_.watch_overflow = true; }

 private:
  /// Z3 would take two unknowns of one name to be equal, and prove less than was meant.
  const std::string& fresh(const std::string& name) {
    if (!names_.insert(name).second) throw std::logic_error{"two unknowns are named " + name};
    return name;
  }

  Sheet& sheet_;
  OpenSheet open_;
  std::set<std::string> names_;
};

/// Values go by name, since on integers `&&` may skip an unknown that terms declare.
class Replayer final : public Proof<std::int64_t> {
 public:
  Replayer(const Sheet& sheet, const Values& values, bool broken, const Lemma& lemma)
      : Proof{broken, lemma.phases} {
    for (std::size_t i = 0; i < values.size(); ++i) values_[sheet.unknowns[i].name] = values[i];
  }

  std::int64_t any(const std::string& name) override { return values_.at(name); }
  bool flag(const std::string& name) override { return values_.at(name) != 0; }
  void assume(bool hypothesis) override { hypotheses_hold_ = hypotheses_hold_ && hypothesis; }
  void show(std::string_view goal, bool claim) override {
    if (!claim) failed_.emplace(goal);
  }
  void watch_overflow() override {}

  bool refutes(const std::string& goal) const { return hypotheses_hold_ && failed_.contains(goal); }

 private:
  std::map<std::string, std::int64_t> values_;
  bool hypotheses_hold_ = true;
  std::set<std::string> failed_;
};

std::string value_text(Sheet::Operator unknown, std::int64_t value) {
  if (unknown == Sheet::Operator::unknown_truth) return fmt::format("{}", value != 0);
  if (unknown == Sheet::Operator::unknown_word)
    return fmt::format("{:#x}", static_cast<std::uint64_t>(value));
  return std::to_string(value);
}

void run_case(const auto& body, auto& proof) {
  try {
    body(proof);
  } catch (const EndOfCase&) {
    // It was the start or a step of a loop, and its goal is shown.
  }
}

/// One lemma, right or broken, written out for the solver.
class Attempt {
 public:
  Attempt(const Lemma& lemma, bool broken) : lemma_{lemma}, broken_{broken} {
    Writer writer{sheet_, broken, lemma};
    run_case(lemma.on_terms, writer);
    has_flaw_ = writer.has_flaw();
  }

  const Sheet& sheet() const { return sheet_; }
  bool has_flaw() const { return has_flaw_; }
  bool is_broken() const { return broken_; }

  /// With no name, all of them.
  std::vector<NodeId> goals(std::string_view name = {}) const {
    std::vector<NodeId> nodes;
    for (const Sheet::Named& goal : sheet_.goals)
      if (name.empty() || goal.name == name) nodes.push_back(goal.node);
    return nodes;
  }

  /// Divisions come first: the integer kernel cannot be run unless they are sound.
  std::vector<std::string> goal_names() const {
    std::vector<std::string> names;
    for (const Sheet::Named& goal : sheet_.goals)
      if (std::ranges::count(names, goal.name) == 0) names.push_back(goal.name);
    std::ranges::stable_partition(names,
                                  [](const std::string& name) { return name == division_goal; });
    return names;
  }

  Counterexample counterexample(const std::string& goal, const Values& values) const {
    Counterexample found{lemma_.name, goal, {}};
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Sheet::Named& unknown = sheet_.unknowns[i];
      found.values.emplace_back(unknown.name,
                                value_text(sheet_.nodes[number(unknown.node)].op, values[i]));
    }
    // Running a kernel into an overflow or a division by zero would be undefined.
    if (goal == division_goal || goal == overflow_goal) return found;
    Replayer replayer{sheet_, values, broken_, lemma_};
    run_case(lemma_.on_integers, replayer);
    found.replayed = replayer.refutes(goal);
    return found;
  }

 private:
  const Lemma& lemma_;
  bool broken_;
  bool has_flaw_ = false;
  Sheet sheet_;
};

struct Finding {
  std::optional<Counterexample> counterexample;
  /// A goal that the solver could not decide.
  std::optional<std::string> undecided;
};

Finding examine(const Attempt& attempt, Solver& solver, bool minimise) {
  Finding finding;
  for (const std::string& goal : attempt.goal_names()) {
    const std::vector<NodeId> nodes = attempt.goals(goal);
    // Z3 can lose its way among products of large numbers, where a flaw shows among tiny ones.
    const bool is_tiny = attempt.is_broken() && goal != division_goal && goal != overflow_goal &&
                         solver.can_fail(nodes, Sought::tiny) == Answer::possible;
    const Sought sought = is_tiny ? Sought::tiny : Sought::any;
    const Answer answer = is_tiny ? Answer::possible : solver.can_fail(nodes, sought);
    if (answer == Answer::unknown) finding.undecided = goal;
    if (answer != Answer::possible) continue;
    // Values are made small so that they can be replayed, which those of an overflow cannot.
    const bool as_found = goal == overflow_goal && !minimise;
    finding.counterexample = attempt.counterexample(
        goal, as_found ? solver.last_counterexample()
                       : solver.small_counterexample(nodes, sought, minimise));
    break;
  }
  return finding;
}

void give_up(Outcome& outcome, std::string cause) {
  if (outcome.verdict != Verdict::holds) return;
  outcome.verdict = Verdict::unknown;
  outcome.cause = std::move(cause);
}

void prove_lemma(const Lemma& lemma, const ProverOptions& options, Outcome& outcome) {
  const Attempt attempt{lemma, false};
  Solver solver{attempt.sheet(), options.effort};
  if (attempt.sheet().goals.empty())
    give_up(outcome, fmt::format("{} has no goal", quote(lemma.name)));
  if (solver.can_hypotheses_hold() != Answer::possible)
    give_up(outcome, fmt::format("the hypotheses of {} were not shown to be satisfiable",
                                 quote(lemma.name)));
  const Finding finding = examine(attempt, solver, true);
  if (finding.counterexample) {
    outcome.verdict = Verdict::fails;
    outcome.counterexample = finding.counterexample;
    outcome.cause = finding.counterexample->text();
  } else if (finding.undecided) {
    give_up(outcome, fmt::format("Z3 could not decide {} in {}", quote(*finding.undecided),
                                 quote(lemma.name)));
  }
  if (!attempt.has_flaw() || outcome.refutation) return;
  const Attempt broken{lemma, true};
  Solver refuter{broken.sheet(), options.effort};
  outcome.refutation = examine(broken, refuter, options.minimise_refutations).counterexample;
}

}  // namespace

std::vector<Lemma> cases_of(const Theorem& theorem) {
  std::vector<Lemma> cases;
  std::vector<Lemma> open = theorem.lemmas;
  for (std::size_t next = 0; next < open.size(); ++next) {
    try {
      const Attempt whole{open[next], false};
      cases.push_back(open[next]);
    } catch (const NewLoop&) {
      for (const Phase phase : every<Phase>()) {
        Lemma part = open[next];
        part.phases.push_back(phase);
        part.name += fmt::format(", {}", word(phase));
        open.push_back(std::move(part));
      }
    }
  }
  return cases;
}

std::string Counterexample::text() const {
  std::string list;
  for (const auto& [name, value] : values)
    list += fmt::format("{}{} = {}", list.empty() ? "" : ", ", name, value);
  return fmt::format("in {}, {} is false for {}{}", quote(lemma), quote(goal), list,
                     replayed ? " (replayed on the integer kernel)" : "");
}

Outcome prove(const Theorem& theorem, const ProverOptions& options) {
  Outcome outcome{&theorem};
  if (theorem.step != nullptr) {
    outcome.step = prove(*theorem.step, options.steps);
    outcome.verdict = outcome.step->verdict;
    outcome.cause = outcome.step->cause;
    return outcome;
  }
  for (const Lemma& lemma : cases_of(theorem))
    if (outcome.verdict != Verdict::fails) prove_lemma(lemma, options, outcome);
  const std::optional<Counterexample>& refutation = outcome.refutation;
  if (!refutation || !(refutation->replayed || refutation->goal == overflow_goal))
    give_up(outcome, "its broken variant was not refuted, so the proof may show nothing");
  return outcome;
}

std::vector<Outcome> prove(const std::vector<const Theorem*>& theorems,
                           const ProverOptions& options) {
  std::vector<Outcome> outcomes(theorems.size());
  const auto prove_one = [&](std::size_t i) {
    try {
      outcomes[i] = prove(*theorems[i], options);
    } catch (const std::exception& error) {
      outcomes[i] = {theorems[i], Verdict::unknown, error.what()};
    }
    if (options.on_done) options.on_done();
  };
  tbb::parallel_for(std::size_t{0}, theorems.size(), prove_one, tbb::simple_partitioner{});
  return outcomes;
}

std::string smt_lib(const Theorem& theorem, const Lemma& lemma) {
  const Attempt attempt{lemma, false};
  return fmt::format("; {}: {}\n; Lemma: {}\n{}", theorem.id(), theorem.statement, lemma.name,
                     Solver{attempt.sheet()}.smt_lib(attempt.goals()));
}

}  // namespace floorproof::proofs
