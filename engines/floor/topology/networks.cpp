// Pipe and rail networks: their tiles, and a pipe's fluid.
#include <utility>

#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

/// Adds the network that the seed, its oldest tile, is in.
template <std::derived_from<Net> N>
NetId flood(World& world, TileId seed, AgedPool<NetId, N>& nets) {
  Site& site = world.site;
  // A rebuild comes before its pass begins, and a new network works in the pass after that one.
  const NetId id = site.tiles[seed].net =
      nets.take({{{seed}, world.pass.number + 2}}, site.tiles[seed].serial);
  std::vector<TileId>& tiles = nets[id].tiles;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
  for (std::size_t next = 0; next < tiles.size(); ++next) {
    Tile& tile = site.tiles[tiles[next]];
    if (std::exchange(tile.heir, false)) nets[id].works_from = 0;
    for (const Link& link : tile.sides)
      if (link.connected != none<TileId> && std::exchange(site.tiles[link.connected].net, id) != id)
        tiles.push_back(link.connected);
  }
  std::ranges::sort(tiles, {}, [&](TileId tile) { return site.tiles[tile].serial; });
  return id;
}

/// network/keep: the oldest tile that is left is the heir.
template <std::derived_from<Net> N>
void forget(Site& site, AgedPool<NetId, N>& nets, NetId id, Loose& loose) {
  bool has_heir = false;
  for (const TileId tile : nets[id].tiles) {
    site.tiles[tile].net = none<NetId>;
    if (site.tiles[tile].standing)
      site.tiles[loose.tiles.emplace_back(tile)].heir = !std::exchange(has_heir, true);
  }
  nets.vacate(id);
}

bool is_older(const Site& site, PortRef a, PortRef b) {
  return std::pair{site.machine(a.machine).serial(), a.port} <
         std::pair{site.machine(b.machine).serial(), b.port};
}

/// What the ports on one side of a pipe network give, or take by name.
struct PortFluids {
  SmallVector<PortRef, 4> ports;
  SmallVector<KindId, 4> named;
  bool has_tank = false;

  bool names(KindId kind) const { return std::count(named.begin(), named.end(), kind) > 0; }
};

void name_fluids(const World& world, PortRef port, Flow flow, PortFluids& fluids) {
  const Machine& machine = world.machine(port.machine);
  const Blueprint& plan = machine.plan();
  const auto add = [&](KindId kind) {
    if (machine.uses_port(flow, kind, port.port) && !fluids.names(kind))
      fluids.named.push_back(kind);
  };
  for (const Slot slot : machine.settings().order)
    for (std::size_t row = plan.recipes[slot].first(flow); row < plan.recipes[slot].past(flow);
         ++row)
      add(plan.rows[row].per_run.kind);
  if (flow == Flow::out && !machine.gives()) return;
  const KindSetting& setting = machine.settings().kinds;
  if (flow == Flow::out && plan.supplied) {
    for (const SupplyLine& line : world.supply)
      if (!setting || machine.names(line.kind)) add(line.kind);
    return;
  }
  if (setting) std::ranges::for_each(*setting, add);
  fluids.has_tank = true;
}

/// pipe/fluid, pipe/mixed and pipe/tank
void choose_fluid(const World& world, PortFluids& given, PortFluids& taken, PipeNet& net) {
  for (const PortRef port : given.ports) name_fluids(world, port, Flow::out, given);
  for (const PortRef port : taken.ports) name_fluids(world, port, Flow::in, taken);
  SmallVector<KindId, 4> fitting;
  for (const KindId kind : given.named)
    if (taken.named.empty() || taken.names(kind)) fitting.push_back(kind);
  if (fitting.empty() && given.has_tank) fitting = taken.named;
  net.mixed = fitting.size() > 1;
  if (fitting.size() != 1) return;

  net.fluid = fitting.front();
  std::sort(given.ports.begin(), given.ports.end(),
            [&](PortRef a, PortRef b) { return is_older(world.site, a, b); });
  for (const auto& [machine, port] : given.ports)
    if (world.machine(machine).uses_port(Flow::out, net.fluid, port)) net.givers.push_back(machine);
  for (const auto& [machine, port] : taken.ports)
    if (world.machine(machine).uses_port(Flow::in, net.fluid, port)) net.takers.push_back(machine);
}

void connect_pipes(World& world, NetRef pipes, Loose& loose) {
  Island& island = world.islands[pipes.island];
  PipeNet& net = island.pipes[pipes.net];
  PortFluids given;
  PortFluids taken;
  for (const TileId id : net.tiles)
    for (const Link& link : world.site.tiles[id].sides)
      if (link.opening) (link.flow == Flow::in ? given : taken).ports.push_back(link.opening);
  choose_fluid(world, given, taken, net);
  const auto place = static_cast<std::uint32_t>(pipes.net);
  for (const MachineId giver : net.givers)
    watch(world, giver, {Watcher::Sort::pipes, Gain::offers, place});
  for (const MachineId taker : net.takers)
    watch(world, loose.takers.emplace_back(taker), {Watcher::Sort::pipes, Gain::room, place});
  island.pipe_wakes.set(pipes.net, world.wake_times_of[pipes.island].pipes = WakeFlag::awake);
}

}  // namespace

void dissolve_network(World& world, TileId id, Loose& loose) {
  const Tile& tile = world.site.tiles[id];
  if (tile.net == none<NetId>) return;
  Island& island = world.islands[world.pending.reshaped.emplace_back(tile.island)];
  const auto place = static_cast<std::uint32_t>(tile.net);
  if (tile.carrier == Carrier::pipe) {
    const PipeNet& net = island.pipes[tile.net];
    for (const MachineId giver : net.givers) unwatch(world, giver, Watcher::Sort::pipes, place);
    for (const MachineId taker : net.takers)
      unwatch(world, loose.takers.emplace_back(taker), Watcher::Sort::pipes, place);
    return forget(world.site, island.pipes, tile.net, loose);
  }
  unpack(world, id);
  const RailNet& net = island.rails[tile.net];
  for (const Dock& dock : net.docks)
    unwatch(world, dock.source.machine, Watcher::Sort::docks, place);
  for (const Route& route : net.routes)
    unwatch(world, route.target.machine, Watcher::Sort::docks, place);
  island.contested_rails -= net.contested ? 1 : 0;
  forget(world.site, island.rails, tile.net, loose);
}

std::vector<NetRef> find_networks(World& world, Loose& loose) {
  std::ranges::sort(loose.tiles, {}, [&](TileId id) { return world.site.tiles[id].serial; });
  std::vector<NetRef> rails;
  for (const TileId seed : loose.tiles) {
    const Tile& tile = world.site.tiles[seed];
    if (tile.net != none<NetId>) continue;
    Island& island = world.islands[world.pending.reshaped.emplace_back(tile.island)];
    if (tile.carrier == Carrier::rail)
      rails.push_back({tile.island, flood(world, seed, island.rails)});
    else
      connect_pipes(world, {tile.island, flood(world, seed, island.pipes)}, loose);
  }
  return rails;
}

SmallVector<KindId, 4> fluids_piped_to(const World& world, MachineId id) {
  const Station& station = world.site.stations[id];
  const AgedPool<NetId, PipeNet>& pipes = world.islands[station.island].pipes;
  SmallVector<NetId, 4> nets;
  for (const auto& [sort, gain, place] : station.watchers)
    if (sort == Watcher::Sort::pipes && gain == Gain::room) nets.push_back(NetId{place});
  std::sort(nets.begin(), nets.end(),
            [&](NetId a, NetId b) { return pipes.age_of(a) < pipes.age_of(b); });
  SmallVector<KindId, 4> fluids;
  for (const NetId net : nets) fluids.push_back(pipes[net].fluid);
  return fluids;
}

}  // namespace floorproof::fast
