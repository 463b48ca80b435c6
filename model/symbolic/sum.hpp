// A term, as a constant and multiples of atoms. Z3 is far quicker when like terms have been
// gathered, and is not asked at all about what then cancels.
#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/multiprecision/cpp_int.hpp>

namespace symbolic {

/// It throws rather than overflow.
using Whole = boost::multiprecision::checked_int128_t;

/// An unknown, a choice between two terms, or a quotient.
enum class AtomId : std::uint32_t {};

struct Sum {
  Whole constant = 0;
  /// None is zero.
  boost::container::flat_map<AtomId, Whole> factors{};

  Sum plus(const Sum& other, const Whole& times) const {
    Sum sum = *this;
    sum.constant += other.constant * times;
    for (const auto& [atom, factor] : other.factors) {
      sum.factors[atom] += factor * times;
      if (sum.factors[atom] == 0) sum.factors.erase(atom);
    }
    return sum;
  }

  /// Of its factors.
  Whole common_divisor() const {
    Whole divisor = 0;
    for (const auto& [atom, factor] : factors) divisor = gcd(divisor, abs(factor));
    return divisor;
  }

  /// Rounded down. The divisor is above zero, and divides each factor.
  Sum over(const Whole& divisor) const {
    Sum sum = *this;
    sum.constant = constant / divisor - (constant % divisor < 0 ? 1 : 0);
    for (auto& [atom, factor] : sum.factors) factor /= divisor;
    return sum;
  }
};

/// All that a term can be, going by the ranges of the unknowns alone.
struct Range {
  Whole lowest;
  Whole highest;
};

}  // namespace symbolic
