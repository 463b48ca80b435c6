// What a lane kernel may do with a number. The engines supply integers, the proofs Z3 terms.
//
// It repeats a little of the reference's kernels on purpose: an engine shares no code with them.
#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

namespace floorproof::lanes {

template <class N>
using Truth = decltype(std::declval<N>() < std::declval<N>());

template <std::copyable T>
constexpr T select(bool condition, T if_true, T if_false) {
  return condition ? if_true : if_false;
}

template <class N>
concept Number = requires(N a, N b) {
  N{std::int64_t{0}};
  { a + b } -> std::same_as<N>;
  { a - b } -> std::same_as<N>;
  { select(a < b, a, b) } -> std::same_as<N>;
};

template <Number N>
constexpr N smaller(N a, N b) {
  return select(b < a, b, a);
}

template <Number N>
constexpr N larger(N a, N b) {
  return select(a < b, b, a);
}

}  // namespace floorproof::lanes
