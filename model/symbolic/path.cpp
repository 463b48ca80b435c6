#include "model/symbolic/path.hpp"

#include <algorithm>
#include <utility>

namespace symbolic {
namespace {

// The reference's `a + b` has no room for an argument that says where.
thread_local Path* running = nullptr;

/// A loop on an unknown may never end.
constexpr std::size_t most_decisions = 5'000;

}  // namespace

Path::Path(const z3::model& model, const std::function<void(Inputs&)>& run) : given_{model} {
  running = this;
  run(*this);
  running = nullptr;
}

Path& Path::current() { return *running; }

Number Path::any(const std::string& name, std::int64_t lowest, std::int64_t highest) {
  if (lowest > highest) throw Unfinished{name + " has no values"};
  // With its range in its name, an unknown has one range on every path.
  const std::string full = name + ' ' + std::to_string(lowest) + ' ' + std::to_string(highest);
  const z3::expr unknown = context().int_const(full.c_str());
  const std::int64_t value =
      std::clamp(given_.eval(unknown, true).get_numeral_int64(), lowest, highest);
  if (!values_.emplace(name, value).second) throw Unfinished{"two unknowns are named " + name};
  z3::func_decl declaration = unknown.decl();
  z3::expr its_value = numeral(value);
  taken_.add_const_interp(declaration, its_value);
  ranges_.emplace_back(decisions_.size(), context().int_val(lowest) <= unknown &&
                                              unknown <= context().int_val(highest));
  return Number::of(add(atom(unknown, {lowest, highest}, value)));
}

TermId Path::add(Sum sum) {
  sums_.push_back(std::move(sum));
  return static_cast<TermId>(sums_.size());
}

Sum Path::atom(const z3::expr& term, const Range& range, const Whole& value) {
  const auto [entry, is_new] =
      known_atoms_.try_emplace(term.id(), static_cast<AtomId>(atoms_.size()));
  if (is_new) atoms_.push_back({term, range, value});
  return {0, {{entry->second, 1}}};
}

z3::expr Path::numeral(const Whole& value) const {
  return abs(value) < INT64_MAX ? context().int_val(static_cast<std::int64_t>(value))
                                : context().int_val(value.str().c_str());
}

z3::expr Path::expression(const Sum& sum) const {
  z3::expr_vector parts{context()};
  for (const auto& [id, factor] : sum.factors) {
    const z3::expr& term = atoms_[static_cast<std::size_t>(id)].term;
    parts.push_back(factor == 1 ? term : numeral(factor) * term);
  }
  if (sum.constant != 0 || parts.empty()) parts.push_back(numeral(sum.constant));
  return parts.size() == 1 ? parts[0] : z3::sum(parts);
}

Range Path::range_of(const Sum& sum) const {
  Range range{sum.constant, sum.constant};
  for (const auto& [id, factor] : sum.factors) {
    const auto& [lowest, highest] = atoms_[static_cast<std::size_t>(id)].range;
    range.lowest += factor * (factor > 0 ? lowest : highest);
    range.highest += factor * (factor > 0 ? highest : lowest);
  }
  return range;
}

Whole Path::value_of(const Sum& sum) const {
  Whole value = sum.constant;
  for (const auto& [id, factor] : sum.factors)
    value += factor * atoms_[static_cast<std::size_t>(id)].value;
  return value;
}

std::int64_t Path::evaluate(const Sum& sum) const {
  std::int64_t value = 0;
  if (!taken_.eval(expression(sum)).is_numeral_i64(value))
    throw Unfinished{"a number passed 64 bits"};
  return value;
}

// Each comparison has one spelling, so that Z3 sees when it meets the same one again.
z3::expr Path::is_negative(const Sum& sum) const {
  if (sum.factors.begin()->second < 0) return !is_negative(Sum{-1}.plus(sum, -1));
  Sum reduced = sum.over(sum.common_divisor());
  const Whole bound = -std::exchange(reduced.constant, 0) - 1;
  return expression(reduced) <= numeral(bound);
}

bool Path::decide_negative(const Sum& sum) {
  if (const Range range = range_of(sum); range.highest < 0 || range.lowest >= 0)
    return range.highest < 0;
  return decide(is_negative(sum), value_of(sum) < 0);
}

bool Path::decide_within(const Sum& sum, const Sum& limit) {
  const Sum excess = sum.plus(limit, -1);
  if (range_of(sum).highest < 0 || range_of(excess).lowest >= 0) return false;
  if (range_of(sum).lowest >= 0) return decide_negative(excess);
  if (range_of(excess).highest < 0) return !decide_negative(sum);
  return decide(!is_negative(sum) && is_negative(excess),
                value_of(sum) >= 0 && value_of(excess) < 0);
}

bool Path::decide(const z3::expr& formula, bool is_true) {
  if (formula.is_not()) return !decide(formula.arg(0), !is_true);
  if (decisions_.size() == most_decisions) throw Unfinished{"a path did not end"};
  if (decided_.insert(formula.id()).second) decisions_.push_back(is_true ? formula : !formula);
  return is_true;
}

z3::expr_vector Path::ranges_from(std::size_t decision) const {
  z3::expr_vector ranges{context()};
  for (const auto& [before, range] : ranges_)
    if (before >= decision) ranges.push_back(range);
  return ranges;
}

}  // namespace symbolic
