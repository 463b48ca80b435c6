#include "demand.h"

#include <algorithm>

#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

// A stock asks only for what it is set to, or for what is piped to it (4.4, "Demand").
bool asks_for(Floor& floor, Entity machine, KindId kind) {
  const Stock* stock = floor.find<Stock>(machine);
  if (!stock) return true;
  const auto& setting = floor.get<Settings>(machine).kinds;
  return has(setting ? *setting : stock->piped, kind);
}

bool has_demand(Floor& floor, Entity machine, KindId kind) {
  if (!asks_for(floor, machine, kind)) return false;
  const float room = room_for(floor, machine, kind);
  return floor.catalogue.is_fluid(kind) ? room > floor.rules.fluid_tolerance : room >= 1;
}

}  // namespace

void track_demand(Floor& floor) {
  floor.demands.clear();
  for (const Entity machine : floor.machines) {
    for (LedgerEntry& entry : floor.get<Ledger>(machine).entries) {
      if (!has_demand(floor, machine, entry.kind)) {
        entry.demand_since = no_demand;
        continue;
      }
      entry.demand_since = std::min(entry.demand_since, floor.frame);
      floor.demands.push_back(claim_of(floor, machine, entry.kind));
    }
  }
  std::sort(floor.demands.begin(), floor.demands.end());
}

Demand claim_of(Floor& floor, Entity machine, KindId kind) {
  const auto* entry = first_of(floor.get<Ledger>(machine).entries,
                               [&](const LedgerEntry& each) { return each.kind == kind; });
  return {machine, kind, floor.get<Settings>(machine).priority,
          entry ? entry->demand_since : no_demand, floor.serial(machine)};
}

bool still_wants_solid(Floor& floor, const Demand& demand) {
  return !floor.catalogue.is_fluid(demand.kind) &&
         room_for(floor, demand.machine, demand.kind) >= 1;
}

Giver giver_of(Floor& floor, Entity machine) {
  return {machine, floor.get<TradeFlags>(machine), floor.get<Settings>(machine).priority};
}

bool may_give(Floor& floor, const Giver& giver, Entity taker) {
  const TradeFlags& flags = floor.get<TradeFlags>(taker);
  if (giver.machine == taker) return false;
  if (giver.flags.floor_supplied && flags.refuses_supply) return false;
  return !(giver.flags.takes_and_gives && flags.takes_and_gives) ||
         floor.get<Settings>(taker).priority > giver.priority;
}

}  // namespace engine
