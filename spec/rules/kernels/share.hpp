// Sharing a room: by largest remainder (machine/shares) and equally (stock/shares).
#pragma once

#include <vector>

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

/// `debt` is what the share falls short of its exact quota, times the sum of the weights.
template <Integer N>
struct Portion {
  N share;
  N debt;
};

template <Integer N>
constexpr Portion<N> round_quota_down(N room, N weight, N all_weights) {
  const N divisor = greatest(all_weights, N{1});
  const N share = room * weight / divisor;
  return {share, room * weight - share * divisor};
}

template <Integer N>
struct IndexedDebt {
  N index;
  N debt;
};

/// One step of the scan for the largest debt. The earlier one stays on a tie.
template <Integer N>
constexpr IndexedDebt<N> larger_debt(const IndexedDebt<N>& best, const IndexedDebt<N>& next) {
  const Truth<N> larger = best.debt < next.debt;
  return {select(larger, next.index, best.index), select(larger, next.debt, best.debt)};
}

template <Integer N>
constexpr Portion<N> pay(const Portion<N>& portion, Truth<N> chosen, N all_weights) {
  return {portion.share + only_if(chosen, N{1}), portion.debt - only_if(chosen, all_weights)};
}

/// Gives one leftover, if there is any, to the first largest debt. Returns how many remain.
template <Integer N>
constexpr N hand_out_leftover(std::vector<Portion<N>>& portions, N left, N all_weights) {
  IndexedDebt<N> best{N{-1}, N{0}};
  std::int64_t index = 0;
  for (const Portion<N>& portion : portions) best = larger_debt(best, {N{index++}, portion.debt});
  const Truth<N> any = N{0} < left;
  index = 0;
  for (Portion<N>& portion : portions)
    portion = pay(portion, any && best.index == N{index++}, all_weights);
  return left - only_if(any, N{1});
}

/// Largest remainder. With no weight at all, nobody has a share.
template <Integer N>
constexpr std::vector<N> share(N room, const std::vector<N>& weights) {
  N all_weights{0};
  for (const N& weight : weights) all_weights = all_weights + weight;
  N left = only_if(N{0} < all_weights, room);
  std::vector<Portion<N>> portions;
  for (const N& weight : weights) {
    portions.push_back(round_quota_down(room, weight, all_weights));
    left = left - portions.back().share;
  }
  // Rounding down leaves fewer over than there are portions.
  for (std::size_t round = 1; round < portions.size(); ++round)
    left = hand_out_leftover(portions, left, all_weights);
  std::vector<N> shares;
  for (const Portion<N>& portion : portions) shares.push_back(portion.share);
  return shares;
}

/// The share at `position`, from zero, in a list of `kinds`.
template <Integer N>
constexpr N equal_share(N room, N kinds, N position) {
  return room / kinds + only_if(position < room % kinds, N{1});
}

/// Less than one away from room × weight ÷ all weights.
template <Integer N>
constexpr Truth<N> within_one_of_quota(N share, N room, N weight, N all_weights) {
  const N debt = room * weight - share * all_weights;
  return N{0} - all_weights < debt && debt < all_weights;
}

/// If `a` was rounded up and `b` was not, `a` had the larger remainder, or tied and came first.
template <Integer N>
constexpr Truth<N> rounded_in_order(N debt_a, N debt_b, Truth<N> a_is_first, N all_weights) {
  const N remainder_a = debt_a + all_weights;
  return implies(debt_a < N{0} && N{0} <= debt_b,
                 debt_b < remainder_a || (debt_b == remainder_a && a_is_first));
}

}  // namespace floorproof::kernel
