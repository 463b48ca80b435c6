// What a machine can give, to others or to its own runs.
#include "reference/machines/machine.hpp"

namespace floorproof::reference {
namespace {

/// A stock's unreserved solids, oldest first. Of each kind, the oldest are the reserved ones.
SmallVector<Lot> queued_solids(const Buffer& buffer) {
  SmallVector<Lot> reserved;
  for (const Row& row : buffer.rows)
    if (row.outbound > Amount{}) reserved.push_back({row.kind, row.outbound});
  SmallVector<Lot> lots;
  for (const KindId kind : buffer.queue) {
    const auto claim = std::ranges::find(reserved, kind, &Lot::kind);
    if (claim != reserved.end() && claim->amount > Amount{})
      claim->amount -= one_unit;
    else if (!lots.empty() && lots.back().kind == kind)
      lots.back().amount += one_unit;
    else
      lots.push_back({kind, one_unit});
  }
  return lots;
}

/// In the catalogue's order, since no rule may depend on the numbering of a stock's rows.
SmallVector<Lot> stocked_fluids(const Buffer& buffer) {
  SmallVector<Lot> lots;
  for (const Row& row : buffer.rows)
    if (row.fluid && row.held > Amount{}) lots.push_back({row.kind, row.held});
  std::ranges::sort(lots);
  return lots;
}

/// Rule run/tolerance (step, stated, §8). A run may start up to `fluid_tolerance` short of a fluid.
/// The design allows a thousandth of a unit.
bool run_tolerance(const Machine& machine, Lot held, Amount needed) {
  const Amount tolerance =
      machine.is_fluid(held.kind) ? machine.context.setup.rules.fluid_tolerance : Amount{};
  return machine.context.kernels.holds_enough(held.amount, needed, tolerance);
}

/// Rule run/consume (step, stated, §4.4). A run that makes nothing consumes its inputs, which are
/// counted when it ends. From a stock it takes the oldest solid, or else one unit of the fluid that
/// the stock holds most of.
std::optional<SmallVector<Lot>> run_consume(const Machine& stock) {
  // What the run takes. `run_recipe` counts it as consumed, when the run ends.
  if (const SmallVector<Lot> oldest_first = queued_solids(stock.buffer); !oldest_first.empty())
    return SmallVector<Lot>{{oldest_first.front().kind, one_unit}};
  const SmallVector<Lot> fluids = stocked_fluids(stock.buffer);
  const auto most = std::ranges::max_element(fluids, {}, &Lot::amount);
  if (most == fluids.end() || !run_tolerance(stock, *most, one_unit)) return std::nullopt;
  return SmallVector<Lot>{{most->kind, std::min(most->amount, one_unit)}};
}

/// Rule run/turns (definition, proposed, §4.3). If `recipe_order` is `in_turn`, a machine's order
/// starts after the recipe that it last started, and goes round. That decides which recipe runs
/// next, and whose row an arrival fills first.
void run_turns(SmallVector<RecipeSlot>& order, RecipeSlot last_started) {
  if (const auto last = std::ranges::find(order, last_started); last != order.end())
    std::rotate(order.begin(), std::next(last), order.end());
}

}  // namespace

SmallVector<RecipeSlot> Machine::recipe_order() const {
  SmallVector<RecipeSlot> order{settings.order.begin(), settings.order.end()};
  if (buffer.last_started) run_turns(order, *buffer.last_started);
  return order;
}

Amount Machine::offer(KindId kind) const {
  if (layout.has_stock())
    return gives() ? context.kernels.stock_offer(buffer.rows, kind) : Amount{};
  const KindLayout* const entry = layout.find(Flow::out, kind);
  if (entry == nullptr) return {};
  Amount made;
  for (const RowSpec& spec : entry->rows) made += buffer.rows[spec.row].held;
  return made - buffer.rows[entry->rows.front().row].outbound;
}

/// Rule machine/offer (definition, assumed, §4.3). A row keeps what it holds when its recipe is
/// turned off. A machine offers what its output rows hold less what is reserved, lowest row first.
/// A stock that gives offers its unreserved solids oldest first, and its fluids in the catalogue's
/// order. Of each kind in a stock, the oldest are the reserved ones.
SmallVector<Lot> machine_offer(const Machine& machine, Form form) {
  const Buffer& buffer = machine.buffer;
  if (machine.gives()) return form == Form::solid ? queued_solids(buffer) : stocked_fluids(buffer);
  SmallVector<Lot> lots;
  for (const RecipeLayout& recipe : machine.layout.recipes)
    for (const RowSpec& spec : recipe.makes) {
      const Row& row = buffer.rows[spec.row];
      if (row.held == Amount{} || row.fluid != (form == Form::fluid)) continue;
      if (std::ranges::count(lots, row.kind, &Lot::kind) > 0) continue;
      if (const Amount offered = machine.offer(row.kind); offered > Amount{})
        lots.push_back({row.kind, offered});
    }
  return lots;
}

std::optional<SmallVector<Lot>> Machine::inputs_for(RecipeSlot slot) const {
  if (layout.has_stock()) return run_consume(*this);
  SmallVector<Lot> inputs;
  for (const RowSpec& spec : layout.recipes[slot].takes) {
    const Row& row = buffer.rows[spec.row];
    if (!run_tolerance(*this, {row.kind, row.held}, spec.lot.amount)) return std::nullopt;
    inputs.push_back({row.kind, std::min(row.held, spec.lot.amount)});
  }
  return inputs;
}

bool Machine::outputs_fit(RecipeSlot slot) const {
  return std::ranges::all_of(layout.recipes[slot].makes, [&](const RowSpec& spec) {
    const Row& row = buffer.rows[spec.row];
    return context.kernels.room_left(row.share, row.held) >= spec.lot.amount;
  });
}

/// Rule machine/status (definition, assumed, §4.3). A machine is `running` during a run; `blocked`
/// if a recipe that is on has its inputs and no room for its outputs; `starved` if one lacks
/// inputs; else `idle`. Recipes that never run do not count.
Status machine_status(const World& world, const Context& context, MachineId id) {
  if (world.read<Runs>()[id]) return Status::running;
  const Machine machine = machine_of(world, context, id);
  Status status = Status::idle;
  for (const RecipeSlot slot : machine.settings.order) {
    if (!machine.layout.recipes[slot].can_run) continue;
    if (!machine.inputs_for(slot))
      status = Status::starved;
    else if (!machine.outputs_fit(slot))
      return Status::blocked;
  }
  return status;
}

}  // namespace floorproof::reference
