// What a machine can take: room and demand.
#include "reference/machines/machine.hpp"

namespace floorproof::reference {
namespace {

/// Rule machine/room (definition, stated, §4.3). With no stock, take a kind's input rows whose
/// recipes are on, and add up how far each is below its share. The kind's room is that less what is
/// coming, and never below zero. An arrival fills those rows in the machine's order of recipes.
Amount machine_room(const Machine& machine, KindId kind) {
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

/// Rule stock/setting (step, stated, §4.4). A stock with a setting takes only the kinds that it
/// names, and so nothing if it names none. With no setting it takes any kind. It still gives
/// whatever it holds.
bool stock_setting(const Machine& stock, KindId kind) {
  if (!stock.settings.kinds || stock.names(kind)) return true;
  stock.context.note("stock/setting"_rule);
  return false;
}

/// Rule stock/interim (definition, assumed, §4.4). A stock that only takes loses its list as soon
/// as its setting is cleared. One that gains a list has no room until the rebuild. If a kind of the
/// list finds no row, its part of the room goes unused. An input pipe's fluid that finds no row
/// waits for the next rebuild, as a named kind does.
bool stock_interim(const Machine& stock, KindId kind) {
  // Whether the kind waits for a row. `has_list` follows the setting at once, and shares do not.
  return std::ranges::count(stock.buffer.rowless, kind) > 0;
}

/// Rule stock/queue-coming (definition, assumed, §4.4). Solids that are coming count against a
/// stock's queue too, unless `queue_counts` is `held_only`.
bool stock_queue_coming(const FloorRules& rules) {
  return rules.choices.queue_counts == QueueCounts::coming_too;
}

/// Rule stock/room (definition, stated, §4.4). A stock's room is its type's `capacity`, or else
/// `space`. One whose type can take and give is one pool, whichever recipes are on. One with a list
/// has a share for each kind. Any other has one total for solids and one for fluid. What is coming
/// counts as held.
Amount stock_room(const Machine& stock, KindId kind) {
  const Context& context = stock.context;
  if (!stock_gate(stock).forms.has(context.setup.form_of(kind))) return {};
  if (!stock_setting(stock, kind) || stock_interim(stock, kind)) return {};
  auto tally = kernel::count_rows(stock.buffer.rows, kind);
  if (std::ssize(stock.buffer.rows) < context.setup.rules.stock_rows) tally.has_free_row = true;
  if (tally.solids_held >= context.setup.rules.stock_queue) context.note("stock/queue"_rule);
  // The limits are `pooled` if its type can take and give, `listed` if it has a list of kinds, and
  // `room`, which is its capacity or else the floor rule.
  return context.kernels.stock_room(stock_limits(stock), tally, stock.is_fluid(kind));
}

/// Rule demand/stock (definition, stated, §4.4). A stock that takes demands the kinds that its
/// setting names. With no setting it demands only the fluid of a pipe network on one of its input
/// ports. A stock that does not take demands nothing.
Amount demand_stock(const Machine& stock, KindId kind) {
  // `room` is zero if it does not take, or if its setting leaves the kind out.
  if (stock.settings.kinds) return stock.room(kind);
  const Row* const row = stock.ledger_row(kind, Flow::in);
  const bool is_on_an_input_pipe = row != nullptr && row->kept;
  return is_on_an_input_pipe ? stock.room(kind) : Amount{};
}

}  // namespace

kernel::StockLimits<kernel::Concrete> stock_limits(const Machine& machine) {
  const FloorRules& rules = machine.context.setup.rules;
  return {.pooled = machine.layout.pooled(),
          .listed = machine.has_list(),
          .room = machine.stock_size(),
          .queue = rules.stock_queue,
          .queue_counts_coming = stock_queue_coming(rules)};
}

/// Rule supply/stock (definition, stated, §4.4). The floor fills each stock whose type can give and
/// can never take, while that stock gives. It adds the kinds that the setting names, or with no
/// setting each supplied kind that the stock can hold. Each kind comes at the floor's rate for it.
Amount supply_stock(const Machine& machine, KindId kind) {
  const bool can_only_give = machine.layout.supplied();
  // Only the kinds of its list have a share, and so room: see `stock_shares`.
  return can_only_give && machine.gives() ? stock_room(machine, kind) : Amount{};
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
  if (!layout.has_stock()) return machine_room(*this, kind);
  if (takes()) return stock_room(*this, kind);
  context.note("stock/gate"_rule);
  return {};
}

Amount Machine::demand(KindId kind) const {
  return layout.has_stock() ? demand_stock(*this, kind) : room(kind);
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
