// The topology processor (5.1). It works out the whole floor again, rather than patching it.
#include <algorithm>
#include <set>
#include <utility>

#include "carriers.h"
#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

bool laid_towards(const Section& section, Cell cell) {
  return points_at(section, cell) || beyond(section.at, section.entry) == cell;
}

// On the ground, tiles join wherever they touch. Which way they face is left out of it, since a
// flip must not make or destroy a network (5.1).
bool are_joined(const Section& a, const Section& b) {
  if (a.at.level == 0 && b.at.level == 0) return true;
  // Below the ground a pipe keeps to its path, while a rail may run into the side of another.
  return a.carrier == Carrier::Pipe ? laid_towards(a, b.at) && laid_towards(b, a.at)
                                    : laid_towards(a, b.at) || laid_towards(b, a.at);
}

std::vector<Entity> network_neighbours(Floor& floor, Entity entity) {
  const Section& section = floor.get<Section>(entity);
  std::vector<Entity> neighbours;
  for (const Side side : all_sides) {
    for (const int level : {0, -1}) {
      const Entity neighbour = floor.built_at(beyond(section.at, {side, level}));
      const Section* other = floor.find<Section>(neighbour);
      if (other && other->carrier == section.carrier && are_joined(section, *other)) {
        neighbours.push_back(neighbour);
      }
    }
  }
  return neighbours;
}

std::vector<Entity> connected_sections(Floor& floor, Entity start, std::set<Entity>& seen) {
  std::vector<Entity> sections{start};
  for (std::size_t i = 0; i < sections.size(); ++i) {
    for (const Entity neighbour : network_neighbours(floor, sections[i])) {
      if (seen.insert(neighbour).second) sections.push_back(neighbour);
    }
  }
  floor.sort_oldest_first(sections);
  return sections;
}

// The oldest piece keeps its entity. A new one is spawned deferred, so it starts a frame late.
Entity network_entity_for(Floor& floor, const std::vector<Entity>& sections) {
  for (const Entity section : sections) {
    const Entity old = floor.get<NetworkMember>(section).network;
    if (floor.exists(old) && !has(floor.networks, old)) return old;
  }
  const Entity network = floor.registry.create();
  floor.registry.emplace<CarrierNetwork>(network).starts_on_frame = floor.frame + 1;
  return network;
}

void find_networks(Floor& floor) {
  const std::vector<Entity> before = std::exchange(floor.networks, {});
  const auto members = floor.registry.view<NetworkMember>();
  std::vector<Entity> pieces(members.begin(), members.end());
  floor.sort_oldest_first(pieces);
  std::set<Entity> seen;
  for (const Entity oldest : pieces) {
    if (!seen.insert(oldest).second) continue;
    std::vector<Entity> sections = connected_sections(floor, oldest, seen);
    const Entity entity = network_entity_for(floor, sections);
    for (const Entity section : sections) floor.get<NetworkMember>(section).network = entity;
    auto& network = floor.get<CarrierNetwork>(entity);
    network.carrier = floor.get<Section>(oldest).carrier;
    network.oldest = floor.serial(oldest);
    network.sections = std::move(sections);
    floor.networks.push_back(entity);
  }
  for (const Entity network : before) {
    if (!has(floor.networks, network)) floor.registry.destroy(network);
  }
}

void link_networks(Floor& floor) {
  find_networks(floor);
  for (const Entity network : floor.networks) {
    if (floor.get<CarrierNetwork>(network).carrier == Carrier::Pipe) {
      link_pipe_network(floor, network);
    } else {
      link_rail_network(floor, network);
    }
  }
}

void copy_trade_flags(Floor& floor, Entity machine) {
  const MachineType& type = floor.type_of(machine);
  floor.get<TradeFlags>(machine) = {stock_takes(floor, machine) && stock_gives(floor, machine),
                                    type.floor_supplied(), type.refuses_supply};
}

// Demand is tracked in the ledger, so every kind that the machine might ask for needs an entry.
void open_ledger(Floor& floor, Entity machine) {
  const MachineType& type = floor.type_of(machine);
  const auto& rows = floor.get<Buffer>(machine).rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool takes = type.has_stock() ? type.can_take : type.rows[i].flow == Flow::In;
    if (takes && rows[i].kind != no_kind) ledger_entry(floor, machine, rows[i].kind);
  }
}

void recount_reservations(Floor& floor) {
  for (auto [machine, ledger] : floor.registry.view<Ledger>().each()) {
    for (LedgerEntry& entry : ledger.entries) entry.inbound = entry.outbound = 0;
  }
  for (auto [entity, pile] : floor.registry.view<Pile>().each()) pile.outbound = 0;
  recount_rail_reservations(floor);
  recount_bot_reservations(floor);
}

void lift_buried_piles(Floor& floor) {
  for (auto [entity, pile] : floor.registry.view<Pile>().each()) {
    if (floor.built_at(pile.at) != no_entity) floor.registry.emplace_or_replace<Unplaced>(entity);
  }
}

}  // namespace

void rebuild_topology(Floor& floor) {
  // A network's fluid depends on the stocks' lists, and their rows depend on that fluid (4.4).
  for (const Entity machine : floor.machines) list_stock_kinds(floor, machine);
  link_networks(floor);
  link_direct_connections(floor);
  link_belts(floor);
  link_splitters(floor);

  // Before the shares, so that a stale reservation does not hold on to a stock's row.
  recount_reservations(floor);
  for (const Entity machine : floor.machines) {
    work_out_shares(floor, machine);
    copy_trade_flags(floor, machine);
    open_ledger(floor, machine);
  }

  // Last, because stranded cargo needs the true room and demand to find a new machine.
  track_demand(floor);
  readdress_rail_stacks(floor);
  readdress_bots(floor);
  lift_buried_piles(floor);
}

}  // namespace engine
