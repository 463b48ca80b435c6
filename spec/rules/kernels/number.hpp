// What a kernel may do with a number. The reference supplies integers, the proofs Z3 terms.
//
// A comparison of terms is not a bool, so a kernel cannot branch on one: it uses `select`.
#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

#include "spec/data/ids.hpp"
#include "spec/data/units.hpp"

namespace floorproof::kernel {

template <class N>
using Truth = decltype(std::declval<N>() < std::declval<N>());

template <class T>
constexpr T select(bool condition, T if_true, T if_false) {
  return condition ? if_true : if_false;
}

/// `%` and `/` are defined for a numerator of at least zero and a divisor above zero. The proofs
/// show that each use meets this, since C++ and Z3 round other cases differently.
template <class N>
concept Quantity = requires(N a, N b) {
  N{std::int64_t{0}};
  { a + b } -> std::same_as<N>;
  { a - b } -> std::same_as<N>;
  { a % b } -> std::same_as<N>;
  { a == b } -> std::convertible_to<Truth<N>>;
  { select(a < b, a, b) } -> std::same_as<N>;
};

template <class N>
concept Integer = Quantity<N> && requires(N a, N b) {
  { a* b } -> std::same_as<N>;
  { a / b } -> std::same_as<N>;
};

/// The types of a kernel that mixes amounts with kinds and plain counts.
template <class D>
concept Domain = Quantity<typename D::Amount> && Quantity<typename D::Count> &&
                 std::same_as<Truth<typename D::Kind>, typename D::Truth>;

struct Concrete {
  using Amount = floorproof::Amount;
  using Count = std::int64_t;
  using Kind = KindId;
  using Truth = bool;
};

template <Quantity N>
constexpr N least(N a, N b) {
  return select(b < a, b, a);
}

template <Quantity N>
constexpr N greatest(N a, N b) {
  return select(a < b, b, a);
}

template <Quantity N>
constexpr N at_least_zero(N a) {
  return greatest(a, N{0});
}

template <Quantity N>
constexpr N only_if(Truth<N> condition, N a) {
  return select(condition, a, N{0});
}

template <std::copyable B>
constexpr B implies(B premise, std::type_identity_t<B> conclusion) {
  return !premise || conclusion;
}

}  // namespace floorproof::kernel
