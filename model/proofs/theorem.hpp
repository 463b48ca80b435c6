// How a theorem is written: once, as a template that runs on Z3 terms to be proved and on integers
// to replay a counterexample.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "model/proofs/term.hpp"
#include "model/steps/step_theorem.hpp"
#include "spec/rules/kernels/number.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof::proofs {

using kernel::implies;
using kernel::Integer;
using kernel::only_if;
using kernel::select;
using kernel::Truth;

/// One number type for amounts, counts and kinds alike.
template <Integer N>
struct Uniform {
  using Amount = N;
  using Count = N;
  using Kind = N;
  using Truth = kernel::Truth<N>;
};

/// The word of 64 bits that goes with a number type.
template <Integer N>
using WordOf = std::conditional_t<std::same_as<N, Term>, Bits, std::uint64_t>;

/// What one case of a lemma does at a loop: show that the invariant holds at its start, show that a
/// step keeps it, or go on from any state that has it.
enum class Phase : std::uint8_t { start, step, end };
constexpr auto words_for(Phase) { return word_list("start", "step", "end"); }
struct EndOfCase {};
/// Thrown at a loop that has no phase yet, so that the prover makes three cases of it.
struct NewLoop {};

template <Integer N>
class Proof {
 public:
  Proof(bool broken, std::span<const Phase> phases) : broken_{broken}, phases_{phases} {}
  Proof(const Proof&) = delete;
  Proof& operator=(const Proof&) = delete;
  virtual ~Proof() = default;

  /// Each unknown needs a name of its own.
  virtual N any(const std::string& name) = 0;
  virtual Truth<N> flag(const std::string& name) = 0;
  virtual WordOf<N> bits(const std::string& name) {
    if constexpr (std::same_as<N, Term>)
      return Bits::unknown(name);
    else
      return static_cast<std::uint64_t>(any(name));
  }
  virtual void assume(Truth<N> hypothesis) = 0;
  virtual void show(std::string_view goal, Truth<N> claim) = 0;
  /// From here on, every sum, difference and product must fit in 64 bits.
  virtual void watch_overflow() = 0;

  N at_least(const std::string& name, std::int64_t lowest) {
    const N value = any(name);
    assume(N{lowest} <= value);
    return value;
  }
  N natural(const std::string& name) { return at_least(name, 0); }
  N positive(const std::string& name) { return at_least(name, 1); }
  N between(const std::string& name, std::int64_t lowest, std::int64_t highest) {
    const N value = at_least(name, lowest);
    assume(value <= N{highest});
    return value;
  }

  /// Induction: the variables after any number of steps. Each takes them as its arguments.
  template <std::size_t Size>
  std::array<N, Size> loop(const std::string& name, std::array<N, Size> variables, auto invariant,
                           auto step) {
    if (phases_.empty()) throw NewLoop{};
    const Phase phase = std::exchange(phases_, phases_.subspan(1)).front();
    if (phase != Phase::start) {
      for (std::size_t i = 0; i < Size; ++i)
        variables[i] = any(name + ", variable " + std::to_string(i + 1));
      assume(std::apply(invariant, variables));
    }
    if (phase == Phase::end) return variables;
    if (phase == Phase::step) variables = std::apply(step, variables);
    show("the invariant of " + name, std::apply(invariant, variables));
    throw EndOfCase{};
  }

  /// `right`, except in the theorem's broken variant, which the solver must refute.
  template <class T>
  T unless_broken(T right, T wrong) {
    has_flaw_ = true;
    return broken_ ? wrong : right;
  }
  bool has_flaw() const { return has_flaw_; }

 private:
  bool broken_;
  bool has_flaw_ = false;
  std::span<const Phase> phases_;
};

struct Lemma {
  template <class Body>
  Lemma(std::string lemma_name, Body body)
      : name{std::move(lemma_name)}, on_terms{body}, on_integers{body} {}

  std::string name;
  std::function<void(Proof<Term>&)> on_terms;
  std::function<void(Proof<std::int64_t>&)> on_integers;
  /// One for each loop that this case meets.
  std::vector<Phase> phases{};
};

struct Theorem {
  RuleId rule{};
  std::string_view guarantee;
  std::string_view statement;
  /// What is wrong with the broken variant.
  std::string_view flaw;
  std::vector<Lemma> lemmas;
  /// What limits it, if anything does. Amounts never do.
  std::string bound{};
  /// In place of lemmas and a flaw, for a theorem about a step of the reference itself.
  const steps::StepTheorem* step = nullptr;

  std::string id() const { return std::string{name_of(rule)} + "/" + std::string{guarantee}; }
};

using Theorems = std::vector<Theorem>;

const Theorems& all_theorems();

// Its chapters.
Theorems share_theorems();
Theorems lane_theorems();
Theorems claim_theorems();
Theorems stock_theorems();
Theorems buffer_theorems();
Theorems junction_theorems();
Theorems precedence_theorems();
Theorems clock_theorems();
Theorems sliding_theorems();
Theorems part_theorems();
Theorems overflow_theorems();
// Those on the lane engines.
Theorems travel_theorems();
Theorems gap_theorems();
Theorems stamp_theorems();
Theorems bitmap_theorems();
Theorems chain_theorems();

}  // namespace floorproof::proofs
