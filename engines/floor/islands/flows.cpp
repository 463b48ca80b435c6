// The stages that have no stacks: recipes, direct connections and pipes.
#include <utility>

#include "engines/floor/islands/island_pass.hpp"

namespace floorproof::fast {
namespace {

struct Handover {
  Rank rank;
  /// Keeps equal ranks in the order that they were found.
  std::size_t found = 0;
  DirectLink link;
  Lot lot;
};

void find_handovers(const IslandPass& island_pass, const DirectLink& link,
                    SmallVector<Handover, 4>& handovers) {
  const Machine& giver = island_pass.machine(link.giver.machine);
  const Machine& taker = island_pass.machine(link.taker.machine);
  if (!giver.trader().may_give_to(taker.trader())) return;
  const bool by_pipe = giver.plan().type->ports[link.giver.port].type == PortType::pipe;
  for (const Lot& lot : giver.offers(by_pipe ? Form::fluid : Form::solid)) {
    if (taker.room(lot.kind) == Amount{} ||
        !giver.uses_port(Flow::out, lot.kind, link.giver.port) ||
        !taker.uses_port(Flow::in, lot.kind, link.taker.port))
      continue;
    Rank rank = taker.rank(lot.kind);
    rank.kind = {};
    handovers.push_back({rank, handovers.size(), link, lot});
  }
}

/// pipe/flow. Returns whether it was the network's rate that stopped it.
bool flow(const IslandPass& island_pass, const PipeNet& net) {
  SmallVector<std::pair<Rank, MachineId>, 8> takers;
  for (const MachineId id : net.takers)
    if (island_pass.machine(id).demand(net.fluid) > Amount{})
      takers.emplace_back(island_pass.machine(id).rank(net.fluid), id);
  if (takers.empty()) return false;
  std::sort(takers.begin(), takers.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  SmallVector<MachineId, 8> givers;
  for (const MachineId id : net.givers)
    if (island_pass.machine(id).offer(net.fluid) > Amount{}) givers.push_back(id);

  Amount budget = island_pass.pass.span.pipe;
  auto wet = givers.begin();
  for (const auto& [rank, taker] : takers) {
    while (wet != givers.end() && island_pass.machine(*wet).offer(net.fluid) == Amount{}) ++wet;
    for (auto giver = wet; giver != givers.end(); ++giver) {
      const Amount wanted = std::min(budget, island_pass.machine(taker).demand(net.fluid));
      if (wanted == Amount{}) break;
      const Lot lot{net.fluid, std::min(wanted, island_pass.machine(*giver).offer(net.fluid))};
      if (*giver == taker || lot.amount == Amount{}) continue;
      island_pass.take(*giver, lot);
      island_pass.deliver(taker, lot);
      budget -= lot.amount;
    }
  }
  return budget == Amount{};
}

}  // namespace

void IslandPass::changed(MachineId id, Gains gains) const {
  Station& station = stations[id];
  const bool supplied = station.machine.plan().supplied;
  if (!supplied) island.run_due[station.island_slot] = wake_times.runs = {};
  if ((supplied || station.has_bot_ports) && !std::exchange(station.reported, true))
    reports.push_back(id);
  for (const auto& [sort, gain, place] : station.watchers) {
    if (!gains.has(gain)) continue;
    switch (sort) {
      case Watcher::Sort::lane: island.lane_due[LaneId{place}] = wake_times.belts = {}; break;
      case Watcher::Sort::direct:
        island.direct_wakes[DirectId{place}] = wake_times.direct = WakeFlag::awake;
        break;
      case Watcher::Sort::pipes:
        island.pipe_wakes[NetId{place}] = wake_times.pipes = WakeFlag::awake;
        break;
      case Watcher::Sort::docks:
        island.dock_wakes[NetId{place}] = wake_times.docks = WakeFlag::awake;
        break;
    }
  }
}

void run_recipes(const IslandPass& island_pass) {
  if (island_pass.wake_times.runs > island_pass.pass.time) return;
  Island& island = island_pass.island;
  Microseconds earliest = never<Microseconds>;
  for (const IslandSlot island_slot : island.run_due.ids()) {
    if (island.run_due[island_slot] <= island_pass.pass.time) {
      const MachineId id = island.machines[island_slot];
      island_pass.changed(id, island_pass.machine(id).work(island_pass.pass));
      island.run_due[island_slot] = island_pass.machine(id).run_ends();
    }
    earliest = std::min(earliest, island.run_due[island_slot]);
  }
  island_pass.wake_times.runs = earliest;
}

/// direct/move
void move_direct(const IslandPass& island_pass) {
  if (std::exchange(island_pass.wake_times.direct, WakeFlag::asleep) == WakeFlag::asleep) return;
  SmallVector<Handover, 4> handovers;
  for (const DirectId id : island_pass.island.direct.oldest_first())
    if (std::exchange(island_pass.island.direct_wakes[id], WakeFlag::asleep) == WakeFlag::awake)
      find_handovers(island_pass, island_pass.island.direct[id], handovers);
  std::sort(handovers.begin(), handovers.end(), [](const Handover& a, const Handover& b) {
    return a.rank == b.rank ? a.found < b.found : a.rank < b.rank;
  });
  for (auto [rank, found, link, lot] : handovers) {
    lot.amount = std::min({lot.amount, island_pass.machine(link.giver.machine).offer(lot.kind),
                           island_pass.machine(link.taker.machine).room(lot.kind)});
    if (lot.amount <= Amount{}) continue;
    island_pass.take(link.giver.machine, lot);
    island_pass.deliver(link.taker.machine, lot);
  }
}

void flow_pipes(const IslandPass& island_pass) {
  if (std::exchange(island_pass.wake_times.pipes, WakeFlag::asleep) == WakeFlag::asleep) return;
  Island& island = island_pass.island;
  for (const NetId id : island.pipes.oldest_first()) {
    if (std::exchange(island.pipe_wakes[id], WakeFlag::asleep) == WakeFlag::asleep) continue;
    const PipeNet& net = island.pipes[id];
    if (island_pass.pass.number < net.works_from || flow(island_pass, net))
      island.pipe_wakes[id] = island_pass.wake_times.pipes = WakeFlag::awake;
  }
}

}  // namespace floorproof::fast
