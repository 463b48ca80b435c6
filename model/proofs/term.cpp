#include "model/proofs/term.hpp"

#include <limits>
#include <stdexcept>

#include "spec/data/ids.hpp"

namespace floorproof::proofs {
namespace {

using Operator = Sheet::Operator;

// A kernel writes `N{0}`, which has no room for an argument that says where.
thread_local Sheet* open_sheet = nullptr;

NodeId write(const Sheet::Node& node) {
  open_sheet->nodes.push_back(node);
  return id_at<NodeId>(open_sheet->nodes.size() - 1);
}

template <class... Operands>
NodeId apply(Operator op, Operands... operands) {
  return write({op, {operands.node()...}});
}

NodeId declare(Operator op, const std::string& name) {
  const NodeId node = write({.op = op, .value = std::ssize(open_sheet->unknowns)});
  open_sheet->unknowns.push_back({name, node});
  return node;
}

void oblige(std::string_view name, Formula goal) {
  open_sheet->goals.push_back({std::string{name}, goal.node()});
}

Term arithmetic(Operator op, Term a, Term b) {
  using Limits = std::numeric_limits<std::int64_t>;
  const Term result{apply(op, a, b)};
  if (open_sheet->watch_overflow)
    oblige(overflow_goal, Term{Limits::min()} <= result && result <= Term{Limits::max()});
  return result;
}

Term division(Operator op, Term a, Term b) {
  oblige(division_goal, Term{0} <= a && Term{0} < b);
  return Term{apply(op, a, b)};
}

Bits shifted(Operator op, Bits a, int bits) {
  if (bits < 0 || bits > 63) throw std::logic_error{"a word is shifted by more than it has"};
  return Bits{write({op, {a.node()}, bits})};
}

}  // namespace

OpenSheet::OpenSheet(Sheet& sheet) { open_sheet = &sheet; }
OpenSheet::~OpenSheet() { open_sheet = nullptr; }

Formula::Formula(bool truth) : node_{write({.op = Operator::truth, .value = truth ? 1 : 0})} {}
Formula Formula::unknown(const std::string& name) {
  return Formula{declare(Operator::unknown_truth, name)};
}
Formula operator&&(Formula a, Formula b) { return Formula{apply(Operator::both, a, b)}; }
Formula operator||(Formula a, Formula b) { return Formula{apply(Operator::either, a, b)}; }
Formula operator!(Formula a) { return Formula{apply(Operator::negation, a)}; }
Formula operator==(Formula a, Formula b) { return Formula{apply(Operator::equal, a, b)}; }
Formula select(Formula condition, Formula if_true, Formula if_false) {
  return Formula{apply(Operator::select, condition, if_true, if_false)};
}

Term::Term(std::int64_t constant) : node_{write({.op = Operator::number, .value = constant})} {}
Term Term::unknown(const std::string& name) {
  return Term{declare(Operator::unknown_number, name)};
}
Term operator+(Term a, Term b) { return arithmetic(Operator::add, a, b); }
Term operator-(Term a, Term b) { return arithmetic(Operator::subtract, a, b); }
Term operator*(Term a, Term b) { return arithmetic(Operator::multiply, a, b); }
Term operator/(Term a, Term b) { return division(Operator::quotient, a, b); }
Term operator%(Term a, Term b) { return division(Operator::remainder, a, b); }
Formula operator<(Term a, Term b) { return Formula{apply(Operator::less, a, b)}; }
Formula operator<=(Term a, Term b) { return Formula{apply(Operator::at_most, a, b)}; }
Formula operator==(Term a, Term b) { return Formula{apply(Operator::equal, a, b)}; }
Term select(Formula condition, Term if_true, Term if_false) {
  return Term{apply(Operator::select, condition, if_true, if_false)};
}

Bits::Bits(std::uint64_t constant)
    : node_{write({.op = Operator::word, .value = static_cast<std::int64_t>(constant)})} {}
Bits Bits::unknown(const std::string& name) { return Bits{declare(Operator::unknown_word, name)}; }
Bits operator&(Bits a, Bits b) { return Bits{apply(Operator::bit_and, a, b)}; }
Bits operator|(Bits a, Bits b) { return Bits{apply(Operator::bit_or, a, b)}; }
Bits operator-(Bits a, Bits b) { return Bits{apply(Operator::subtract, a, b)}; }
Bits operator<<(Bits a, int bits) { return shifted(Operator::shift_left, a, bits); }
Bits operator>>(Bits a, int bits) { return shifted(Operator::shift_right, a, bits); }
Formula operator==(Bits a, Bits b) { return Formula{apply(Operator::equal, a, b)}; }

}  // namespace floorproof::proofs
