// One machine as a processor sees it: the atomic operations, each only if declared.
#pragma once

#include "reference/machines/operations.hpp"

namespace floorproof::reference {

/// The forms that a kind of this type may have.
template <class K>
inline constexpr EnumSet<Form> forms_of = any_form;
template <Form F>
inline constexpr EnumSet<Form> forms_of<KindOf<F>>{F};

template <class K>
concept KindType = std::same_as<K, KindId> || std::same_as<K, Solid> || std::same_as<K, Fluid>;

template <Access A, Operation O, class K>
concept Allowed = KindType<K> && A.operations.has(O) && A.forms.covers(forms_of<K>);

template <KindType K>
struct LotOf {
  K kind;
  Amount amount;
};

template <Access A>
class View;

template <Access A>
class Store {
 public:
  // Facts that only edits, `settings` and `topology` change.
  MachineId id() const { return id_; }
  Serial serial() const { return world_->read<Bodies>()[id_].serial; }
  const MachineLink& link() const { return world_->read<MachineLinks>().of[id_]; }
  const Settings& settings() const { return world_->read<AllSettings>()[id_]; }
  const TypeLayout& layout() const { return machine().layout; }
  bool served_by_bots() const { return !link().bot_ports.empty() && settings().bots; }

  Trader trader() const {
    const TradeFlags flags = link().flags;
    return {static_cast<std::int64_t>(settings().priority), flags.takes_and_gives, flags.supplied,
            flags.refuses_supply};
  }

  bool uses_port(KindType auto kind, PortId port) const {
    return machine().uses_port(id_of(kind), port);
  }

  /// Where a component of the kind is sent. The machine must have an index.
  Address address_for(Solid kind) const {
    const KindLayout* const entry = layout().find(Flow::in, kind.id);
    return {{link().index.value(), entry == nullptr ? std::nullopt : entry->port}, serial()};
  }

  // offer
  template <class K>
    requires Allowed<A, Operation::offer, K>
  Amount offer(K kind) const {
    return machine().offer(id_of(kind));
  }

  template <Form F>
    requires Allowed<A, Operation::offer, KindOf<F>>
  SmallVector<LotOf<KindOf<F>>> offers() const {
    SmallVector<LotOf<KindOf<F>>> lots;
    for (const Lot& lot : machine_offer(machine(), F)) lots.push_back({{lot.kind}, lot.amount});
    return lots;
  }

  // room
  template <class K>
    requires Allowed<A, Operation::room, K>
  Amount room(K kind) const {
    return machine().room(id_of(kind));
  }

  template <class K>
    requires Allowed<A, Operation::room, K>
  Amount demand(K kind) const {
    return machine().demand(id_of(kind));
  }

  template <Form F>
    requires Allowed<A, Operation::room, KindOf<F>>
  SmallVector<KindOf<F>> demands() const {
    SmallVector<KindOf<F>> kinds;
    for (const KindId kind : machine().demands())
      if (context_->setup.form_of(kind) == F) kinds.push_back({kind});
    return kinds;
  }

  template <class K>
    requires Allowed<A, Operation::room, K>
  Rank rank(K kind) const {
    return {static_cast<std::int64_t>(settings().priority), machine().waiting_since(id_of(kind)),
            static_cast<std::int64_t>(serial()), static_cast<std::int64_t>(id_of(kind))};
  }

  // reserve, take, deliver
  void reserve(Flow flow, Solid kind, Amount change) const
    requires Allowed<A, Operation::reserve, Solid>
  {
    operation::reserve(machine(), buffer(), flow, {kind.id, change});
  }

  template <class K>
    requires Allowed<A, Operation::take, K>
  void take(K kind, Amount amount) const {
    operation::take(machine(), buffer(), {id_of(kind), amount});
  }

  template <class K>
    requires Allowed<A, Operation::deliver, K>
  void deliver(K kind, Amount amount) const {
    operation::machine_arrival(machine(), buffer(), {id_of(kind), amount});
  }

  /// It has had its turn in demand order.
  template <class K>
    requires Allowed<A, Operation::deliver, K> || Allowed<A, Operation::reserve, K>
  void served(K kind) const {
    operation::demand_served(machine(), buffer(), id_of(kind));
  }

  // fill
  /// What it holds of each kind that has room for a whole unit of the floor's supply.
  SmallVector<Lot> fillable() const
    requires Allowed<A, Operation::fill, KindId>
  {
    SmallVector<Lot> lots;
    for (const Row& row : machine().buffer.rows)
      if (row.held < row.share && has_supply_room(row.kind)) lots.push_back({row.kind, row.held});
    return lots;
  }

  bool has_supply_room(KindId kind) const
    requires Allowed<A, Operation::fill, KindId>
  {
    return supply_stock(machine(), kind) >= one_unit;
  }

  // run
  SmallVector<RecipeSlot> recipe_order() const
    requires Allowed<A, Operation::run, KindId>
  {
    return machine().recipe_order();
  }

  /// Takes the inputs of a run of the recipe, if it holds them and the outputs will fit.
  std::optional<Run> start(RecipeSlot slot) const
    requires Allowed<A, Operation::run, KindId>
  {
    const Machine parts = machine();
    auto inputs = parts.inputs_for(slot);
    if (!inputs || !parts.outputs_fit(slot)) return std::nullopt;
    Run run{slot, parts.layout.recipes[slot].run_length, std::move(*inputs)};
    operation::take_inputs(parts, buffer(), run);
    return run;
  }

  void finish(RecipeSlot slot) const
    requires Allowed<A, Operation::run, KindId>
  {
    operation::land_outputs(machine(), buffer(), slot);
  }

  SmallVector<operation::DemandChange> stamp_demand(std::int64_t now) const
    requires Allowed<A, Operation::run, KindId>
  {
    return operation::stamp_demand(machine(), buffer(), now);
  }

 private:
  friend class View<A>;
  Store(World& world, const Context& context, MachineId id)
      : world_{&world}, context_{&context}, id_{id} {}

  Machine machine() const { return machine_of(*world_, *context_, id_); }
  Buffer& buffer() const { return world_->owned<Buffers>()[id_]; }

  World* world_;
  const Context* context_;
  MachineId id_;
};

}  // namespace floorproof::reference
