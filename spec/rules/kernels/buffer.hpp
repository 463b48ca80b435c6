// The rows of a machine's buffer, and the arithmetic of one that has no stock.
#pragma once

#include <limits>

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

/// The stamp of a row with no demand. It ranks after every real stamp.
inline constexpr std::int64_t not_waiting = std::numeric_limits<std::int64_t>::max();

template <Domain D>
struct Row {
  typename D::Kind kind;
  typename D::Truth fluid;
  /// The stock's setting names its kind.
  typename D::Truth named;
  /// The last rebuild found its kind in the list of a supplied stock, or on an input pipe.
  typename D::Truth kept;
  typename D::Amount held;
  typename D::Amount share;
  typename D::Amount inbound;
  typename D::Amount outbound;
  typename D::Count demand_since;

  bool operator==(const Row&) const = default;
};

/// Never below zero, though a row may hold more than its share after a toggle.
template <Quantity N>
constexpr N room_left(N share, N used) {
  return at_least_zero(share - used);
}

template <Quantity N>
struct Transfer {
  N held;
  /// What is still to be moved by later rows.
  N rest;
};

/// One row's part of an arrival.
template <Quantity N>
constexpr Transfer<N> fill(N held, N share, N amount) {
  const N moved = least(amount, room_left(share, held));
  return {held + moved, amount - moved};
}

/// One row's part of a withdrawal.
template <Quantity N>
constexpr Transfer<N> draw(N held, N amount) {
  const N moved = least(amount, held);
  return {held - moved, amount - moved};
}

/// A run may start a tolerance short, but never on nothing.
template <Quantity N>
constexpr Truth<N> holds_enough(N held, N needed, N tolerance) {
  return N{0} < held && needed - tolerance <= held;
}

template <Domain D>
constexpr typename D::Truth row_is_sound(const Row<D>& row) {
  using N = typename D::Amount;
  return N{0} <= row.held && N{0} <= row.share && N{0} <= row.inbound && N{0} <= row.outbound;
}

}  // namespace floorproof::kernel
