// What a machine can take and give (4.3, 4.4). Carriers use only these, and so never need to know
// whether a machine has a stock.
#pragma once

#include "floor.h"

namespace engine {

bool stock_takes(Floor& floor, Entity machine);
bool stock_gives(Floor& floor, Entity machine);
bool stock_holds_form(const Floor& floor, const MachineType& type, KindId kind);

// A stock's row for the kind, which takes a free row if it must. Null if none is free.
Row* claim_row(Floor& floor, Entity machine, KindId kind);

// The reference lasts until the next call for the same machine.
LedgerEntry& ledger_entry(Floor& floor, Entity machine, KindId kind);

// How much more may come, after what is reserved. Never negative.
float room_for(Floor& floor, Entity machine, KindId kind);
float room_for_supply(Floor& floor, Entity machine, KindId kind);

// How much the machine holds that no bot has reserved, and how much of that it may give.
float unreserved(Floor& floor, Entity machine, KindId kind);
float on_offer(Floor& floor, Entity machine, KindId kind);

void receive(Floor& floor, Entity machine, KindId kind, float amount);
void give_up(Floor& floor, Entity machine, KindId kind, float amount);
void reserve_room(Floor& floor, Entity machine, KindId kind);
void receive_reserved(Floor& floor, Entity machine, KindId kind);

// False too if the machine is gone.
bool port_carries(Floor& floor, PortLink link, KindId kind);

// Hands one solid to an input, if it uses that port and has room.
bool try_deliver(Floor& floor, PortLink input, KindId kind);

// The first kind on offer at an output that `wanted` accepts, or no_kind. A stock offers its
// oldest solid first.
template <typename Test>
KindId first_on_offer(Floor& floor, PortLink output, const Test& wanted) {
  if (!floor.exists(output.machine)) return no_kind;
  const bool solids = floor.port(output).type == PortType::Belt;
  const auto fits = [&](KindId kind) {
    if (!port_carries(floor, output, kind)) return false;
    const float amount = on_offer(floor, output.machine, kind);
    return (solids ? amount >= 1 : amount > 0) && wanted(kind);
  };
  const Stock* stock = floor.find<Stock>(output.machine);
  if (stock && solids) {
    KindId refused = no_kind;
    for (const KindId kind : stock->queue) {
      if (kind != refused && fits(kind)) return kind;
      refused = kind;
    }
    return no_kind;
  }
  for (const Row& row : floor.get<Buffer>(output.machine).rows) {
    if (row.held > 0 && fits(row.kind)) return row.kind;
  }
  return no_kind;
}

// Takes the next solid out through an output, or returns no_kind.
KindId take_next_solid(Floor& floor, PortLink output);

}  // namespace engine
