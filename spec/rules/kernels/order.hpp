// Who goes first: demand order, taking turns, and who may give to whom.
#pragma once

#include <array>

#include "spec/rules/kernels/number.hpp"

namespace floorproof::kernel {

template <Quantity N>
struct Rank {
  N priority;
  N waiting_since;
  N serial;
  N kind;
};

/// Higher priority, then longest waiting, then oldest, then the earlier kind.
template <Quantity N>
constexpr Truth<N> outranks(const Rank<N>& a, const Rank<N>& b) {
  const Truth<N> by_age = a.serial < b.serial || (a.serial == b.serial && a.kind < b.kind);
  const Truth<N> by_wait =
      a.waiting_since < b.waiting_since || (a.waiting_since == b.waiting_since && by_age);
  return b.priority < a.priority || (a.priority == b.priority && by_wait);
}

/// The first side clockwise after `last` that is waiting, `last` itself coming last; or -1.
template <Quantity N>
constexpr N next_in_turn(N last, const std::array<Truth<N>, 4>& waiting) {
  N chosen{-1};
  N nearest{5};
  std::int64_t side = 0;
  for (const Truth<N>& waits : waiting) {
    const N turns_away = N{side} - last + only_if(N{side} <= last, N{4});
    const Truth<N> better = waits && turns_away < nearest;
    chosen = select(better, N{side}, chosen);
    nearest = select(better, turns_away, nearest);
    ++side;
  }
  return chosen;
}

template <Quantity N>
struct Trader {
  N priority;
  Truth<N> takes_and_gives;
  Truth<N> supplied;
  Truth<N> refuses_supply;

  bool operator==(const Trader&) const = default;
};

/// Rule give/uphill (step, stated, §4.4). A stock that takes and gives passes to another such stock
/// only if that has the higher priority. `give/flags` says when a stock counts as one. Direct
/// connections, rails and bots keep this rule; belts and pipes do not.
template <Quantity N>
constexpr Truth<N> give_uphill(const Trader<N>& giver, const Trader<N>& taker) {
  // Direct connections, rails and bots ask this through `may_give`.
  return implies(giver.takes_and_gives && taker.takes_and_gives, giver.priority < taker.priority);
}

/// Rule give/refuse-supply (step, stated, §4.4). A supplied stock gives nothing to a machine that
/// refuses the floor's supply. Direct connections, rails and bots keep this rule; belts and pipes
/// do not.
template <Quantity N>
constexpr Truth<N> give_refuse_supply(const Trader<N>& giver, const Trader<N>& taker) {
  // Direct connections, rails and bots ask this through `may_give`.
  return !(giver.supplied && taker.refuses_supply);
}

template <Quantity N>
constexpr Truth<N> may_give(const Trader<N>& giver, const Trader<N>& taker) {
  return give_uphill(giver, taker) && give_refuse_supply(giver, taker);
}

}  // namespace floorproof::kernel
