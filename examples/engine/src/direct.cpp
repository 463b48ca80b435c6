// The direct connection processor: an output that faces an input needs no carrier (3.1, 4.4).
#include <algorithm>

#include "carriers.h"
#include "demand.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

struct Offer {
  Demand claim;
  DirectConnection connection;
};

KindId kind_to_pass(Floor& floor, const DirectConnection& connection) {
  const Entity from = connection.from.machine;
  const Entity to = connection.to.machine;
  if (!floor.exists(from) || !may_give(floor, giver_of(floor, from), to)) return no_kind;
  return first_on_offer(floor, connection.from, [&](KindId kind) {
    if (!port_carries(floor, connection.to, kind)) return false;
    const float room = room_for(floor, to, kind);
    return floor.catalogue.is_fluid(kind) ? room > 0 : room >= 1;
  });
}

void pass_across(Floor& floor, const DirectConnection& connection, float seconds) {
  // Asked again, because an earlier connection may have taken the component or the room.
  const KindId kind = kind_to_pass(floor, connection);
  if (kind == no_kind) return;
  const Entity from = connection.from.machine;
  const Entity to = connection.to.machine;
  if (floor.catalogue.is_fluid(kind)) {
    move_fluid(floor, from, to, kind, floor.rules.pipe_units_per_second * seconds);
  } else {
    give_up(floor, from, kind, 1);
    receive(floor, to, kind, 1);
  }
}

}  // namespace

void link_direct_connections(Floor& floor) {
  for (const Entity machine : floor.machines) {
    auto& direct = floor.get<MachineLinks>(machine).direct;
    direct.clear();
    const auto& ports = floor.get<Machine>(machine).ports;
    for (std::size_t i = 0; i < ports.size(); ++i) {
      if (ports[i].flow != Flow::In) continue;
      const auto from = port_facing(floor, ports[i].cell, ports[i].side, ports[i].type, Flow::Out);
      if (from) direct.push_back({*from, {machine, i}});
    }
  }
}

void feed_direct_connections(Floor& floor, float seconds) {
  std::vector<Offer> offers;
  for (auto [machine, links] : floor.registry.view<MachineLinks>().each()) {
    for (const DirectConnection& connection : links.direct) {
      const KindId kind = kind_to_pass(floor, connection);
      if (kind != no_kind) offers.push_back({claim_of(floor, machine, kind), connection});
    }
  }
  std::stable_sort(offers.begin(), offers.end(),
                   [](const Offer& a, const Offer& b) { return a.claim < b.claim; });
  for (const Offer& offer : offers) pass_across(floor, offer.connection, seconds);
}

}  // namespace engine
