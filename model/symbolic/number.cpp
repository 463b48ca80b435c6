#include "model/symbolic/number.hpp"

#include <stdexcept>

#include "model/symbolic/path.hpp"

// A truth's term stands for "this is below zero".
namespace symbolic {
namespace {

/// A quotient with no more values than this is decided, which Z3 finds easier.
constexpr int few_values = 8;

Sum sum_of(Number number) {
  return number.is_constant() ? Sum{static_cast<std::int64_t>(number)}
                              : Path::current().sum_of(number.term());
}

Number number_of(Sum sum) {
  if (sum.factors.empty() && abs(sum.constant) < INT64_MAX)
    return static_cast<std::int64_t>(sum.constant);
  return Number::of(Path::current().add(std::move(sum)));
}

/// From here on the path is about this value of it.
Whole decided(const Sum& sum) {
  Whole value = Path::current().value_of(sum);
  Path::current().decide_within(sum.plus(Sum{value}, -1), {1});
  return value;
}

}  // namespace

bool Truth::decide() const {
  return Path::current().decide_negative(Path::current().sum_of(term_));
}

Truth Truth::negated() const {
  return Truth{Path::current().add(Sum{-1}.plus(Path::current().sum_of(term_), -1))};
}

Number Number::of(TermId term) {
  Number number;
  number.term_ = term;
  return number;
}

std::int64_t Number::decide() const { return static_cast<std::int64_t>(decided(sum_of(*this))); }

Number Number::sum(Number a, Number b) { return number_of(sum_of(a).plus(sum_of(b), 1)); }

Number Number::difference(Number a, Number b) { return number_of(sum_of(a).plus(sum_of(b), -1)); }

// Of two terms one is decided, and so is the quotient by a term. So every condition is linear.
Number Number::product(Number a, Number b) {
  if (sum_of(b).factors.empty()) std::swap(a, b);
  return number_of(Sum{}.plus(sum_of(b), decided(sum_of(a))));
}

Number Number::quotient(Number a, Number b) {
  // C++ rounds toward zero, and Z3 down.
  if (b == 0) throw std::domain_error{"a division by zero"};
  if (b < 0) return -(a / -b);
  if (a < 0) return -(-a / b);

  Path& path = Path::current();
  const Sum numerator = sum_of(a);
  const Sum divisor = sum_of(b);
  const Whole value = path.value_of(numerator) / path.value_of(divisor);
  if (divisor.factors.empty()) {
    const Whole& by = divisor.constant;
    if (numerator.common_divisor() % by == 0) return number_of(numerator.over(by));
    const Range range = path.range_of(numerator);
    const Range quotients{Sum{range.lowest}.over(by).constant,
                          Sum{range.highest}.over(by).constant};
    if (quotients.highest - quotients.lowest >= few_values)
      return number_of(
          path.atom(path.expression(numerator) / path.expression(divisor), quotients, value));
  }
  path.decide_within(numerator.plus(divisor, -value), divisor);
  return number_of({value});
}

Truth Number::equality(Number a, Number b) {
  return Path::current().decide_within(sum_of(a - b), {1});
}

Truth Number::inequality(Number a, Number b) {
  Sum lead = sum_of(a - b);
  const Range range = Path::current().range_of(lead);
  if (range.highest < 0 || range.lowest >= 0) return range.highest < 0;
  return Truth{Path::current().add(std::move(lead))};
}

Number if_then_else(Truth condition, Number if_true, Number if_false) {
  Path& path = Path::current();
  const Sum test = path.sum_of(condition.term());
  const Sum first = sum_of(if_true);
  const Sum second = sum_of(if_false);
  // A common factor stays outside, so that a whole number of units is still seen to be one.
  const Whole factor = gcd(gcd(first.common_divisor(), abs(first.constant)),
                           gcd(second.common_divisor(), abs(second.constant)));
  if (factor == 0) return 0;
  const Sum one = first.over(factor);
  const Sum other = second.over(factor);
  const Range range{std::min(path.range_of(one).lowest, path.range_of(other).lowest),
                    std::max(path.range_of(one).highest, path.range_of(other).highest)};
  const Sum choice =
      path.atom(z3::ite(path.is_negative(test), path.expression(one), path.expression(other)),
                range, path.value_of(path.value_of(test) < 0 ? one : other));
  return number_of(Sum{}.plus(choice, factor));
}

std::int64_t shown(Number number) {
  return number.is_constant() ? static_cast<std::int64_t>(number)
                              : Path::current().evaluate(sum_of(number));
}

}  // namespace symbolic
