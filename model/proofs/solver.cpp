#include "model/proofs/solver.hpp"

#include <z3++.h>

#include <algorithm>
#include "spec/data/ids.hpp"

namespace floorproof::proofs {

class Solver::Session {
 public:
  Session(const Sheet& sheet, unsigned effort) : sheet_{sheet}, effort_{effort} {
    // Expressions are only ever copied: move assignment leaks in Z3 4.8.
    expressions_.reserve(sheet.nodes.size());
    for (const Sheet::Node& node : sheet.nodes) expressions_.push_back(translate(node));
  }

  z3::expr hypotheses() { return all_of(sheet_.hypotheses); }
  z3::expr failure(std::span<const NodeId> goals, Sought sought) {
    constexpr std::int64_t tiny = 4;
    const z3::expr question = hypotheses() && !all_of(goals);
    return sought == Sought::tiny ? question && all_within(tiny) : question;
  }

  /// The plain core first, since the default solver can run past its limits; then tactics.
  Answer ask(const z3::expr& question) {
    z3::solver core{context_, z3::solver::simple{}};
    core.set("arith.solver", 2U);
    const Answer answer = ask(core, question, effort_ / 40);
    if (answer != Answer::unknown) return answer;
    z3::params expand{context_};
    expand.set("som", true);
    z3::solver tactics =
        (z3::tactic{context_, "solve-eqs"} & z3::with(z3::tactic{context_, "simplify"}, expand) &
         z3::tactic{context_, "smt"})
            .mk_solver();
    return ask(tactics, question, effort_);
  }

  /// Finds a small power of two that bounds every number, then moves the first few toward zero.
  Values minimise(const z3::expr& question, std::size_t most_moved) {
    z3::expr_vector chosen{context_};
    chosen.push_back(question);
    ask(question);
    const auto small = [](std::int64_t value) { return -4096 <= value && value <= 4096; };
    if (most_moved == 0 && std::ranges::all_of(values_, small)) return values_;
    for (std::int64_t bound = 2; bound < (std::int64_t{1} << 60); bound *= bound < 256 ? 2 : 64)
      if (tighten(chosen, all_within(bound))) break;
    for (std::size_t i = 0; i < std::min(sheet_.unknowns.size(), most_moved); ++i) {
      const z3::expr& unknown = at(sheet_.unknowns[i].node);
      if (!unknown.is_int()) continue;
      for (std::int64_t too_small = -1; std::abs(values_[i]) - too_small > 1;) {
        const std::int64_t middle = too_small + (std::abs(values_[i]) - too_small) / 2;
        if (!tighten(chosen, within(unknown, middle))) too_small = middle;
      }
      chosen.push_back(unknown == context_.int_val(values_[i]));
    }
    return values_;
  }

  const Values& last_values() const { return values_; }

  std::string script(const z3::expr& question) {
    z3::solver solver{context_, z3::solver::simple{}};
    solver.add(question);
    return "(set-logic ALL)\n" + solver.to_smt2("unsat");
  }

 private:
  const z3::expr& at(NodeId node) const { return expressions_[number(node)]; }

  z3::expr all_of(std::span<const NodeId> nodes) {
    z3::expr_vector all{context_};
    all.push_back(context_.bool_val(true));
    all.push_back(context_.bool_val(true));  // SMT-LIB's `and` needs two arguments.
    for (const NodeId node : nodes) all.push_back(at(node));
    return z3::mk_and(all);
  }

  z3::expr within(const z3::expr& value, std::int64_t bound) {
    return context_.int_val(-bound) <= value && value <= context_.int_val(bound);
  }

  z3::expr all_within(std::int64_t bound) {
    z3::expr_vector limits{context_};
    for (const Sheet::Named& unknown : sheet_.unknowns)
      if (at(unknown.node).is_int()) limits.push_back(within(at(unknown.node), bound));
    return z3::mk_and(limits);
  }

  bool tighten(z3::expr_vector& chosen, const z3::expr& limit) {
    if (ask(z3::mk_and(chosen) && limit) != Answer::possible) return false;
    chosen.push_back(limit);
    return true;
  }

  Answer ask(z3::solver& solver, const z3::expr& question, unsigned effort) {
    solver.set("rlimit", std::max(effort, 1U));
    // Z3 would take Ctrl-C for itself, and only give up on one question.
    solver.set("ctrl_c", false);
    solver.add(question);
    const z3::check_result result = solver.check();
    if (result != z3::sat) return result == z3::unsat ? Answer::impossible : Answer::unknown;
    const z3::model model = solver.get_model();
    values_.clear();
    for (const Sheet::Named& unknown : sheet_.unknowns) {
      const z3::expr value = model.eval(at(unknown.node), true);
      std::int64_t number = value.is_true() ? 1 : 0;
      if (value.is_int() && !value.is_numeral_i64(number)) number = INT64_MAX;
      if (value.is_bv()) number = static_cast<std::int64_t>(value.get_numeral_uint64());
      values_.push_back(number);
    }
    return Answer::possible;
  }

  z3::expr translate(const Sheet::Node& node) {
    using Op = Sheet::Operator;
    const auto operand = [&](std::size_t i) { return at(node.operands[i]); };
    const auto name = [&] {
      return sheet_.unknowns[static_cast<std::size_t>(node.value)].name.c_str();
    };
    const auto word = [&] { return context_.bv_val(static_cast<std::uint64_t>(node.value), 64); };
    switch (node.op) {
      case Op::number: return context_.int_val(node.value);
      case Op::truth: return context_.bool_val(node.value != 0);
      case Op::unknown_number: return context_.int_const(name());
      case Op::unknown_truth: return context_.bool_const(name());
      case Op::add: return operand(0) + operand(1);
      case Op::subtract: return operand(0) - operand(1);
      case Op::multiply: return operand(0) * operand(1);
      case Op::quotient: return operand(0) / operand(1);
      case Op::remainder: return z3::mod(operand(0), operand(1));
      case Op::less: return operand(0) < operand(1);
      case Op::at_most: return operand(0) <= operand(1);
      case Op::equal: return operand(0) == operand(1);
      case Op::both: return operand(0) && operand(1);
      case Op::either: return operand(0) || operand(1);
      case Op::negation: return !operand(0);
      case Op::word: return word();
      case Op::unknown_word: return context_.bv_const(name(), 64);
      case Op::bit_and: return operand(0) & operand(1);
      case Op::bit_or: return operand(0) | operand(1);
      case Op::shift_left: return z3::shl(operand(0), word());
      case Op::shift_right: return z3::lshr(operand(0), word());
      case Op::select: break;
    }
    return z3::ite(operand(0), operand(1), operand(2));
  }

  const Sheet& sheet_;
  unsigned effort_;
  z3::context context_;
  std::vector<z3::expr> expressions_;
  /// From the last question that could be satisfied.
  Values values_;
};

Solver::Solver(const Sheet& sheet, unsigned effort)
    : session_{std::make_unique<Session>(sheet, effort)} {}
Solver::~Solver() = default;

Answer Solver::can_hypotheses_hold() { return session_->ask(session_->hypotheses()); }

Answer Solver::can_fail(std::span<const NodeId> goals, Sought sought) {
  return session_->ask(session_->failure(goals, sought));
}

Values Solver::last_counterexample() const { return session_->last_values(); }

Values Solver::small_counterexample(std::span<const NodeId> goals, Sought sought, bool smallest) {
  return session_->minimise(session_->failure(goals, sought), smallest ? 24 : 0);
}

std::string Solver::smt_lib(std::span<const NodeId> goals) {
  return session_->script(session_->failure(goals, Sought::any));
}

}  // namespace floorproof::proofs
