// What every mover of components shares: demand order, the giving rules, and ports' offers.
#pragma once

#include "reference/view.hpp"

namespace floorproof::reference {

/// The two giving rules.
inline bool may_give(const Context& context, const Trader& giver, const Trader& taker) {
  if (context.kernels.may_give(giver, taker)) return true;
  context.note(giver.supplied ? "give/refuse-supply"_rule : "give/uphill"_rule);
  return false;
}

template <class T>
concept Ranked = std::same_as<decltype(T::rank), Rank>;

/// Rule demand/order (step, stated, §3.1). Competing takers go by higher priority, then longest
/// waiting, then oldest.
template <class Range>
  requires Ranked<typename Range::value_type>
void demand_order(const Context& context, Range& wants) {
  if (wants.size() < 2) return;
  context.note("demand/order"_rule);
  std::stable_sort(wants.begin(), wants.end(), [&](const auto& a, const auto& b) {
    return context.kernels.outranks(a.rank, b.rank);
  });
}

/// Each solid kind that the machine offers, once, in its own order.
template <Access A>
SmallVector<Solid> offered_solids(const Store<A>& machine, std::optional<PortId> port = {}) {
  SmallVector<Solid> kinds;
  for (const auto& lot : machine.template offers<Form::solid>())
    if ((!port || machine.uses_port(lot.kind, *port)) && std::ranges::count(kinds, lot.kind) == 0)
      kinds.push_back(lot.kind);
  return kinds;
}

inline Lot one(Solid kind) { return {kind.id, one_unit}; }

}  // namespace floorproof::reference
