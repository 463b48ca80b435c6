// One machine's parts, and the questions that can be asked of its buffer.
#pragma once

#include <algorithm>

#include "reference/context.hpp"

namespace floorproof::reference {

struct Machine {
  const Context& context;
  const MachineType& type;
  const TypeLayout& layout;
  const Settings& settings;
  const Buffer& buffer;

  bool takes() const;
  bool gives() const;
  bool names(KindId kind) const {
    return settings.kinds && std::ranges::find(*settings.kinds, kind) != settings.kinds->end();
  }
  bool is_fluid(KindId kind) const { return context.setup.form_of(kind) == Form::fluid; }
  /// Whether each kind has a share of its own.
  bool has_list() const { return layout.supplied() || (!layout.pooled() && settings.kinds); }
  Amount stock_size() const { return type.capacity.value_or(context.setup.rules.space); }

  /// Whether the kind goes in, or out, by this port. A stock's ports carry any kind of their form.
  bool uses_port(KindId kind, PortId port) const;

  /// The row with the kind's reservations on one side, if it has one.
  const Row* ledger_row(KindId kind, Flow flow) const;

  Amount held(KindId kind) const;
  Amount room(KindId kind) const;
  Amount demand(KindId kind) const;
  /// The kinds it has demand for, in the catalogue's order.
  SmallVector<KindId> demands() const;
  std::int64_t waiting_since(KindId kind) const;

  Amount offer(KindId kind) const;

  /// The recipes that are on, in the order that they are given runs and arrivals.
  SmallVector<RecipeSlot> recipe_order() const;
  /// What a run of the recipe would take now, if the machine holds it.
  std::optional<SmallVector<Lot>> inputs_for(RecipeSlot slot) const;
  bool outputs_fit(RecipeSlot slot) const;
};

inline Machine machine_of(const World& world, const Context& context, MachineId id) {
  const TypeId type = world.read<Bodies>()[id].type;
  return {context, context.setup.catalogue.types[type], context.setup.layouts[type],
          world.read<AllSettings>()[id], world.read<Buffers>()[id]};
}

/// What a stock can do now. A machine with no stock neither takes nor gives in this way.
struct StockGate {
  bool takes = false;
  bool gives = false;
  EnumSet<Form> forms;
};

/// Rule stock/gate (step, stated, §4.4). A stock takes if some recipe that is on has `*` among its
/// inputs, and gives if one has it among its outputs. Solids need it to have a belt port, and fluid
/// a pipe port.
inline StockGate stock_gate(const Machine& machine) {
  // `Machine::room` is zero unless it takes, and `Machine::offer` unless it gives.
  return {.takes = machine.settings.on.meets(machine.layout.stock_takers),
          .gives = machine.settings.on.meets(machine.layout.stock_givers),
          // A belt port gives it solids, and a pipe port fluid.
          .forms = machine.layout.forms};
}

inline bool Machine::takes() const { return stock_gate(*this).takes; }
inline bool Machine::gives() const { return stock_gate(*this).gives; }

kernel::StockLimits<kernel::Concrete> stock_limits(const Machine& machine);
/// The room for the kind as the floor's supply sees it.
Amount supply_stock(const Machine& machine, KindId kind);
/// All that it offers of one form, in the order that it would give it.
SmallVector<Lot> machine_offer(const Machine& machine, Form form);
Status machine_status(const World& world, const Context& context, MachineId id);

}  // namespace floorproof::reference
