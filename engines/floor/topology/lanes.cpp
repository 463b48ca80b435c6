// Lanes and direct connections, from their pieces' links.
#include <utility>

#include "engines/floor/topology/runs.hpp"
#include "engines/floor/topology/steps.hpp"

namespace floorproof::fast {
namespace {

void wake(World& world, IslandId island, LaneId id) {
  world.islands[island].lane_due.set(id, {});
  world.wake_times_of[island].belts = {};
}

LaneId add_lane(World& world, IslandId island, Lane lane, Serial age) {
  pack(world, lane);
  const LaneId id = world.islands[island].lanes.take(std::move(lane), age);
  wake(world, island, id);
  world.pending.reshaped.push_back(island);
  return id;
}

/// Adds the connections that a run or a machine has and its neighbours' lanes lack.
class Connector {
 public:
  Connector(World& world, IslandId island)
      : world_{world}, site_{world.site}, id_{island}, island_{world.islands[island]} {}

  void connect(LaneId id) const {
    const Tile& first = site_.tiles[island_.lanes[id].tiles.front()];
    const Tile& last = site_.tiles[island_.lanes[id].tiles.back()];
    for (const Side side : all_sides)
      if (first.sides[side].flow == Flow::in) add_opening(id, side, first.sides[side]);
    const Link& out = last.sides[last.facing];
    add_opening(id, last.facing, out);
    if (!site_.is_linked(out.tile) || site_.is_linked(first.leader)) return;
    const Tile& met = site_.tiles[out.tile];
    if (!add_end(id, Flow::out, {{}, met.lane, last.facing})) return;
    std::vector<Merge>& merges = island_.lanes[met.lane].merges;
    merges.push_back({id, met.start() + centimetres(50)});
    std::ranges::sort(merges, {},
                      [&](const Merge& merge) { return island_.lanes.age_of(merge.from); });
    wake(world_, id_, met.lane);
  }

  void connect(MachineId id) const {
    disconnect(world_, id, {Gain::offers});
    const Body& body = site_.bodies[id];
    for (const auto& [mine, other, side] : body.joints) {
      if (!site_.is_standing(other.machine)) continue;
      if (other.port != none<PortId>) {
        add_direct({{id, mine}, other});
      } else if (const Body& splitter = site_.bodies[other.machine]; mine != none<PortId>) {
        const bool gives = site_.machine(id).plan().type->ports[mine].flow == Flow::out;
        add_end(splitter.lane, gives ? Flow::in : Flow::out,
                {{id, mine}, none<LaneId>, opposite(side)});
      } else if (body.depth < splitter.depth) {
        // splitter/touching
        add_end(body.lane, Flow::out, {{}, splitter.lane, side});
        add_end(splitter.lane, Flow::in, {{}, body.lane, opposite(side)});
      }
    }
  }

 private:
  /// Returns false if the lane has it already.
  bool add_end(LaneId id, Flow flow, const LaneEnd& end) const {
    auto& ends = flow == Flow::in ? island_.lanes[id].entries : island_.lanes[id].exits;
    if (std::any_of(ends.begin(), ends.end(),
                    [&](const LaneEnd& old) { return old.side == end.side; }))
      return false;
    const auto key = [&](const LaneEnd& each) {
      return std::pair{flow == Flow::out ? Serial{}
                       : each.port       ? site_.machine(each.port.machine).serial()
                                         : island_.lanes.age_of(each.lane),
                       each.side};
    };
    ends.insert(std::find_if(ends.begin(), ends.end(),
                             [&](const LaneEnd& old) { return key(end) < key(old); }),
                end);
    if (end.port)
      watch(world_, end.port.machine,
            {Watcher::Sort::lane, flow == Flow::in ? Gain::offers : Gain::room,
             static_cast<std::uint32_t>(id)});
    wake(world_, id_, id);
    return true;
  }

  /// A run's end at a splitter is that splitter's too, the other way round (splitter/sides).
  void add_opening(LaneId id, Side side, const Link& link) const {
    if (!site_.is_standing(link.opening.machine)) return;
    if (link.opening.port != none<PortId>) {
      add_end(id, link.flow, {link.opening, none<LaneId>, side});
      return;
    }
    const LaneId other = site_.bodies[link.opening.machine].lane;
    add_end(id, link.flow, {{}, other, side});
    add_end(other, link.flow == Flow::in ? Flow::out : Flow::in, {{}, id, opposite(side)});
  }

  void add_direct(const DirectLink& link) const {
    const DirectId id = island_.direct.take(link, site_.machine(link.giver.machine).serial());
    island_.direct_wakes.set(id, world_.wake_times_of[id_].direct = WakeFlag::awake);
    watch(world_, link.giver.machine,
          {Watcher::Sort::direct, Gain::offers, static_cast<std::uint32_t>(id)});
    watch(world_, link.taker.machine,
          {Watcher::Sort::direct, Gain::room, static_cast<std::uint32_t>(id)});
    world_.pending.reshaped.push_back(id_);
  }

  World& world_;
  Site& site_;
  IslandId id_;
  Island& island_;
};

}  // namespace

void disconnect(World& world, IslandId island_id, LaneId id) {
  Island& island = world.islands[island_id];
  const Lane lane = std::move(island.lanes[id]);
  island.lanes.vacate(id);
  island.lane_due[id] = never<Micrometres>;
  world.pending.reshaped.push_back(island_id);
  const auto part_from = [&](LaneId other_id) {
    if (!island.lanes.has(other_id)) return;
    Lane& other = island.lanes[other_id];
    for (auto* const ends : {&other.entries, &other.exits})
      ends->erase(std::remove_if(ends->begin(), ends->end(),
                                 [&](const LaneEnd& end) { return end.lane == id; }),
                  ends->end());
    std::erase_if(other.merges, [&](const Merge& merge) { return merge.from == id; });
    wake(world, island_id, other_id);
    if (other.splits())
      world.pending.loose_joints.push_back(other.splitter);
    else
      world.pending.loose_ends.push_back(other.tiles.front());
  };
  for (const Merge& merge : lane.merges) part_from(merge.from);
  for (const auto* const ends : {&lane.entries, &lane.exits})
    for (const LaneEnd& end : *ends) {
      if (!end.port) {
        part_from(end.lane);
        continue;
      }
      unwatch(world, end.port.machine, Watcher::Sort::lane, static_cast<std::uint32_t>(id));
      if (lane.splits()) world.pending.loose_joints.push_back(end.port.machine);
    }
}

void disconnect(World& world, MachineId id, Gains gains) {
  const Station& station = world.site.stations[id];
  for (const auto& [sort, gain, place] : SmallVector<Watcher, 4>{station.watchers}) {
    if (sort != Watcher::Sort::direct || !gains.has(gain)) continue;
    AgedPool<DirectId, DirectLink>& direct = world.islands[station.island].direct;
    for (const PortRef end : {direct[DirectId{place}].giver, direct[DirectId{place}].taker})
      unwatch(world, end.machine, sort, place);
    direct.vacate(DirectId{place});
    world.pending.reshaped.push_back(station.island);
  }
}

void cut_lanes(World& world) {
  Site& site = world.site;
  Pending& pending = world.pending;
  for (TracedRun& run : trace_runs(site, std::exchange(pending.loose_belts, {}))) {
    const TileId first = pending.loose_ends.emplace_back(run.tiles.front());
    const IslandId island = site.tiles[first].island;
    const Belt belt{cell_length * std::ssize(run.tiles), run.ring};
    const LaneId id =
        add_lane(world, island, {.belt = belt, .tiles = std::move(run.tiles)}, run.age);
    for (const TileId tile : world.islands[island].lanes[id].tiles) site.tiles[tile].lane = id;
  }
  for (const MachineId id : std::exchange(pending.loose_splitters, {})) {
    if (!site.is_standing(id) || site.bodies[id].lane != none<LaneId>) continue;
    site.bodies[id].lane =
        add_lane(world, site.stations[id].island, {.belt = {cell_length, false}, .splitter = id},
                 site.machine(id).serial());
    pending.loose_joints.push_back(id);
  }
  for (const TileId id : std::exchange(pending.loose_ends, {}))
    if (site.tiles[id].linked) Connector{world, site.tiles[id].island}.connect(site.tiles[id].lane);
  keep_each_once(pending.loose_joints);
  for (const MachineId id : std::exchange(pending.loose_joints, {}))
    if (site.is_standing(id)) Connector{world, site.stations[id].island}.connect(id);
}

void order_lanes(Island& island) {
  const auto& lanes = island.lanes;
  Column<LaneId, std::uint8_t> is_junction(lanes.size());
  // A splitter also goes after the older splitters that load the same runs.
  const auto leads_to = [&](LaneId id) {
    is_junction[id] = lanes[id].splits() || !lanes[id].merges.empty() ? 1 : 0;
    SmallVector<LaneId, 8> next;
    for (const LaneEnd& exit : lanes[id].exits) {
      if (exit.port) continue;
      next.push_back(exit.lane);
      if (!lanes[id].splits() || lanes[exit.lane].splits()) continue;
      for (const LaneEnd& rival : lanes[exit.lane].entries)
        if (!rival.port && lanes.age_of(rival.lane) < lanes.age_of(id)) next.push_back(rival.lane);
    }
    return next;
  };
  island.junctions = downstream_first<LaneId>(lanes.size(), lanes.oldest_first(), leads_to);
  std::erase_if(island.junctions, [&](LaneId id) { return is_junction[id] == 0; });
}

}  // namespace floorproof::fast
