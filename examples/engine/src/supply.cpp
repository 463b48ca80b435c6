// The floor supply processor (4.4).
#include <algorithm>

#include "processors.h"
#include "room.h"

namespace engine {
namespace {

// Summing float frame lengths can leave a component a hair short of whole.
constexpr float nearly_one = 0.99999F;

// Machines take turns, in the order they were built.
Entity next_to_supply(Floor& floor, const Supply& supply) {
  Entity oldest = no_entity;
  for (const Entity machine : floor.machines) {
    if (room_for_supply(floor, machine, supply.kind) <= 0) continue;
    if (floor.serial(machine) > supply.last_served) return machine;
    if (oldest == no_entity) oldest = machine;
  }
  return oldest;
}

void supply_solid(Floor& floor, Supply& supply) {
  while (supply.owed >= nearly_one) {
    const Entity machine = next_to_supply(floor, supply);
    if (machine == no_entity) {
      supply.owed = std::min(supply.owed, 1.0F);  // A full floor does not save up a burst.
      return;
    }
    receive(floor, machine, supply.kind, 1);
    supply.owed -= 1;
    supply.last_served = floor.serial(machine);
  }
}

void supply_fluid(Floor& floor, Supply& supply) {
  for (std::size_t turn = 0; turn < floor.machines.size() && supply.owed > 0; ++turn) {
    const Entity machine = next_to_supply(floor, supply);
    if (machine == no_entity) break;
    const float amount = std::min(supply.owed, room_for_supply(floor, machine, supply.kind));
    receive(floor, machine, supply.kind, amount);
    supply.owed -= amount;
    supply.last_served = floor.serial(machine);
  }
  supply.owed = 0;
}

}  // namespace

void supply_floor(Floor& floor, float seconds) {
  for (Supply& supply : floor.supplies) {
    supply.owed += supply.per_second * seconds;
    if (floor.catalogue.is_fluid(supply.kind)) {
      supply_fluid(floor, supply);
    } else {
      supply_solid(floor, supply);
    }
  }
}

}  // namespace engine
