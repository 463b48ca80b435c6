#include "room.h"

#include <algorithm>

#include "lists.h"

namespace engine {
namespace {

LedgerEntry reserved(const Ledger& ledger, KindId kind) {
  const auto* found =
      first_of(ledger.entries, [&](const LedgerEntry& entry) { return entry.kind == kind; });
  return found ? *found : LedgerEntry{};
}

int solids_coming(const Ledger& ledger) {
  int total = 0;
  for (const LedgerEntry& entry : ledger.entries) total += entry.inbound;
  return total;
}

// ---- Machines with recipe rows (4.3)

// Visits the kind's input rows in the recipes that are on, in the machine's order.
template <typename Visit>
void each_input_row(Floor& floor, Entity machine, KindId kind, const Visit& visit) {
  const MachineType& type = floor.type_of(machine);
  auto& rows = floor.get<Buffer>(machine).rows;
  for (const std::size_t index : floor.get<Settings>(machine).recipes) {
    const Recipe& recipe = type.recipes[index];
    for (std::size_t i = recipe.row_start; i < recipe.row_end; ++i) {
      if (rows[i].kind == kind && type.rows[i].flow == Flow::In) visit(rows[i]);
    }
  }
}

// Visits the rows that the kind can be given from. Turning a recipe off does not lock in its
// outputs.
template <typename Visit>
void each_giving_row(Floor& floor, Entity machine, KindId kind, const Visit& visit) {
  const MachineType& type = floor.type_of(machine);
  auto& rows = floor.get<Buffer>(machine).rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].kind != kind) continue;
    if (type.has_stock() || type.rows[i].flow == Flow::Out) visit(rows[i]);
  }
}

float room_in(const Row& row) { return std::max(row.share - row.held, 0.0F); }

float recipe_room(Floor& floor, Entity machine, KindId kind) {
  float room = 0;
  each_input_row(floor, machine, kind, [&](const Row& row) { room += room_in(row); });
  return room - static_cast<float>(reserved(floor.get<Ledger>(machine), kind).inbound);
}

void fill_input_rows(Floor& floor, Entity machine, KindId kind, float amount) {
  Row* overflow = nullptr;
  each_input_row(floor, machine, kind, [&](Row& row) {
    const float part = std::min(amount, room_in(row));
    row.held += part;
    amount -= part;
    if (!overflow) overflow = &row;
  });
  if (amount <= 0) return;
  // It was reserved before the shares changed, and has to go somewhere (4.4).
  const MachineType& type = floor.type_of(machine);
  for (std::size_t i = 0; !overflow && i < type.rows.size(); ++i) {
    if (type.rows[i].kind == kind && type.rows[i].flow == Flow::In) {
      overflow = &floor.get<Buffer>(machine).rows[i];
    }
  }
  if (overflow) overflow->held += amount;
}

// ---- Machines with a stock (4.4)

Row* stock_row(Floor& floor, Entity machine, KindId kind) {
  return first_of(floor.get<Buffer>(machine).rows,
                  [&](const Row& row) { return row.kind == kind; });
}

Row* free_row(Floor& floor, Entity machine) {
  const Stock& stock = floor.get<Stock>(machine);
  const auto& setting = floor.get<Settings>(machine).kinds;
  const bool supplied = floor.type_of(machine).floor_supplied();
  return first_of(floor.get<Buffer>(machine).rows, [&](const Row& row) {
    const LedgerEntry entry = reserved(floor.get<Ledger>(machine), row.kind);
    return row.held <= 0 && entry.inbound == 0 && entry.outbound == 0 &&
           !(setting && has(*setting, row.kind)) && !(supplied && has(stock.list, row.kind)) &&
           !has(stock.piped, row.kind);
  });
}

float fluid_held(Floor& floor, Entity machine) {
  float total = 0;
  for (const Row& row : floor.get<Buffer>(machine).rows) {
    if (row.held > 0 && floor.catalogue.is_fluid(row.kind)) total += row.held;
  }
  return total;
}

// The three cases of "How kinds share the room", under the hard limit of the queue.
float stock_room(Floor& floor, Entity machine, KindId kind) {
  const MachineType& type = floor.type_of(machine);
  const auto& setting = floor.get<Settings>(machine).kinds;
  if (!stock_holds_form(floor, type, kind) || (setting && !has(*setting, kind))) return 0;

  // Only the topology gives a row to a kind that is named or supplied.
  const bool listed = setting || type.floor_supplied();
  const Row* row = stock_row(floor, machine, kind);
  if (!row && (listed || !free_row(floor, machine))) return 0;

  const Stock& stock = floor.get<Stock>(machine);
  const Ledger& ledger = floor.get<Ledger>(machine);
  const bool fluid = floor.catalogue.is_fluid(kind);
  const float solids =
      static_cast<float>(stock.queue.size()) + static_cast<float>(solids_coming(ledger));
  float room = 0;
  if (type.can_take && type.can_give) {
    room = stock.room - solids - fluid_held(floor, machine);
  } else if (listed) {
    room = row->share - row->held - static_cast<float>(reserved(ledger, kind).inbound);
  } else {
    room = stock.room - (fluid ? fluid_held(floor, machine) : solids);
  }
  return fluid ? room : std::min(room, static_cast<float>(floor.rules.stock_queue) - solids);
}

bool any_recipe_on(Floor& floor, Entity machine, bool Recipe::*flag) {
  const MachineType& type = floor.type_of(machine);
  return any(floor.get<Settings>(machine).recipes,
             [&](std::size_t index) { return type.recipes[index].*flag; });
}

}  // namespace

bool stock_takes(Floor& floor, Entity machine) {
  return any_recipe_on(floor, machine, &Recipe::takes_any);
}

bool stock_gives(Floor& floor, Entity machine) {
  return any_recipe_on(floor, machine, &Recipe::makes_any);
}

bool stock_holds_form(const Floor& floor, const MachineType& type, KindId kind) {
  return type.has_port(floor.catalogue.port_type_for(kind));
}

Row* claim_row(Floor& floor, Entity machine, KindId kind) {
  if (Row* own = stock_row(floor, machine, kind)) return own;
  Row* row = free_row(floor, machine);
  if (!row) return nullptr;
  std::erase_if(floor.get<Ledger>(machine).entries,
                [&](const LedgerEntry& entry) { return entry.kind == row->kind; });
  *row = {.kind = kind};
  return row;
}

LedgerEntry& ledger_entry(Floor& floor, Entity machine, KindId kind) {
  auto& entries = floor.get<Ledger>(machine).entries;
  auto* found = first_of(entries, [&](const LedgerEntry& entry) { return entry.kind == kind; });
  return found ? *found : entries.emplace_back(LedgerEntry{.kind = kind});
}

float room_for(Floor& floor, Entity machine, KindId kind) {
  if (!floor.type_of(machine).has_stock()) return std::max(recipe_room(floor, machine, kind), 0.0F);
  return stock_takes(floor, machine) ? std::max(stock_room(floor, machine, kind), 0.0F) : 0.0F;
}

float room_for_supply(Floor& floor, Entity machine, KindId kind) {
  if (!floor.type_of(machine).floor_supplied() || !stock_gives(floor, machine)) return 0;
  return std::max(stock_room(floor, machine, kind), 0.0F);
}

float unreserved(Floor& floor, Entity machine, KindId kind) {
  float held = 0;
  each_giving_row(floor, machine, kind, [&](const Row& row) { held += row.held; });
  return held - static_cast<float>(reserved(floor.get<Ledger>(machine), kind).outbound);
}

float on_offer(Floor& floor, Entity machine, KindId kind) {
  if (floor.type_of(machine).has_stock() && !stock_gives(floor, machine)) return 0;
  return unreserved(floor, machine, kind);
}

void receive(Floor& floor, Entity machine, KindId kind, float amount) {
  Stock* stock = floor.find<Stock>(machine);
  if (!stock) {
    fill_input_rows(floor, machine, kind, amount);
    return;
  }
  // The caller found room, or had reserved it, so there is a row.
  claim_row(floor, machine, kind)->held += amount;
  if (!floor.catalogue.is_fluid(kind)) {
    stock->queue.insert(stock->queue.end(), static_cast<std::size_t>(amount), kind);
  }
}

void give_up(Floor& floor, Entity machine, KindId kind, float amount) {
  Stock* stock = floor.find<Stock>(machine);
  if (stock && !floor.catalogue.is_fluid(kind)) {
    // Solids leave one at a time.
    stock->queue.erase(std::find(stock->queue.begin(), stock->queue.end(), kind));
  }
  each_giving_row(floor, machine, kind, [&](Row& row) {
    const float part = std::min(amount, row.held);
    row.held -= part;
    amount -= part;
  });
}

void reserve_room(Floor& floor, Entity machine, KindId kind) {
  if (floor.type_of(machine).has_stock()) claim_row(floor, machine, kind);
  ++ledger_entry(floor, machine, kind).inbound;
}

void receive_reserved(Floor& floor, Entity machine, KindId kind) {
  receive(floor, machine, kind, 1);
  --ledger_entry(floor, machine, kind).inbound;
}

bool port_carries(Floor& floor, PortLink link, KindId kind) {
  const Machine* machine = floor.find<Machine>(link.machine);
  if (!machine) return false;
  const Port& port = machine->ports[link.port];
  return port.type == floor.catalogue.port_type_for(kind) &&
         (machine->type->has_stock() || has(port.kinds, kind));
}

bool try_deliver(Floor& floor, PortLink input, KindId kind) {
  if (!port_carries(floor, input, kind) || room_for(floor, input.machine, kind) < 1) return false;
  receive(floor, input.machine, kind, 1);
  return true;
}

KindId take_next_solid(Floor& floor, PortLink output) {
  const KindId kind = first_on_offer(floor, output, [](KindId) { return true; });
  if (kind != no_kind) give_up(floor, output.machine, kind, 1);
  return kind;
}

}  // namespace engine
