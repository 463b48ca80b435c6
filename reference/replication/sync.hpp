// The sync processors: each reads the floor, and says what its entities' proxies should hold.
#pragma once

#include <functional>

#include "reference/floor.hpp"
#include "reference/replication/proxy.hpp"
#include "spec/rules/outside.hpp"

namespace floorproof::reference {

/// The floor, as far as spec/rules/outside.hpp lets one of them see it.
template <OutsideId S>
class SyncView {
  static_assert(sync_order(declaration_of(S)), "it must follow each writer of what it reads");

 public:
  SyncView(const World& world, const Setup& setup) : world_{world}, setup_{setup} {}

  const Setup& setup() const { return setup_; }

  template <FragmentType F>
    requires(declaration_of(S).reads.has(F::id))
  const F& read() const {
    return world_.read<F>();
  }

  Status status(MachineId id) const
    requires(declaration_of(S).reads.covers({Fragment::bodies, Fragment::settings,
                                             Fragment::buffers, Fragment::runs}))
  {
    return machine_status(world_, {setup_, true_mechanics().kernels}, id);
  }

 private:
  const World& world_;
  const Setup& setup_;
};

using Proxies = std::map<ProxyId, Proxy>;

/// Is handed what one entity's proxy should hold.
using ProxyVisitor = std::function<void(ProxyId, Proxy)>;

void sync_machine(SyncView<OutsideId::sync_machines> view, Microseconds now,
                  const ProxyVisitor& copy);
/// Its samples have no times yet.
void sync_sample(SyncView<OutsideId::sync_carriers> view, const ProxyVisitor& copy);
void sync_pipes(SyncView<OutsideId::sync_pipes> view, const ProxyVisitor& copy);
void sync_pile(SyncView<OutsideId::sync_piles> view, const ProxyVisitor& copy);
void sync_bot(SyncView<OutsideId::sync_bots> view, const ProxyVisitor& copy);
void sync_floor(SyncView<OutsideId::sync_floor> view, const ProxyVisitor& copy);

/// What one of the modelled ones would copy now.
Proxies copied_by(OutsideId sync, const World& world, const Setup& setup);

inline ProxyId proxy_id(const Body& body) {
  return {ProxySort::machine, static_cast<std::int64_t>(body.serial)};
}
inline ProxyId proxy_id(const Tiles& tiles, const Section& section) {
  return {ProxySort::section, static_cast<std::int64_t>(tiles[section.tiles.front()].serial)};
}

}  // namespace floorproof::reference
