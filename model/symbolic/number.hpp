// An integer that is a constant or a Z3 term, for the reference to be compiled with.
//
// Arithmetic builds terms. Wherever the code needs a bool or a plain integer of one, it gets the
// value for the present inputs, and that decision joins the path's condition. There is no other way
// to read a term, but for `shown`.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <type_traits>

// Outside `floorproof`, which the symbolic build renames, so that both builds share it.
namespace symbolic {

/// Good only on the path that made it.
enum class TermId : std::uint32_t { none };

class Truth {
 public:
  constexpr Truth(bool constant = false) : constant_{constant} {}
  explicit Truth(TermId term) : term_{term} {}

  constexpr operator bool() const { return term_ == TermId::none ? constant_ : decide(); }
  constexpr Truth operator!() const {
    return term_ == TermId::none ? Truth{!constant_} : negated();
  }
  constexpr TermId term() const { return term_; }

 private:
  bool decide() const;
  Truth negated() const;

  bool constant_ = false;
  TermId term_ = TermId::none;
};

template <class T>
concept Plain = std::integral<T> || std::is_enum_v<T>;

class Number {
 public:
  struct Ordering;

  constexpr Number() = default;
  template <Plain T>
  constexpr explicit(std::is_enum_v<T>) Number(T constant)
      : constant_{static_cast<std::int64_t>(constant)} {}
  static Number of(TermId term);

  /// Makes a path of each value that it can have.
  template <Plain T>
  constexpr explicit operator T() const {
    return static_cast<T>(is_constant() ? constant_ : decide());
  }
  constexpr bool is_constant() const { return term_ == TermId::none; }
  constexpr TermId term() const { return term_; }

  friend constexpr Number operator+(Number a, Number b) {
    return fold(a, b, a.roughly() + b.roughly()) ? a.constant_ + b.constant_ : sum(a, b);
  }
  friend constexpr Number operator-(Number a, Number b) {
    return fold(a, b, a.roughly() - b.roughly()) ? a.constant_ - b.constant_ : difference(a, b);
  }
  friend constexpr Number operator*(Number a, Number b) {
    return fold(a, b, a.roughly() * b.roughly()) ? a.constant_ * b.constant_ : product(a, b);
  }
  friend constexpr Number operator/(Number a, Number b) {
    return fold(a, b, 0) && b.constant_ != 0 ? a.constant_ / b.constant_ : quotient(a, b);
  }
  friend constexpr Number operator%(Number a, Number b) { return a - a / b * b; }
  constexpr Number operator-() const { return 0 - *this; }
  constexpr Number& operator+=(Number other) { return *this = *this + other; }
  constexpr Number& operator-=(Number other) { return *this = *this - other; }
  constexpr Number& operator++() { return *this += 1; }
  constexpr Number operator++(int) { return ++*this - 1; }
  constexpr Number operator--(int) { return (*this -= 1) + 1; }

  friend constexpr bool operator==(Number a, Number b) {
    return fold(a, b, 0) ? a.constant_ == b.constant_ : static_cast<bool>(equality(a, b));
  }
  friend constexpr Ordering operator<=>(Number a, Number b);
  friend constexpr Truth less(Number a, Number b) {
    return fold(a, b, 0) ? Truth{a.constant_ < b.constant_} : inequality(a, b);
  }

 private:
  constexpr double roughly() const { return static_cast<double>(constant_); }
  /// Both are constants, and so can the result be.
  static constexpr bool fold(Number a, Number b, double result) {
    return a.is_constant() && b.is_constant() && -9e18 < result && result < 9e18;
  }
  std::int64_t decide() const;
  static Number sum(Number a, Number b);
  static Number difference(Number a, Number b);
  static Number product(Number a, Number b);
  static Number quotient(Number a, Number b);
  static Truth equality(Number a, Number b);
  static Truth inequality(Number a, Number b);

  std::int64_t constant_ = 0;
  TermId term_ = TermId::none;
};

/// `a < b` is `(a <=> b) < 0`, which this leaves undecided until a bool is needed.
struct Number::Ordering {
  Number a;
  Number b;

  constexpr Truth operator<(int) const { return less(a, b); }
  constexpr Truth operator>(int) const { return less(b, a); }
  constexpr Truth operator<=(int) const { return !less(b, a); }
  constexpr Truth operator>=(int) const { return !less(a, b); }
  constexpr operator std::strong_ordering() const {
    if (less(a, b)) return std::strong_ordering::less;
    return less(b, a) ? std::strong_ordering::greater : std::strong_ordering::equal;
  }
};

constexpr Number::Ordering operator<=>(Number a, Number b) { return {a, b}; }

Number if_then_else(Truth condition, Number if_true, Number if_false);

/// A kernel's choice between numbers, or units, is one term and makes no paths.
template <class T>
constexpr T select(Truth condition, T if_true, T if_false) {
  if (condition.term() == TermId::none) return condition ? if_true : if_false;
  if constexpr (std::same_as<T, Number>)
    return if_then_else(condition, if_true, if_false);
  else
    return T{if_then_else(condition, if_true.value, if_false.value)};
}

/// What Z3 makes of it for the present inputs.
std::int64_t shown(Number number);

}  // namespace symbolic
