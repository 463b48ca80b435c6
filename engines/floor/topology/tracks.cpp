// A rail network's tracks, docks and routes, from its tiles' links.
#include "engines/floor/topology/runs.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

void connect(const Site& site, Track& track) {
  const Tile& first = site.tiles[track.tiles.front()];
  const Tile& last = site.tiles[track.tiles.back()];
  for (const Side side : all_sides) {
    if (const Link& in = first.sides[side]; in.flow == Flow::in && site.is_linked(in.tile))
      track.entries[side] = site.tiles[in.tile].track;
    const Link& out = last.sides[side];
    if (out.flow == Flow::in) continue;
    if (site.is_linked(out.tile)) track.exits[side] = site.tiles[out.tile].track;
    if (site.is_standing(out.opening.machine)) track.ports[side] = out.opening.machine;
  }
  track.join = std::ranges::count(track.entries, none<TrackId>) < 3;
  track.run = last.run;
}

void place_docks(const Site& site, RailNet& net) {
  for (Dock& dock : net.docks) {
    const Tile& tile = site.tiles[dock.tile];
    dock.track = tile.linked ? tile.track : none<TrackId>;
    dock.start = tile.linked ? tile.start() : Micrometres{};
  }
}

/// Makes the track a run of the same number, with its docks and exits.
void add_run(Site& site, RailNet& net, TrackId id, std::map<PortRef, Distances::Vertex>& targets) {
  Track& track = net.tracks[id];
  auto tiles_left = static_cast<std::int32_t>(track.tiles.size());
  track.run = net.runs.add({tiles_left});
  for (const TileId tile : track.tiles) {
    site.tiles[tile].run = track.run;
    for (const Side side : all_sides)
      if (const Link& link = site.tiles[tile].sides[side]; link.opening && link.flow == Flow::in)
        net.docks.push_back({link.opening, tile, track.run, tiles_left});
    --tiles_left;
  }
  for (const Side side : all_sides) {
    Distances::Vertex& exit = net.runs.back().exits[side];
    if (track.exits[side] != none<TrackId>)
      exit = id_at<Distances::Vertex>(number(track.exits[side]));
    if (track.ports[side] == none<MachineId>) continue;
    const PortRef port = site.tiles[track.tiles.back()].sides[side].opening;
    const auto unused = id_at<Distances::Vertex>(net.tracks.size() + targets.size());
    exit = targets
               .try_emplace(site.machine(port.machine).plan().stock ? PortRef{port.machine} : port,
                            unused)
               .first->second;
  }
}

}  // namespace

void cut_tracks(World& world, NetRef rails) {
  Site& site = world.site;
  RailNet& net = world.islands[rails.island].rails[rails.net];
  for (TracedRun& run : trace_runs(site, net.tiles)) {
    for (const TileId tile : run.tiles) site.tiles[tile].track = id_at<TrackId>(net.tracks.size());
    const Micrometres length = cell_length * std::ssize(run.tiles);
    net.tracks.push_back({.length = length, .tiles = std::move(run.tiles), .age = run.age});
  }
  for (Track& track : net.tracks) connect(site, track);
  net.downstream_first =
      downstream_first<TrackId>(net.tracks.size(), net.tracks.ids(), [&](TrackId id) {
        SmallVector<TrackId, 4> next;
        for (const TrackId exit : net.tracks[id].exits)
          if (exit != none<TrackId>) next.push_back(exit);
        return next;
      });
  place_docks(site, net);
}

/// rail/route
void find_routes(World& world, NetRef rails) {
  Site& site = world.site;
  Island& island = world.islands[rails.island];
  RailNet& net = island.rails[rails.net];
  std::map<PortRef, Distances::Vertex> targets;
  for (const TrackId id : net.tracks.ids()) add_run(site, net, id, targets);
  std::vector<Distances::Arc> arcs;
  for (const RunId run : net.runs.ids())
    for (const Distances::Vertex exit : net.runs[run].exits)
      if (exit != none<Distances::Vertex>)
        arcs.push_back(
            {id_at<Distances::Vertex>(number(run)), exit,
             number(exit) < net.runs.size() ? net.runs[id_at<RunId>(number(exit))].tiles : 0});
  net.distances = Distances::of(net.runs.size() + targets.size(), arcs);

  const auto place = static_cast<std::uint32_t>(rails.net);
  island.dock_wakes.set(rails.net, WakeFlag::awake);
  for (const auto& [target, vertex] : targets) {
    net.routes.push_back({target, vertex});
    watch(world, target.machine, {Watcher::Sort::docks, Gain::room, place});
  }
  std::ranges::sort(net.docks, {}, [&](const Dock& dock) {
    return std::pair{site.machine(dock.source.machine).serial(), dock.source.port};
  });
  place_docks(site, net);
  for (const Dock& dock : net.docks) {
    watch(world, dock.source.machine, {Watcher::Sort::docks, Gain::offers, place});
    net.contested =
        net.contested || std::ranges::count(site.machine(dock.source.machine).plan().type->ports,
                                            PortType::bot, &Port::type) > 0;
  }
  island.contested_rails += net.contested ? 1 : 0;
}

}  // namespace floorproof::fast
