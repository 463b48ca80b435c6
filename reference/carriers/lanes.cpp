#include "reference/carriers/sections.hpp"

namespace floorproof::reference {
namespace {

class Connector {
 public:
  explicit Connector(View<tracing> view)
      : view_{view}, sections_{view.write<Sections>()}, links_{view.read<TileLinks>()} {
    for (const LaneId id : sections_.belts.lanes.ids())
      if (const auto splitter = sections_.belts.lanes[id].splitter)
        splitter_lanes_.emplace(*splitter, id);
  }

  void connect(Lane& lane) const {
    const auto sides_of = [&](auto tile) -> const BySide<Link>& {
      return lane.splitter ? view_.read<MachineLinks>().of[*lane.splitter].sides
                           : links_[*tile].sides;
    };
    for (const Side side : all_sides) {
      if (const Link& link = sides_of(lane.tiles.begin())[side]; link.flow == Flow::in)
        lane.entries[side] = resolve(link);
      if (const Link& link = sides_of(lane.tiles.rbegin())[side]; link.flow == Flow::out)
        lane.exits[side] = resolve(link);
    }
  }

  /// A belt run that leads to a tile of a run merges there, unless it is closing its own ring.
  void connect_belt_run(LaneId id) const {
    auto& lanes = sections_.belts.lanes;
    Lane& run = lanes[id];
    for (const LaneEnd& entry : run.entries)
      if (!std::holds_alternative<std::monostate>(entry)) run.loaders.push_back(entry);
    std::ranges::stable_sort(run.loaders, {}, [&](const LaneEnd& end) { return age_of(end); });
    for (const Link& link : links_[run.tiles.back()].sides) {
      const auto* const tile = std::get_if<TileId>(&link.other);
      if (tile == nullptr || run.ring || !links_[*tile].linked) continue;
      const TilePosition& tile_position = sections_.tile_positions[*tile];
      lanes[tile_position.lane.value()].merges.push_back(
          {id, tile_position.start + centimetres(50)});
    }
  }

 private:
  LaneEnd resolve(const Link& link) const {
    const Indexes& indexes = view_.read<Indexes>();
    if (const auto* const tile = std::get_if<TileId>(&link.other); tile && links_[*tile].linked)
      return sections_.tile_positions[*tile].lane.value();
    if (const auto* const port = std::get_if<PortLink>(&link.other))
      if (indexes.machine_at(port->machine)) return *port;
    if (const auto* const splitter = std::get_if<SplitterLink>(&link.other))
      if (const auto machine = indexes.machine_at(splitter->splitter))
        return splitter_lanes_.at(*machine);
    return {};
  }

  Serial age_of(const LaneEnd& end) const {
    if (const auto* const lane = std::get_if<LaneId>(&end)) return sections_.belts.lanes[*lane].age;
    const FloorIndex index = std::get<PortLink>(end).machine;
    return view_.read<Bodies>()[view_.read<Indexes>().machine_at(index).value()].serial;
  }

  View<tracing> view_;
  Sections& sections_;
  const TileLinks& links_;
  std::map<MachineId, LaneId> splitter_lanes_;
};

/// The lanes that it leads to, and the older splitters that load the same runs.
SmallVector<LaneId> goes_after(const LaneSet& set, LaneId id) {
  SmallVector<LaneId> earlier;
  for (const LaneEnd& exit : set.lanes[id].exits) {
    const auto* const next = std::get_if<LaneId>(&exit);
    if (next == nullptr) continue;
    earlier.push_back(*next);
    if (!set.lanes[id].splitter) continue;
    for (const LaneEnd& loader : set.lanes[*next].loaders)
      if (const auto* const rival = std::get_if<LaneId>(&loader); rival && *rival < id)
        earlier.push_back(*rival);
  }
  return earlier;
}

/// Depth first from the oldest, each lane after those that it leads to.
void order_downstream_first(LaneSet& set) {
  struct Visit {
    LaneId lane;
    SmallVector<LaneId> earlier;
    std::size_t next = 0;
  };
  Column<LaneId, std::uint8_t> seen(set.lanes.size());
  std::vector<Visit> trail;
  const auto enter = [&](LaneId lane) {
    if (std::exchange(seen[lane], 1) == 0) trail.push_back({lane, goes_after(set, lane)});
  };
  for (const LaneId root : set.lanes.ids())
    for (enter(root); !trail.empty();) {
      Visit& visit = trail.back();
      if (visit.next < visit.earlier.size()) {
        enter(visit.earlier[visit.next++]);
      } else {
        set.downstream_first.push_back(visit.lane);
        trail.pop_back();
      }
    }
}

}  // namespace

void connect_lanes(View<tracing> view) {
  Sections& sections = view.write<Sections>();
  const Connector connector{view};
  for (LaneSet* const set : {&sections.belts, &sections.rails})
    for (Lane& lane : set->lanes) connector.connect(lane);
  for (const LaneId id : sections.belts.lanes.ids())
    if (!sections.belts.lanes[id].splitter) connector.connect_belt_run(id);

  order_downstream_first(sections.belts);
  order_downstream_first(sections.rails);
  std::ranges::stable_sort(sections.rails.downstream_first, {}, [&](LaneId id) {
    const TileLink& link = view.read<TileLinks>()[sections.rails.lanes[id].tiles.front()];
    return view.read<RailNetworks>().all[link.network.value()].oldest;
  });
}

}  // namespace floorproof::reference
