// An island's lanes, tracks and direct connections, from its pieces' links.
#include <utility>

#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

constexpr std::uint32_t untraced = std::numeric_limits<std::uint32_t>::max();

/// belt/order: depth first from the oldest, each after all that `leads_to` lists for it.
template <Id I>
std::vector<I> downstream_first(std::size_t count, std::invocable<I> auto leads_to) {
  enum class Mark : std::uint8_t { unseen, seen };
  Column<I, Mark> marks(count);
  std::vector<I> order;
  order.reserve(count);
  // Each entry is to be entered, or if it is marked true to be finished.
  SmallVector<std::pair<I, bool>, 16> agenda;
  for (const I root : marks.ids())
    for (agenda.emplace_back(root, false); !agenda.empty();) {
      const auto [id, finishing] = agenda.back();
      agenda.pop_back();
      if (finishing) {
        order.push_back(id);
      } else if (marks[id] == Mark::unseen) {
        marks[id] = Mark::seen;
        agenda.emplace_back(id, true);
        const auto next = leads_to(id);
        for (std::size_t i = next.size(); i-- > 0;) agenda.emplace_back(next[i], false);
      }
    }
  return order;
}

class Cutter {
 public:
  Cutter(Site& site, Island& island) : site_{site}, island_{island} {}

  void cut() {
    make_files();
    for (const LaneId id : island_.lanes.ids())
      if (!island_.lanes[id].splits()) connect(id);
    island_.direct.clear();
    for (const MachineId id : island_.machines)
      if (site_.is_standing(id)) connect(id);
    for (Lane& lane : island_.lanes) sort_ends(lane);
    for (Track& track : island_.tracks) connect(track);
    order_lanes();
    order_tracks();
  }

 private:
  /// A run of tiles, or a splitter.
  struct LaneTiles {
    Serial age{};
    TileRange tiles{};
    bool ring = false;
    MachineId splitter = none<MachineId>;
  };

  Tile& tile_of(TileRange range, std::size_t place) const {
    return site_.tiles[island_.run_tiles[range.first + place]];
  }

  TileId follower_of(TileId id) const {
    const TileId next = site_.tiles[id].sides[site_.tiles[id].facing].tile;
    return site_.is_linked(next) && site_.tiles[next].leader == id ? next : none<TileId>;
  }

  LaneTiles trace_from(TileId first) const {
    LaneTiles run{site_.tiles[first].serial, {island_.run_tiles.size()}};
    for (TileId id = first; id != none<TileId> && !run.ring; run.ring = id == first) {
      site_.tiles[id].place_in_file = static_cast<std::uint32_t>(run.tiles.count++);
      run.age = std::min(run.age, site_.tiles[id].serial);
      island_.run_tiles.push_back(id);
      id = follower_of(id);
    }
    return run;
  }

  std::vector<LaneTiles> trace_runs() const {
    std::vector<TileId> bearers;
    bearers.reserve(island_.tiles.size());
    for (const TileId id : island_.tiles)
      if (Tile& tile = site_.tiles[id]; tile.linked && tile.carrier != Carrier::pipe) {
        tile.place_in_file = untraced;
        bearers.push_back(id);
      }
    island_.run_tiles.clear();
    island_.run_tiles.reserve(bearers.size());
    std::vector<LaneTiles> runs;
    for (const TileId id : bearers)
      if (!site_.is_linked(site_.tiles[id].leader)) runs.push_back(trace_from(id));
    if (island_.run_tiles.size() == bearers.size()) return runs;
    // The rest are rings, which start at their oldest tile.
    std::ranges::sort(bearers, {}, [&](TileId id) { return site_.tiles[id].serial; });
    for (const TileId id : bearers)
      if (site_.tiles[id].place_in_file == untraced) runs.push_back(trace_from(id));
    return runs;
  }

  void make_files() const {
    std::vector<LaneTiles> files = trace_runs();
    for (const MachineId id : island_.machines)
      if (site_.is_standing(id) && site_.bodies[id].linked && site_.machine(id).plan().type->splits)
        files.push_back({.age = site_.machine(id).serial(), .splitter = id});
    std::ranges::sort(files, {}, &LaneTiles::age);

    island_.lanes.clear();
    island_.tracks.clear();
    island_.lanes.reserve(files.size());
    for (const auto& [age, tiles, ring, splitter] : files) {
      const Micrometres length = cell_length * std::max<std::int64_t>(tiles.size(), 1);
      std::size_t place = island_.lanes.size();
      if (tiles.count > 0 && tile_of(tiles, 0).carrier == Carrier::rail) {
        place = number(island_.tracks.add(
            {.length = length, .net = tile_of(tiles, 0).net, .tiles = tiles, .age = age}));
      } else {
        island_.lanes.push_back(
            {.belt = {length, ring}, .splitter = splitter, .tiles = tiles, .age = age});
      }
      if (tiles.count == 0) site_.bodies[splitter].lane = id_at<LaneId>(place);
      for (std::size_t i = 0; i < tiles.count; ++i)
        tile_of(tiles, i).file = static_cast<std::uint32_t>(place);
    }
  }

  /// A run's end at a splitter is that splitter's too, the other way round (splitter/sides).
  void add_opening(LaneId id, Side side, const Link& link) const {
    if (!site_.is_standing(link.opening.machine)) return;
    const bool loads = link.flow == Flow::in;
    auto& ends = loads ? island_.lanes[id].entries : island_.lanes[id].exits;
    if (link.opening.port != none<PortId>)
      return ends.push_back({link.opening, none<LaneId>, side});
    const LaneId other = site_.bodies[link.opening.machine].lane;
    ends.push_back({{}, other, side});
    (loads ? island_.lanes[other].exits : island_.lanes[other].entries)
        .push_back({{}, id, opposite(side)});
  }

  void connect(LaneId id) const {
    Lane& lane = island_.lanes[id];
    const Tile& first = tile_of(lane.tiles, 0);
    const Tile& last = tile_of(lane.tiles, lane.tiles.count - 1);
    for (const Side side : all_sides)
      if (first.sides[side].flow == Flow::in) add_opening(id, side, first.sides[side]);
    const Link& out = last.sides[last.facing];
    add_opening(id, last.facing, out);
    if (!site_.is_linked(out.tile) || site_.is_linked(first.leader)) return;
    const Tile& met = site_.tiles[out.tile];
    lane.exits.push_back({{}, LaneId{met.file}, last.facing});
    island_.lanes[LaneId{met.file}].merges.push_back({id, met.start() + centimetres(50)});
  }

  void connect(MachineId id) const {
    for (const auto& [mine, other, side] : site_.bodies[id].joints) {
      if (!site_.is_standing(other.machine)) continue;
      if (other.port != none<PortId>) {
        island_.direct.push_back({{id, mine}, other});
        continue;
      }
      Lane& splitter = island_.lanes[site_.bodies[other.machine].lane];
      if (mine == none<PortId>) {
        // splitter/touching
        if (site_.bodies[id].depth >= site_.bodies[other.machine].depth) continue;
        island_.lanes[site_.bodies[id].lane].exits.push_back(
            {{}, site_.bodies[other.machine].lane, side});
        splitter.entries.push_back({{}, site_.bodies[id].lane, opposite(side)});
        continue;
      }
      const bool gives = site_.machine(id).plan().type->ports[mine].flow == Flow::out;
      (gives ? splitter.entries : splitter.exits)
          .push_back({{id, mine}, none<LaneId>, opposite(side)});
    }
  }

  void sort_ends(Lane& lane) const {
    const auto age_of = [&](const LaneEnd& end) {
      return std::pair{
          end.port ? site_.machine(end.port.machine).serial() : island_.lanes[end.lane].age,
          end.side};
    };
    std::sort(lane.entries.begin(), lane.entries.end(),
              [&](const LaneEnd& a, const LaneEnd& b) { return age_of(a) < age_of(b); });
    std::sort(lane.exits.begin(), lane.exits.end(),
              [](const LaneEnd& a, const LaneEnd& b) { return a.side < b.side; });
  }

  void connect(Track& track) const {
    const Tile& first = tile_of(track.tiles, 0);
    const Tile& last = tile_of(track.tiles, track.tiles.count - 1);
    for (const Side side : all_sides) {
      if (const Link& in = first.sides[side]; in.flow == Flow::in && site_.is_linked(in.tile))
        track.entries[side] = TrackId{site_.tiles[in.tile].file};
      const Link& out = last.sides[side];
      if (out.flow == Flow::in) continue;
      if (site_.is_linked(out.tile)) track.exits[side] = TrackId{site_.tiles[out.tile].file};
      if (site_.is_standing(out.opening.machine)) track.ports[side] = out.opening.machine;
    }
    track.join = std::ranges::count(track.entries, none<TrackId>) < 3;
  }

  void order_lanes() const {
    const auto& lanes = island_.lanes;
    // A splitter also goes after the older splitters that load the same runs.
    const auto leads_to = [&](LaneId id) {
      SmallVector<LaneId, 8> next;
      for (const LaneEnd& exit : lanes[id].exits) {
        if (exit.port) continue;
        next.push_back(exit.lane);
        if (!lanes[id].splits() || lanes[exit.lane].splits()) continue;
        for (const LaneEnd& rival : lanes[exit.lane].entries)
          if (rival.lane < id) next.push_back(rival.lane);
      }
      return next;
    };
    island_.junctions = downstream_first<LaneId>(lanes.size(), leads_to);
    std::erase_if(island_.junctions,
                  [&](LaneId id) { return !lanes[id].splits() && lanes[id].merges.empty(); });
  }

  void order_tracks() const {
    for (RailNet& net : island_.rails) net.tracks.clear();
    const auto leads_to = [&](TrackId id) {
      SmallVector<TrackId, 4> next;
      for (const TrackId exit : island_.tracks[id].exits)
        if (exit != none<TrackId>) next.push_back(exit);
      return next;
    };
    for (const TrackId id : downstream_first<TrackId>(island_.tracks.size(), leads_to))
      island_.rails[island_.tracks[id].net].tracks.push_back(id);
  }

  Site& site_;
  Island& island_;
};

}  // namespace

void cut(World& world, IslandId id) { Cutter{world.site, world.islands[id]}.cut(); }

}  // namespace floorproof::fast
