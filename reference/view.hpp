// The floor as a processor sees it. Touching anything that `A` does not declare fails to compile.
#pragma once

#include "reference/store.hpp"
#include "spec/rules/chain.hpp"

namespace floorproof::reference {

/// Rule topology/stale-link (step, stated, §5.1). A link to something that is gone finds nothing.
inline std::optional<MachineId> topology_stale_link(const World& world, const Context& context,
                                                    FloorIndex link) {
  const std::optional<MachineId> machine = world.read<Indexes>().machine_at(link);
  if (!machine) context.note("topology/stale-link"_rule);
  return machine;
}

template <Access A>
class View {
 public:
  View(World& world, const Context& context) : world_{&world}, context_{&context} {
    world.own(A.all_writes());
  }

  /// A helper that needs less takes a narrower view.
  template <Access Wider>
    requires(Wider.covers(A))
  View(const View<Wider>& wider) : world_{wider.world_}, context_{wider.context_} {}

  const Context& context() const { return *context_; }
  const Setup& setup() const { return context_->setup; }
  const FloorRules& rules() const { return floor_rules(*context_); }
  const Kernels& kernels() const { return context_->kernels; }
  const PassBudget& pass_budget() const { return context_->pass_budget; }

  template <FragmentType F>
    requires(A.may_read(F::id))
  const F& read() const {
    return world_->read<F>();
  }

  template <FragmentType F>
    requires(A.writes.has(F::id))
  F& write() const {
    return world_->owned<F>();
  }

  template <FragmentType F>
    requires(A.defers.has(F::id))
  void defer(DeferredCommand::Type type, NetworkId network = {}) const {
    world_->owned<Deferred>()[number(context_->processor)].push_back({type, F::id, network});
  }

  /// Visits the machines of the declared groups, splitters apart, in storage order.
  void each_machine(std::invocable<Store<A>> auto visit) const
    requires(!A.machines.empty())
  {
    const Bodies& bodies = world_->read<Bodies>();
    for (const MachineId id : bodies) {
      const TypeLayout& layout = setup().layouts[bodies[id].type];
      const auto group = layout.supplied() ? MachineGroup::supplied : MachineGroup::unsupplied;
      if (A.machines.has(group) && !setup().catalogue.types[bodies[id].type].splits)
        visit(Store<A>{*world_, *context_, id});
    }
  }

  Store<A> machine(MachineId id) const
    requires(A.machines == any_machine)
  {
    return {*world_, *context_, id};
  }

  std::optional<Store<A>> find(FloorIndex index) const
    requires(A.machines == any_machine)
  {
    const auto id = topology_stale_link(*world_, *context_, index);
    return id ? std::optional{machine(*id)} : std::nullopt;
  }

  /// The whole of a machine, for those who declare the fragments behind it.
  Machine parts_of(MachineId id) const
    requires(A.may_read(Fragment::bodies) && A.may_read(Fragment::settings) &&
             A.may_read(Fragment::buffers))
  {
    return machine_of(*world_, *context_, id);
  }

  void count(Total total, Lot lot) const
    requires(A.counts)
  {
    add_to_total(world_->owned<Counters>().totals[lot.kind][total], lot.amount);
  }

  void count_consumed(const Store<A>& machine, Lot lot) const
    requires(A.counts)
  {
    count(Total::consumed, lot);
    world_->owned<Counters>().consumed[machine.id()][lot.kind] += lot.amount;
  }

  /// Call it when the step is complete: an observer may check the whole floor.
  void fire(const Event& event) const {
    if (context_->observer != nullptr) context_->observer->on_event(*world_, event);
  }

 private:
  template <Access>
  friend class View;

  World* world_;
  const Context* context_;
};

template <ProcessorId P>
using ViewOf = View<declaration_of(P).access>;

}  // namespace floorproof::reference
