// Pipe networks (4.5). Pipes hold nothing, so fluid goes straight from buffer to buffer.
#include <algorithm>

#include "carriers.h"
#include "demand.h"
#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

std::vector<KindId> stock_names(Floor& floor, Entity machine, Flow flow) {
  // A setting names its fluids even while the stock takes nothing (4.5).
  if (flow == Flow::Out && !stock_gives(floor, machine)) return {};
  if (flow == Flow::In || !floor.type_of(machine).floor_supplied()) {
    return floor.get<Settings>(machine).kinds.value_or(std::vector<KindId>{});
  }
  std::vector<KindId> kinds;
  for (const Supply& supply : floor.supplies) {
    if (has(floor.get<Stock>(machine).list, supply.kind)) kinds.push_back(supply.kind);
  }
  return kinds;
}

std::vector<KindId> recipe_names(Floor& floor, Entity machine, Flow flow) {
  std::vector<KindId> kinds;
  const auto& on = floor.get<Settings>(machine).recipes;
  for (const RowLayout& row : floor.type_of(machine).rows) {
    if (row.flow == flow && has(on, row.recipe)) kinds.push_back(row.kind);
  }
  return kinds;
}

// The fluids that these ports give, or take by name.
std::vector<KindId> named_fluids(Floor& floor, const std::vector<PortLink>& ports, Flow flow) {
  std::vector<KindId> fluids;
  for (const PortLink port : ports) {
    const auto kinds = floor.type_of(port.machine).has_stock()
                           ? stock_names(floor, port.machine, flow)
                           : recipe_names(floor, port.machine, flow);
    for (const KindId kind : kinds) {
      if (port_carries(floor, port, kind)) add_once(fluids, kind);
    }
  }
  return fluids;
}

void choose_fluid(Floor& floor, PipeNetwork& pipes) {
  std::vector<KindId> fits = named_fluids(floor, pipes.givers, Flow::Out);
  const std::vector<KindId> taken = named_fluids(floor, pipes.takers, Flow::In);
  if (!taken.empty()) std::erase_if(fits, [&](KindId fluid) { return !has(taken, fluid); });
  pipes.mixed = fits.size() > 1;
  pipes.fluid = fits.size() == 1 ? fits.front() : no_kind;
}

void flow_network(Floor& floor, const PipeNetwork& pipes, float budget) {
  std::vector<Demand> claims;
  for (const PortLink taker : pipes.takers) {
    if (port_carries(floor, taker, pipes.fluid)) {
      claims.push_back(claim_of(floor, taker.machine, pipes.fluid));
    }
  }
  std::sort(claims.begin(), claims.end());
  for (const Demand& claim : claims) {
    for (const PortLink giver : pipes.givers) {
      if (giver.machine == claim.machine || !port_carries(floor, giver, pipes.fluid)) continue;
      budget -= move_fluid(floor, giver.machine, claim.machine, pipes.fluid, budget);
    }
  }
}

}  // namespace

float move_fluid(Floor& floor, Entity from, Entity to, KindId fluid, float most) {
  const float amount = std::min({most, on_offer(floor, from, fluid), room_for(floor, to, fluid)});
  if (amount <= 0) return 0;
  give_up(floor, from, fluid, amount);
  receive(floor, to, fluid, amount);
  return amount;
}

void link_pipe_network(Floor& floor, Entity network) {
  auto& pipes = floor.registry.emplace_or_replace<PipeNetwork>(network);
  for (const Entity machine : floor.machines) {
    const auto& ports = floor.get<Machine>(machine).ports;
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const Entity pipe = section_at_port(floor, ports[i], Carrier::Pipe);
      if (pipe == no_entity || floor.get<NetworkMember>(pipe).network != network) continue;
      (ports[i].flow == Flow::In ? pipes.takers : pipes.givers).push_back({machine, i});
    }
  }
  choose_fluid(floor, pipes);
  if (pipes.fluid == no_kind) return;
  for (const PortLink taker : pipes.takers) {
    if (Stock* stock = floor.find<Stock>(taker.machine)) add_once(stock->piped, pipes.fluid);
  }
}

void flow_pipes(Floor& floor, float seconds) {
  for (const Entity network : floor.networks) {
    const PipeNetwork* pipes = floor.find<PipeNetwork>(network);
    if (!pipes || pipes->fluid == no_kind) continue;
    if (floor.frame < floor.get<CarrierNetwork>(network).starts_on_frame) continue;
    flow_network(floor, *pipes, floor.rules.pipe_units_per_second * seconds);
  }
}

}  // namespace engine
