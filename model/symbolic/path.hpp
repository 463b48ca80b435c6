// One run on terms: its unknowns, the values that they have in it, and all that it decided.
#pragma once

#include <z3++.h>

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/symbolic/search.hpp"
#include "model/symbolic/sum.hpp"

namespace symbolic {

class Path final : public Inputs {
 public:
  /// Each unknown takes its value in the model, or the nearest that is in its range.
  Path(const z3::model& model, const std::function<void(Inputs&)>& run);

  /// The one that is running on this thread.
  static Path& current();

  Number any(const std::string& name, std::int64_t lowest, std::int64_t highest) override;
  z3::context& context() const { return given_.ctx(); }

  TermId add(Sum sum);
  const Sum& sum_of(TermId term) const { return sums_[static_cast<std::size_t>(term) - 1]; }
  Sum atom(const z3::expr& term, const Range& range, const Whole& value);
  z3::expr expression(const Sum& sum) const;
  Range range_of(const Sum& sum) const;
  Whole value_of(const Sum& sum) const;
  /// The same, as Z3 works it out from the expression.
  std::int64_t evaluate(const Sum& sum) const;

  /// That the sum is below zero.
  z3::expr is_negative(const Sum& sum) const;
  /// Whether it is so here. That becomes part of the path's condition.
  bool decide_negative(const Sum& sum);
  /// That it is at least zero and below the limit, as one decision.
  bool decide_within(const Sum& sum, const Sum& limit);

  const Values& values() const { return values_; }
  /// In the order that they were made. Any values that make them all true take this path.
  const std::vector<z3::expr>& decisions() const { return decisions_; }
  /// The ranges of the unknowns that came after so many decisions.
  z3::expr_vector ranges_from(std::size_t decision) const;

 private:
  struct Atom {
    z3::expr term;
    Range range;
    Whole value;
  };

  z3::expr numeral(const Whole& value) const;
  bool decide(const z3::expr& formula, bool is_true);

  z3::model given_;
  z3::model taken_{given_.ctx()};
  Values values_;
  std::vector<Sum> sums_;
  std::vector<Atom> atoms_;
  std::vector<z3::expr> decisions_;
  std::vector<std::pair<std::size_t, z3::expr>> ranges_;
  // By Z3's ids.
  std::unordered_map<unsigned, AtomId> known_atoms_;
  std::unordered_set<unsigned> decided_;
};

}  // namespace symbolic
