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

/// run/consume: the oldest solid, else a unit of the fluid it holds most of.
std::optional<SmallVector<Lot>> input_from_stock(const Machine& machine) {
  if (const SmallVector<Lot> solids = queued_solids(machine.buffer); !solids.empty())
    return SmallVector<Lot>{{solids.front().kind, one_unit}};
  const SmallVector<Lot> fluids = stocked_fluids(machine.buffer);
  const auto most = std::ranges::max_element(fluids, {}, &Lot::amount);
  const Amount tolerance = machine.context.setup.rules.fluid_tolerance;
  if (most == fluids.end() ||
      !machine.context.kernels.holds_enough(most->amount, one_unit, tolerance))
    return std::nullopt;
  return SmallVector<Lot>{{most->kind, std::min(most->amount, one_unit)}};
}

}  // namespace

Amount Machine::offer(KindId kind) const {
  if (layout.has_stock())
    return gives() ? context.kernels.stock_offer(buffer.rows, kind) : Amount{};
  const KindLayout* const entry = layout.find(Flow::out, kind);
  if (entry == nullptr) return {};
  Amount made;
  for (const RowSpec& spec : entry->rows) made += buffer.rows[spec.row].held;
  return made - buffer.rows[entry->rows.front().row].outbound;
}

SmallVector<Lot> Machine::offers(Form form) const {
  if (gives()) return form == Form::solid ? queued_solids(buffer) : stocked_fluids(buffer);
  SmallVector<Lot> lots;
  for (const RecipeLayout& recipe : layout.recipes)
    for (const RowSpec& spec : recipe.makes) {
      const Row& row = buffer.rows[spec.row];
      if (row.held == Amount{} || row.fluid != (form == Form::fluid)) continue;
      if (std::ranges::count(lots, row.kind, &Lot::kind) > 0) continue;
      if (const Amount offered = offer(row.kind); offered > Amount{})
        lots.push_back({row.kind, offered});
    }
  return lots;
}

std::optional<SmallVector<Lot>> Machine::inputs_for(RecipeSlot slot) const {
  if (layout.has_stock()) return input_from_stock(*this);
  SmallVector<Lot> inputs;
  for (const RowSpec& spec : layout.recipes[slot].takes) {
    const Row& row = buffer.rows[spec.row];
    const Amount tolerance = row.fluid ? context.setup.rules.fluid_tolerance : Amount{};
    if (!context.kernels.holds_enough(row.held, spec.lot.amount, tolerance)) return std::nullopt;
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

}  // namespace floorproof::reference
