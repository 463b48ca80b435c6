// The processors that copy the floor for its clients: what each follows, and all that it may read.
//
// They write only replicated state, which nothing in the chain reads. So they cannot change the
// floor, and any order that keeps these dependencies gives them the same floor to copy.
#pragma once

#include "spec/rules/chain.hpp"

namespace floorproof {

enum class SyncId : std::uint8_t { machines, carriers, pipes, piles, bots, floor };

struct SyncDeclaration {
  EnumSet<ProcessorId> after;
  Fragments reads;
};

constexpr SyncDeclaration declaration_of(SyncId sync) {
  using F = Fragment;
  using P = ProcessorId;
  switch (sync) {
    case SyncId::machines:
      return {{P::pipes, P::bot_dispatch}, {F::bodies, F::settings, F::buffers, F::runs}};
    case SyncId::carriers:
      return {{P::belts}, {F::bodies, F::tiles, F::sections, F::belt_cargo, F::rail_cargo}};
    case SyncId::pipes:
      return {{P::pipes}, {F::tiles, F::tile_links, F::sections, F::pipe_networks}};
    case SyncId::piles: return {{P::piles}, {F::piles}};
    case SyncId::bots: return {{P::bot_dispatch}, {F::bots}};
    case SyncId::floor: return {{P::supply}, {F::supply}};
  }
  return {};
}

/// Rule sync/order (definition, assumed, §3.1). Each sync processor follows every processor that
/// writes what it reads. It writes only replicated state, which the chain never reads.
constexpr bool sync_order(const SyncDeclaration& sync) {
  EnumSet<ProcessorId> earlier = sync.after;
  for (std::size_t place = processor_count; place-- > 0;) {
    if (earlier.has(id_at<ProcessorId>(place)))
      earlier = earlier | declarations[place].after;
    else if (declarations[place].access.all_writes().meets(sync.reads))
      return false;
  }
  return true;
}

}  // namespace floorproof
