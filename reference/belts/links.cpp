// Which run each belt tile belongs to, and what each tile and splitter is linked to.
#include "reference/carriers/sections.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference {
namespace {

/// The tiles whose run a belt tile could continue: the one behind it, or else those beside it.
SmallVector<TileId> possible_leaders(const Survey& survey, TileId tile) {
  const Side facing = survey[tile].facing;
  if (const auto behind = survey.feeder(tile, opposite(facing))) return {*behind};
  if (const auto opening = survey.opening_at(tile, opposite(facing));
      opening && opening->flow != Flow::in)
    return {};
  SmallVector<TileId> beside;
  for (const Side side : {clockwise(facing, 3), clockwise(facing)})
    if (const auto other = survey.feeder(tile, side)) beside.push_back(*other);
  return beside;
}

/// The age of the run that comes to `fed` by `last`. Every tile upstream continues its older
/// feeder, so it is the lowest serial there. A belt has one exit, so only `fed` can be met twice.
Serial feeder_age(const Survey& survey, TileId last, TileId fed) {
  Serial age = survey[last].serial;
  std::vector<TileId> upstream{last};
  for (std::size_t next = 0; next < upstream.size(); ++next)
    for (const TileId tile : possible_leaders(survey, upstream[next])) {
      if (tile == fed) continue;
      age = std::min(age, survey[tile].serial);
      upstream.push_back(tile);
    }
  return age;
}

}  // namespace

/// Rule belt/run (definition, assumed, §4.6). A tile continues the run of the tile behind it. An
/// output port or splitter behind it starts a run there. With neither, it continues the side feeder
/// whose run is oldest, and other side feeders merge. Belts that meet head-on do not link. A run's
/// age is its lowest serial. A feeder's run is counted only as far as that feeder, and never
/// through the tile that it feeds.
std::optional<TileId> belt_run(const Survey& survey, TileId tile) {
  const SmallVector<TileId> feeders = possible_leaders(survey, tile);
  if (feeders.empty()) return std::nullopt;
  if (feeders.size() == 1) return feeders.front();
  return std::ranges::min(feeders, {}, [&](TileId last) { return feeder_age(survey, last, tile); });
}

/// Rule belt/oldest-first (definition, stated, §4.6). In each frame an older belt run is handled
/// before a newer one. That may mean each whole run in turn, or the oldest first in each phase of
/// the frame. Either way, the older run gets the room or the component that two runs want at once.
void belt_oldest_first(std::vector<Lane>& lanes) {
  // A run's age is the lowest build serial of its tiles. `belt_order` takes lanes in this order.
  std::ranges::sort(lanes, {}, &Lane::age);
}

Link rebuild::link_of_belt(TopologyView view, const Survey& survey, TileId tile, Side side) {
  if (survey[tile].exits(side)) {
    const std::optional<TileId> next = survey.fed_by(tile, side);
    return next ? Link{*next, Flow::out} : link_to_opening(view, survey, tile, side, Flow::out);
  }
  // Only a run's first tile loads.
  if (view.read<TileLinks>()[tile].leader) return {};
  return link_to_opening(view, survey, tile, side, Flow::in);
}

/// Rule splitter/sides (step, stated, §4.7). A splitter's side is an input if a run ends at it or
/// an output port faces it, and an output if a run starts beside it or an input port faces it. A
/// splitter has no buffer and no demand, and no bot comes to it.
void rebuild::splitter_sides(TopologyView view, MachineId id) {
  MachineLink& splitter = view.write<MachineLinks>().of[id];
  for (const Side side : all_sides) {
    const Cell cell = beside(view.read<Bodies>()[id].footprint.at, side);
    const auto tile = view.read<Grid>().find<TileId>({cell});
    if (!tile) continue;
    // The side is the other way round from the tile's link to it. A port links its own side.
    const Link& link = view.read<TileLinks>()[*tile].sides[opposite(side)];
    if (std::holds_alternative<SplitterLink>(link.other))
      splitter.sides[side] = {*tile, link.flow == Flow::in ? Flow::out : Flow::in};
  }
  view.fire({"splitter/sides"_rule, id});
}

/// Rule splitter/touching (definition, assumed, §4.7). A splitter that a belt or a port feeds is no
/// steps from an input, and any other is one step further than the nearest that it touches. Of two
/// that touch, the nearer gives to the further, and nothing passes if they are as far. A stack
/// passes when it is the turn of both. A rail does not link to a splitter.
void rebuild::splitter_touching(TopologyView view, const Survey& survey,
                                const std::vector<MachineId>& machines) {
  MachineLinks& links = view.write<MachineLinks>();
  std::vector<MachineId> reached;
  std::map<MachineId, std::int32_t> steps;
  for (const MachineId id : machines)
    if (std::ranges::count(links.of[id].sides, Flow::in, &Link::flow) > 0) {
      reached.push_back(id);
      steps.emplace(id, 0);
    }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const MachineId giver = reached[next];
    for (const Side side : all_sides) {
      const auto other =
          survey.opening_at({view.read<Bodies>()[giver].footprint.at, side}, PortType::belt);
      if (!other || other->port) continue;
      const MachineId taker = other->machine;
      if (steps.try_emplace(taker, steps.at(giver) + 1).second) reached.push_back(taker);
      if (steps.at(taker) <= steps.at(giver)) continue;
      links.of[giver].sides[side] = {SplitterLink{links.of[taker].index.value()}, Flow::out};
      links.of[taker].sides[opposite(side)] = {SplitterLink{links.of[giver].index.value()},
                                               Flow::in};
      view.context().note("splitter/touching"_rule);
    }
  }
}

}  // namespace floorproof::reference
