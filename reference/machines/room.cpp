// What a machine can take: room and demand.
#include "reference/machines/machine.hpp"

namespace floorproof::reference {
namespace {

/// machine/room
Amount room_in_rows(const Machine& machine, KindId kind) {
  const KindLayout* const entry = machine.layout.find(Flow::in, kind);
  if (entry == nullptr) return {};
  const auto room_left = machine.context.kernels.room_left;
  const std::vector<Row>& rows = machine.buffer.rows;
  Amount room;
  for (const RowSpec& spec : entry->rows)
    if (machine.settings.on.has(spec.slot))
      room += room_left(rows[spec.row].share, rows[spec.row].held);
  return room_left(room, rows[entry->rows.front().row].inbound);
}

/// stock/setting and stock/room
Amount room_in_stock(const Machine& machine, KindId kind) {
  const Context& context = machine.context;
  if (!machine.layout.forms.has(context.setup.form_of(kind))) return {};
  if (machine.settings.kinds && !machine.names(kind)) {
    context.note("stock/setting"_rule);
    return {};
  }
  if (std::ranges::count(machine.buffer.rowless, kind) > 0) return {};
  auto tally = kernel::count_rows(machine.buffer.rows, kind);
  if (std::ssize(machine.buffer.rows) < context.setup.rules.stock_rows) tally.has_free_row = true;
  if (tally.solids_held >= context.setup.rules.stock_queue) context.note("stock/queue"_rule);
  return context.kernels.stock_room(stock_limits(machine), tally, machine.is_fluid(kind));
}

}  // namespace

/// stock/queue-coming
kernel::StockLimits<kernel::Concrete> stock_limits(const Machine& machine) {
  const FloorRules& rules = machine.context.setup.rules;
  return {.pooled = machine.layout.pooled(),
          .listed = machine.has_list(),
          .room = machine.stock_size(),
          .queue = rules.stock_queue,
          .queue_counts_coming = rules.choices.queue_counts == QueueCounts::coming_too};
}

bool Machine::uses_port(KindId kind, PortId port) const {
  if (layout.has_stock())
    return type.ports[port].type == port_type_for(context.setup.form_of(kind));
  const KindLayout* const entry = layout.find(type.ports[port].flow, kind);
  return entry != nullptr && entry->port == port;
}

const Row* Machine::ledger_row(KindId kind, Flow flow) const {
  if (layout.has_stock()) {
    const auto row = std::ranges::find(buffer.rows, kind, &Row::kind);
    return row == buffer.rows.end() ? nullptr : &*row;
  }
  const KindLayout* const entry = layout.find(flow, kind);
  return entry == nullptr ? nullptr : &buffer.rows[entry->rows.front().row];
}

Amount Machine::held(KindId kind) const {
  Amount total;
  for (const Row& row : buffer.rows)
    if (row.kind == kind) total += row.held;
  return total;
}

Amount Machine::room(KindId kind) const {
  if (!layout.has_stock()) return room_in_rows(*this, kind);
  if (takes()) return room_in_stock(*this, kind);
  context.note("stock/gate"_rule);
  return {};
}

Amount Machine::supply_room(KindId kind) const {
  return layout.supplied() && gives() ? room_in_stock(*this, kind) : Amount{};
}

/// demand/stock
Amount Machine::demand(KindId kind) const {
  if (!layout.has_stock() || settings.kinds) return room(kind);
  // With no setting a stock would demand everything, so it demands only what its pipes carry.
  const Row* const row = ledger_row(kind, Flow::in);
  return row != nullptr && row->kept ? room(kind) : Amount{};
}

SmallVector<KindId> Machine::demands() const {
  SmallVector<KindId> kinds;
  const auto consider = [&](KindId kind) {
    if (demand(kind) > Amount{}) kinds.push_back(kind);
  };
  for (const KindLayout& entry : layout.takes) consider(entry.kind);
  if (takes() && settings.kinds)
    for (const KindId kind : *settings.kinds) consider(kind);
  else if (takes())
    for (const Row& row : buffer.rows) consider(row.kind);
  std::ranges::sort(kinds);
  return kinds;
}

std::int64_t Machine::waiting_since(KindId kind) const {
  const Row* const row = ledger_row(kind, Flow::in);
  return row == nullptr ? kernel::not_waiting : row->demand_since;
}

}  // namespace floorproof::reference
