// The stages that have no stacks: recipes, direct connections and pipes.
#include <utility>

#include "engines/floor/islands/shift.hpp"

namespace floorproof::fast {
namespace {

struct Handover {
  Rank rank;
  /// Keeps equal ranks in the order that they were found.
  std::size_t found = 0;
  DirectLink link;
  Lot lot;
};

void find_handovers(const Shift& shift, const DirectLink& link, Few<Handover, 4>& handovers) {
  const Machine& giver = shift.machine(link.giver.machine);
  const Machine& taker = shift.machine(link.taker.machine);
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
bool flow(const Shift& shift, const PipeNet& net) {
  Few<std::pair<Rank, MachineId>, 8> takers;
  for (const MachineId id : net.takers)
    if (shift.machine(id).demand(net.fluid) > Amount{})
      takers.emplace_back(shift.machine(id).rank(net.fluid), id);
  if (takers.empty()) return false;
  std::sort(takers.begin(), takers.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  Few<MachineId, 8> givers;
  for (const MachineId id : net.givers)
    if (shift.machine(id).offer(net.fluid) > Amount{}) givers.push_back(id);

  Amount budget = shift.pass.span.pipe;
  auto wet = givers.begin();
  for (const auto& [rank, taker] : takers) {
    while (wet != givers.end() && shift.machine(*wet).offer(net.fluid) == Amount{}) ++wet;
    for (auto giver = wet; giver != givers.end(); ++giver) {
      const Amount wanted = std::min(budget, shift.machine(taker).demand(net.fluid));
      if (wanted == Amount{}) break;
      const Lot lot{net.fluid, std::min(wanted, shift.machine(*giver).offer(net.fluid))};
      if (*giver == taker || lot.amount == Amount{}) continue;
      shift.take(*giver, lot);
      shift.deliver(taker, lot);
      budget -= lot.amount;
    }
  }
  return budget == Amount{};
}

}  // namespace

void Shift::changed(MachineId id, Gains gains) const {
  Station& station = stations[id];
  const bool supplied = station.machine.plan().supplied;
  if (!supplied) island.run_due[station.seat] = alarm.runs = {};
  if ((supplied || station.has_doors) && !std::exchange(station.reported, true))
    reports.push_back(id);
  for (const auto& [sort, gain, place] : station.watchers) {
    if (!gains.has(gain)) continue;
    switch (sort) {
      case Watcher::Sort::lane: island.lane_due[LaneId{place}] = alarm.belts = {}; break;
      case Watcher::Sort::direct:
        island.direct_bells[DirectId{place}] = alarm.direct = Bell::ringing;
        break;
      case Watcher::Sort::pipes:
        island.pipe_bells[NetId{place}] = alarm.pipes = Bell::ringing;
        break;
      case Watcher::Sort::docks:
        island.dock_bells[NetId{place}] = alarm.docks = Bell::ringing;
        break;
    }
  }
}

void run_recipes(const Shift& shift) {
  if (shift.alarm.runs > shift.pass.time) return;
  Island& island = shift.island;
  Microseconds earliest = never<Microseconds>;
  for (const SeatId seat : island.run_due.ids()) {
    if (island.run_due[seat] <= shift.pass.time) {
      const MachineId id = island.machines[seat];
      shift.changed(id, shift.machine(id).work(shift.pass));
      island.run_due[seat] = shift.machine(id).run_ends();
    }
    earliest = std::min(earliest, island.run_due[seat]);
  }
  shift.alarm.runs = earliest;
}

/// direct/move
void move_direct(const Shift& shift) {
  if (std::exchange(shift.alarm.direct, Bell::quiet) == Bell::quiet) return;
  Few<Handover, 4> handovers;
  for (const DirectId id : shift.island.direct.ids())
    if (std::exchange(shift.island.direct_bells[id], Bell::quiet) == Bell::ringing)
      find_handovers(shift, shift.island.direct[id], handovers);
  std::sort(handovers.begin(), handovers.end(), [](const Handover& a, const Handover& b) {
    return a.rank == b.rank ? a.found < b.found : a.rank < b.rank;
  });
  for (auto [rank, found, link, lot] : handovers) {
    lot.amount = std::min({lot.amount, shift.machine(link.giver.machine).offer(lot.kind),
                           shift.machine(link.taker.machine).room(lot.kind)});
    if (lot.amount <= Amount{}) continue;
    shift.take(link.giver.machine, lot);
    shift.deliver(link.taker.machine, lot);
  }
}

void flow_pipes(const Shift& shift) {
  if (std::exchange(shift.alarm.pipes, Bell::quiet) == Bell::quiet) return;
  Island& island = shift.island;
  for (const NetId id : island.pipes.ids()) {
    if (std::exchange(island.pipe_bells[id], Bell::quiet) == Bell::quiet) continue;
    const PipeNet& net = island.pipes[id];
    if (shift.pass.number < net.works_from || flow(shift, net))
      island.pipe_bells[id] = shift.alarm.pipes = Bell::ringing;
  }
}

}  // namespace floorproof::fast
