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

/// Rule machine/overflow (definition, assumed, §4.3). If a reserved component comes to a machine
/// with no stock and no row has room for it, it enters the input row of its kind that holds least.
void machine_overflow(Buffer& buffer, const std::vector<RowSpec>& input_rows, Amount amount) {
  const auto held = [&](const RowSpec& spec) { return buffer.rows[spec.row].held; };
  buffer.rows[std::ranges::min_element(input_rows, {}, held)->row].held += amount;
}

void deliver_to_rows(const Machine& machine, Buffer& buffer, Lot lot) {
  const std::vector<RowSpec>& specs = machine.layout.find(Flow::in, lot.kind)->rows;
  for (const RecipeSlot slot : machine.recipe_order())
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
  machine_overflow(buffer, specs, lot.amount);
}

void take_from_stock(const Machine& machine, Buffer& buffer, Lot lot) {
  kernel::add_to_row(buffer.rows, lot.kind, &Row::held, -lot.amount);
  if (machine.is_fluid(lot.kind)) return;
  // The oldest of the kind go, after those that are reserved.
  const Row* const row = machine.ledger_row(lot.kind, Flow::out);
  const Count first = row == nullptr ? Count{0} : row->outbound / one_unit;
  const Count end = first + lot.amount / one_unit;
  std::int64_t seen = 0;
  std::size_t kept = 0;
  for (const KindId kind : buffer.queue) {
    const bool goes = kind == lot.kind && seen >= first && seen < end;
    if (kind == lot.kind) ++seen;
    if (!goes) buffer.queue[kept++] = kind;
  }
  buffer.queue.resize(kept);
}

/// Rule stock/row-free (step, stated, §4.4). A row that empties keeps its kind. A new kind takes
/// the first row that is free, and a row is free only if it holds nothing, nothing of its kind is
/// coming or reserved, and its kind is not named, supplied or on an input pipe. Reuse clears its
/// demand stamp.
bool stock_row_free(const Machine& stock, Buffer& buffer, KindId kind) {
  // Writes the kind over the first free row. Returns whether there was one.
  if (std::ranges::none_of(buffer.rows, kernel::row_is_free<kernel::Concrete>)) return false;
  stock.context.note("stock/row-free"_rule);
  stock.context.kernels.find_row(buffer.rows, {kind, stock.is_fluid(kind), stock.names(kind)},
                                 /*needed=*/true);
  return true;
}

/// Rule stock/queue (step, stated, §4.4). A stock lists its solids in a queue, oldest first. The
/// queue has `stock_queue` places, and that is a hard limit: while it is full, no solid has room.
void stock_queue(Buffer& buffer, Lot solids) {
  // `kernel::stock_room` gives solids no more room than the queue has places left.
  buffer.queue.insert(buffer.queue.end(), static_cast<std::size_t>(solids.amount / one_unit),
                      solids.kind);
}

/// Rule demand/begin (step, assumed, §4.4). A machine demands as much of a kind as it has room for.
/// With no stock, it demands every kind that it has room for. The recipes processor stamps when
/// demand began, after its runs. A stock stamps only a kind that has a row.
bool demand_begin(Row& row, Amount demand, std::int64_t now) {
  if (demand == Amount{} || row.demand_since != kernel::not_waiting) return false;
  row.demand_since = now;
  return true;
}

/// Rule demand/end (step, assumed, §4.4). The recipes processor clears the stamp of a kind that has
/// no demand. A kind with no stamp has waited least of all. Of two kinds that one machine has
/// waited for as long, the earlier is served first.
bool demand_end(Row& row, Amount demand) {
  if (demand > Amount{} || row.demand_since == kernel::not_waiting) return false;
  row.demand_since = kernel::not_waiting;
  return true;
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

/// Rule stock/row (step, stated, §4.4). A kind gets a row when it first arrives or is reserved. A
/// rebuild gives one to each kind that is named, supplied or on an input pipe. A kind with no row,
/// and no free row to take, has no room. If it is named or supplied, it has no room and no share
/// until the next rebuild.
Row* stock_row(const Machine& machine, Buffer& buffer, KindId kind) {
  // In a rebuild `give_rows` calls this, and lists a kind that gets none as `rowless`.
  bool has_row = machine.ledger_row(kind, Flow::in) != nullptr;
  if (!has_row) has_row = stock_row_free(machine, buffer, kind);
  // Rows that have never been used are free too, and come last.
  if (!has_row && std::ssize(buffer.rows) < machine.context.setup.rules.stock_rows) {
    machine.context.note("stock/row"_rule);
    buffer.rows.emplace_back(empty_row(kind, machine.is_fluid(kind))).named = machine.names(kind);
  }
  const auto row = std::ranges::find(buffer.rows, kind, &Row::kind);
  return row == buffer.rows.end() ? nullptr : &*row;
}

/// Rule machine/arrival (step, stated, §4.4). A component that has room reserved still arrives, and
/// one that is reserved for a bot is still collected, even if a setting or a recipe has changed
/// since.
void machine_arrival(const Machine& machine, Buffer& buffer, Lot lot) {
  // It asks for no room, setting or recipe. Whoever brings the lot asked when it reserved.
  if (!machine.layout.has_stock()) return deliver_to_rows(machine, buffer, lot);
  stock_row(machine, buffer, lot.kind);
  kernel::add_to_row(buffer.rows, lot.kind, &Row::held, lot.amount);
  if (!machine.is_fluid(lot.kind)) stock_queue(buffer, lot);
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
    if (change.amount > Amount{}) stock_row(machine, buffer, change.kind);
    kernel::add_to_row(buffer.rows, change.kind, column, change.amount);
  } else if (const KindLayout* const entry = machine.layout.find(flow, change.kind)) {
    buffer.rows[entry->rows.front().row].*column += change.amount;
  }
}

void take_inputs(const Machine& machine, Buffer& buffer, const Run& run) {
  if (machine.context.setup.rules.choices.recipe_order == RecipeOrder::in_turn)
    buffer.last_started = run.slot;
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

/// Rule demand/served (definition, proposed, §3.1). If `waiting` is `until_served`, a machine's
/// wait for a kind ends when a direct connection or a pipe gives it some, or a rail or a bot takes
/// on its demand. It has then waited least of all, until its demand is stamped again.
void demand_served(const Machine& machine, Buffer& buffer, KindId kind) {
  if (machine.context.setup.rules.choices.waiting != Waiting::until_served) return;
  for (Row& row : buffer.rows)
    if (row.kind == kind) row.demand_since = kernel::not_waiting;
}

SmallVector<DemandChange> stamp_demand(const Machine& machine, Buffer& buffer, std::int64_t now) {
  SmallVector<DemandChange> changes;
  const auto stamp = [&](Row& row) {
    const Amount demand = machine.demand(row.kind);
    if (demand_begin(row, demand, now)) changes.push_back({"demand/begin"_rule, row.kind});
    if (demand_end(row, demand)) changes.push_back({"demand/end"_rule, row.kind});
  };
  if (machine.layout.has_stock())
    for (Row& row : buffer.rows) stamp(row);
  for (const KindLayout& entry : machine.layout.takes) stamp(buffer.rows[entry.rows.front().row]);
  return changes;
}

}  // namespace floorproof::reference::operation
