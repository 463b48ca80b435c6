// Time: what a frame is worth at each rate, and how runs and the supply spend it.
#pragma once

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

/// ⌊rate × phase ÷ period⌋, for a phase of at most one period, without forming the product.
template <Integer N>
constexpr N accrued(N rate, N phase, N period) {
  return rate / period * phase + rate % period * phase / period;
}

/// What a rate yields between two readings of the clock. The second may be periods later.
template <Integer N>
constexpr N yield_between(N rate, N phase, N later_phase, N period) {
  return rate * (later_phase / period) + accrued(rate, later_phase % period, period) -
         accrued(rate, phase, period);
}

/// One of `parts` equal parts of a total, from zero, rounded so that they add up.
template <Integer N>
constexpr N equal_part(N total, N part, N parts) {
  return accrued(total, part + N{1}, parts) - accrued(total, part, parts);
}

template <Quantity N>
struct Countdown {
  N left;
  /// The frame's time that is still unspent, for whatever follows at once.
  N spare;
};

template <Quantity N>
constexpr Countdown<N> count_down(N left, N time) {
  const N spent = least(left, time);
  return {left - spent, time - spent};
}

/// A minute's supply of one unit, in the millionths × microseconds that the accumulator counts.
inline constexpr std::int64_t supply_unit = 60 * million * million;

template <Integer N>
constexpr N accumulate_supply(N saved, N per_minute, N time) {
  return saved + per_minute * time;
}

template <Integer N>
constexpr N supply_due(N saved) {
  return saved / N{supply_unit};
}

/// What stays in the accumulator after `given` units: at most one unit.
template <Integer N>
constexpr N save_supply(N saved, N given) {
  return least(saved - given * N{supply_unit}, N{supply_unit});
}

}  // namespace floorproof::kernel
