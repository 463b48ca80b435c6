#include "reference/machines/operations.hpp"

namespace floorproof::reference::operation {
namespace {

Row empty_row(KindId kind, bool fluid) {
  return {.kind = kind,
          .fluid = fluid,
          .named = false,
          .kept = false,
          .held = {},
          .share = {},
          .inbound = {},
          .outbound = {},
          .demand_since = kernel::not_waiting};
}

/// machine/arrival and machine/overflow
void deliver_to_rows(const Machine& machine, Buffer& buffer, Lot lot) {
  const std::vector<RowSpec>& specs = machine.layout.find(Flow::in, lot.kind)->rows;
  for (const RecipeSlot slot : machine.settings.order)
    for (const RowSpec& spec : specs) {
      if (spec.slot != slot) continue;
      Row& row = buffer.rows[spec.row];
      const auto filled = machine.context.kernels.fill(row.held, row.share, lot.amount);
      row.held = filled.held;
      lot.amount = filled.rest;
    }
  if (lot.amount == Amount{}) return;
  // It was reserved before a recipe was turned on or off.
  machine.context.note("machine/arrival"_rule);
  const auto held = [&](const RowSpec& spec) { return buffer.rows[spec.row].held; };
  buffer.rows[std::ranges::min_element(specs, {}, held)->row].held += lot.amount;
}

void take_from_stock(const Machine& machine, Buffer& buffer, Lot lot) {
  kernel::add_to_row(buffer.rows, lot.kind, &Row::held, -lot.amount);
  if (machine.is_fluid(lot.kind)) return;
  // The oldest of the kind go, after those that are reserved.
  const Row* const row = machine.ledger_row(lot.kind, Flow::out);
  const std::int64_t first = row == nullptr ? 0 : row->outbound / one_unit;
  const std::int64_t end = first + lot.amount / one_unit;
  std::int64_t seen = 0;
  std::size_t kept = 0;
  for (const KindId kind : buffer.queue) {
    const std::int64_t rank = kind == lot.kind ? seen++ : -1;
    if (rank < first || rank >= end) buffer.queue[kept++] = kind;
  }
  buffer.queue.resize(kept);
}

}  // namespace

Buffer empty_buffer(const Setup& setup, TypeId type) {
  Buffer buffer;
  for (const RecipeLayout& recipe : setup.layouts[type].recipes)
    for (const Flow flow : {Flow::in, Flow::out})
      for (const RowSpec& spec : recipe.side(flow))
        buffer.rows.push_back(
            empty_row(spec.lot.kind, setup.form_of(spec.lot.kind) == Form::fluid));
  return buffer;
}

Row* find_row(const Machine& machine, Buffer& buffer, KindId kind) {
  const Context& context = machine.context;
  if (machine.ledger_row(kind, Flow::in) == nullptr) {
    const bool fluid = machine.is_fluid(kind);
    if (std::ranges::any_of(buffer.rows, kernel::row_is_free<kernel::Concrete>)) {
      context.note("stock/row-free"_rule);
      context.kernels.find_row(buffer.rows, {kind, fluid, machine.names(kind)}, true);
    } else if (std::ssize(buffer.rows) < context.setup.rules.stock_rows) {
      context.note("stock/row"_rule);
      buffer.rows.emplace_back(empty_row(kind, fluid)).named = machine.names(kind);
    }
  }
  const auto row = std::ranges::find(buffer.rows, kind, &Row::kind);
  return row == buffer.rows.end() ? nullptr : &*row;
}

void deliver(const Machine& machine, Buffer& buffer, Lot lot) {
  if (!machine.layout.has_stock()) return deliver_to_rows(machine, buffer, lot);
  find_row(machine, buffer, lot.kind);
  kernel::add_to_row(buffer.rows, lot.kind, &Row::held, lot.amount);
  if (!machine.is_fluid(lot.kind))
    buffer.queue.insert(buffer.queue.end(), static_cast<std::size_t>(lot.amount / one_unit),
                        lot.kind);
}

void take(const Machine& machine, Buffer& buffer, Lot lot) {
  if (machine.layout.has_stock()) return take_from_stock(machine, buffer, lot);
  for (const RowSpec& spec : machine.layout.find(Flow::out, lot.kind)->rows) {
    const auto drawn = machine.context.kernels.draw(buffer.rows[spec.row].held, lot.amount);
    buffer.rows[spec.row].held = drawn.held;
    lot.amount = drawn.rest;
  }
}

void reserve(const Machine& machine, Buffer& buffer, Flow flow, Lot change) {
  Amount Row::*const column = flow == Flow::in ? &Row::inbound : &Row::outbound;
  if (machine.layout.has_stock()) {
    if (change.amount > Amount{}) find_row(machine, buffer, change.kind);
    kernel::add_to_row(buffer.rows, change.kind, column, change.amount);
  } else if (const KindLayout* const entry = machine.layout.find(flow, change.kind)) {
    buffer.rows[entry->rows.front().row].*column += change.amount;
  }
}

void take_inputs(const Machine& machine, Buffer& buffer, const Run& run) {
  if (machine.layout.has_stock()) {
    if (run.inputs.front().amount < one_unit) machine.context.note("run/tolerance"_rule);
    return take_from_stock(machine, buffer, run.inputs.front());
  }
  for (const RowSpec& spec : machine.layout.recipes[run.slot].takes) {
    const auto drawn = machine.context.kernels.draw(buffer.rows[spec.row].held, spec.lot.amount);
    buffer.rows[spec.row].held = drawn.held;
    if (drawn.rest > Amount{}) machine.context.note("run/tolerance"_rule);
  }
}

void land_outputs(const Machine& machine, Buffer& buffer, RecipeSlot slot) {
  for (const RowSpec& spec : machine.layout.recipes[slot].makes)
    buffer.rows[spec.row].held += spec.lot.amount;
}

SmallVector<std::pair<KindId, bool>> stamp_demand(const Machine& machine, Buffer& buffer,
                                                  std::int64_t now) {
  SmallVector<std::pair<KindId, bool>> changes;
  const auto stamp = [&](Row& row) {
    const bool demanded = machine.demand(row.kind) > Amount{};
    if (demanded == (row.demand_since != kernel::not_waiting)) return;
    row.demand_since = demanded ? now : kernel::not_waiting;
    changes.emplace_back(row.kind, demanded);
  };
  if (machine.layout.has_stock())
    for (Row& row : buffer.rows) stamp(row);
  for (const KindLayout& entry : machine.layout.takes) stamp(buffer.rows[entry.rows.front().row]);
  return changes;
}

}  // namespace floorproof::reference::operation
