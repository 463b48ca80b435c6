// An island's pipe and rail networks: their tiles, fluids and routes.
#include <queue>
#include <utility>

#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

/// Gives each tile of the carrier its network. The island's tiles are oldest first.
template <std::derived_from<Net> N>
void flood(World& world, const Island& island, Carrier carrier, Column<NetId, N>& nets) {
  Site& site = world.site;
  std::vector<TileId> frontier;
  for (const TileId seed : island.tiles) {
    if (site.tiles[seed].carrier != carrier || site.tiles[seed].net != none<NetId>) continue;
    // A rebuild comes before its pass begins, and a new network works in the pass after that one.
    const NetId id = site.tiles[seed].net =
        nets.add({{site.tiles[seed].serial, 0, world.pass.number + 2}});
    for (frontier.push_back(seed); !frontier.empty(); ++nets[id].tiles) {
      Tile& tile = site.tiles[frontier.back()];
      frontier.pop_back();
      if (std::exchange(tile.heir, false)) nets[id].works_from = 0;
      for (const Link& link : tile.sides)
        if (link.connected != none<TileId> &&
            std::exchange(site.tiles[link.connected].net, id) != id)
          frontier.push_back(link.connected);
    }
  }
}

bool is_older(const Site& site, PortRef a, PortRef b) {
  return std::pair{site.machine(a.machine).serial(), a.port} <
         std::pair{site.machine(b.machine).serial(), b.port};
}

/// The tiles to go past a track's end, and the side to leave by. The least is the way to take.
using Reach = std::tuple<std::int32_t, Side, TrackId>;

/// rail/route: Dijkstra's search, back from the tracks that end at the target.
Column<RunId, Hop> hops_to(const Island& island, const RailNet& net, std::vector<Reach> arrivals) {
  Column<RunId, Hop> hops(net.tracks.size());
  std::priority_queue open{std::greater{}, std::move(arrivals)};
  while (!open.empty()) {
    const auto [tiles, exit, id] = open.top();
    open.pop();
    const Track& track = island.tracks[id];
    if (hops[track.run].tiles >= 0) continue;
    hops[track.run] = {tiles, exit};
    for (const Side side : all_sides)
      if (track.entries[side] != none<TrackId>)
        open.emplace(tiles + track.tiles.size(), opposite(side), track.entries[side]);
  }
  return hops;
}

void route(Site& site, Island& island, RailNet& net) {
  std::map<PortRef, std::vector<Reach>> arrivals;
  std::size_t runs = 0;
  for (const TrackId id : net.tracks) {
    Track& track = island.tracks[id];
    track.run = id_at<RunId>(runs++);
    auto tiles_left = static_cast<std::int32_t>(track.tiles.count);
    for (const TileId tile :
         std::span{island.run_tiles}.subspan(track.tiles.first, track.tiles.count)) {
      site.tiles[tile].run = track.run;
      for (const Side side : all_sides) {
        const Link& link = site.tiles[tile].sides[side];
        if (!link.opening) continue;
        const bool any_port = site.machine(link.opening.machine).plan().stock;
        if (link.flow == Flow::in)
          net.docks.push_back({link.opening, tile, track.run, tiles_left});
        else
          arrivals[any_port ? PortRef{link.opening.machine} : link.opening].emplace_back(0, side,
                                                                                         id);
      }
      --tiles_left;
    }
  }
  std::ranges::sort(
      net.docks, [&](const Dock& a, const Dock& b) { return is_older(site, a.source, b.source); });
  for (auto& [target, tracks] : arrivals)
    net.routes.push_back({target, hops_to(island, net, std::move(tracks))});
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

}  // namespace

/// network/keep
void mark_heirs(Site& site, const Island& island) {
  std::vector<bool> has_heir(island.pipes.size() + island.rails.size());
  for (const TileId id : island.tiles) {
    Tile& tile = site.tiles[id];
    if (!tile.standing || tile.net == none<NetId>) continue;
    const std::size_t net = number(std::exchange(tile.net, none<NetId>)) +
                            (tile.carrier == Carrier::rail ? island.pipes.size() : 0);
    tile.heir = !has_heir[net];
    has_heir[net] = true;
  }
}

void find_networks(World& world, Island& island) {
  flood(world, island, Carrier::pipe, island.pipes);
  flood(world, island, Carrier::rail, island.rails);
}

void find_routes(Site& site, Island& island) {
  for (RailNet& net : island.rails) route(site, island, net);
}

std::vector<std::pair<MachineId, KindId>> choose_fluids(World& world, Island& island) {
  Column<NetId, PortFluids> given(island.pipes.size());
  Column<NetId, PortFluids> taken(island.pipes.size());
  for (const TileId id : island.tiles)
    if (const Tile& tile = world.site.tiles[id]; tile.carrier == Carrier::pipe)
      for (const Link& link : tile.sides)
        if (link.opening)
          (link.flow == Flow::in ? given : taken)[tile.net].ports.push_back(link.opening);

  std::vector<std::pair<MachineId, KindId>> piped;
  for (const NetId id : island.pipes.ids()) {
    PipeNet& net = island.pipes[id];
    choose_fluid(world, given[id], taken[id], net);
    for (const MachineId taker : net.takers) piped.emplace_back(taker, net.fluid);
  }
  return piped;
}

}  // namespace floorproof::fast
