// The looks of what a floor holds.
#include <utility>

#include "reference/carriers/moving_stacks.hpp"
#include "reference/census.hpp"
#include "reference/rails/routes.hpp"
#include "spec/format/node.hpp"
#include "spec/format/state_json.hpp"
#include "tools/viewer/scene_writer.hpp"

namespace floorproof::tools {
namespace {

std::string destination_of(const reference::World& world, const reference::Delivery& delivery) {
  using namespace reference;
  const auto id = world.read<Indexes>().machine_at(delivery.to.target.machine);
  return delivery.claim.addressed && id ? world.read<Bodies>()[*id].name : std::string{};
}

Json side_or_null(std::optional<Side> side) { return side ? Json(number(*side)) : Json{}; }

}  // namespace

/// The run's time left is its number. Its look has no name or place, so that machines share looks.
void SceneWriter::machine(MachineState& state) {
  auto& [id, seen, last] = machines_[state.name];
  const Microseconds left = state.run ? std::exchange(state.run->left, {}) : Microseconds{};
  state.at = {};
  if (last.look == LookId{} || state != last.state) {
    State alone;
    alone.machines = {state};
    Json look = to_json(alone, setup_.catalogue).find("machines")->items().front();
    look.add("is", "state");
    last = {state, recording_.look(look)};
  }
  recording_.set(id, last.look, left.value);
}

void SceneWriter::machine(const reference::World& world, reference::MachineId id) {
  reference::observe(world, setup_, id, scratch_);
  machine(scratch_);
}

void SceneWriter::machines(const reference::World& world) {
  for (const reference::MachineId id : world.read<reference::Bodies>()) machine(world, id);
}

void SceneWriter::stack(std::uint32_t key, StackLook tile_position, Micrometres offset) {
  auto& [id, seen, last] = stacks_[key];
  // It is drawn coming in from the cell that it was last seen on.
  if (last.look != LookId{} && tile_position.place == last.tile_position.place)
    tile_position.enters = last.tile_position.enters;
  if (last.look != LookId{} &&
      distance(tile_position.place.cell, last.tile_position.place.cell) == 1)
    tile_position.enters = toward(tile_position.place.cell, last.tile_position.place.cell);
  if (last.look == LookId{} || tile_position != last.tile_position)
    last = {tile_position,
            recording_.look(Json::object({{"is", "stack"},
                                          {"kind", number(tile_position.kind)},
                                          {"at", to_json(tile_position.place.cell)},
                                          {"level", static_cast<int>(tile_position.place.level)},
                                          {"to", tile_position.to},
                                          {"enters", side_or_null(tile_position.enters)},
                                          {"leaves", side_or_null(tile_position.leaves)}}))};
  last.visit = visits_;
  recording_.set(id, last.look, offset.value);
}

std::uint32_t SceneWriter::stack(const reference::World& world, const reference::Stack& riding,
                                 const reference::Entity& holder, Micrometres offset) {
  using namespace reference;
  // A stack that a fault has copied has the mark of the first.
  if (riding.trace_mark.mark == 0 || stacks_[riding.trace_mark.mark].memory.visit == visits_)
    riding.trace_mark.mark = ++marks_;
  StackLook tile_position{.kind = riding.kind.id, .to = destination_of(world, riding.delivery)};
  if (const auto* const splitter = std::get_if<MachineId>(&holder)) {
    tile_position.place = {world.read<Bodies>()[*splitter].footprint.at};
  } else {
    const Tile& tile = world.read<Tiles>()[std::get<TileId>(holder)];
    const TileLink& link = world.read<TileLinks>()[std::get<TileId>(holder)];
    tile_position.place = tile.place;
    if (!tile.branches.empty() && link.linked)
      tile_position.leaves =
          rail_branch(world.read<RailNetworks>().all[link.network.value()], link, riding.delivery);
  }
  stack(riding.trace_mark.mark, std::move(tile_position), offset);
  return riding.trace_mark.mark;
}

void SceneWriter::stacks(const reference::World& world) {
  using namespace reference;
  ++visits_;
  for (auto& [lane, marks] : on_lane_) marks.clear();
  const Sections& sections = world.read<Sections>();
  const auto add_from = [&](const Cargo& cargo, Carrier carrier) {
    each_stack(cargo, [&](const Stack& each) {
      const std::uint32_t mark = stack(world, each, each.tile, each.offset);
      if (const auto lane = sections.tile_positions[each.tile].lane)
        on_lane_[{carrier, *lane}].push_back(mark);
    });
  };
  std::map<MachineId, LaneId> splitter_lanes;
  for (const LaneId lane : sections.belts.lanes.ids())
    if (const auto splitter = sections.belts.lanes[lane].splitter) splitter_lanes[*splitter] = lane;
  stacks_.keep_only([&] {
    add_from(world.read<BeltCargo>(), Carrier::belt);
    add_from(world.read<RailCargo>(), Carrier::rail);
    for (const auto& [id, lane] : splitter_lanes)
      for (const Stack& each : world.read<BeltCargo>().splitters[id].stacks)
        on_lane_[{Carrier::belt, lane}].push_back(stack(world, each, id, each.offset));
  });
}

void SceneWriter::queue_on(const reference::World& world, Carrier carrier,
                           const std::set<reference::LaneId>& lanes) {
  using namespace reference;
  ++visits_;
  const Sections& sections = world.read<Sections>();
  const bool is_rail = carrier == Carrier::rail;
  const Cargo& cargo =
      is_rail ? static_cast<const Cargo&>(world.read<RailCargo>()) : world.read<BeltCargo>();
  std::vector<std::uint32_t> before;
  std::vector<std::uint32_t> after;
  for (const LaneId id : lanes) {
    const Lane& lane = (is_rail ? sections.rails : sections.belts).lanes[id];
    std::vector<std::uint32_t>& marks = on_lane_[{carrier, id}];
    before.insert(before.end(), marks.begin(), marks.end());
    marks.clear();
    for (const auto& [each, motion] : cargo.moving[id].queue) {
      const TileId tile = lane.splitter ? TileId{} : tile_at(lane, motion.position);
      marks.push_back(lane.splitter ? stack(world, each, *lane.splitter, motion.position)
                                    : stack(world, each, tile,
                                            motion.position - sections.tile_positions[tile].start));
    }
    after.insert(after.end(), marks.begin(), marks.end());
  }
  if (before == after) return;
  std::ranges::sort(after);
  for (const std::uint32_t mark : before)
    if (!std::ranges::binary_search(after, mark)) stacks_.remove(mark);
}

/// How far it has come toward its next cell is its number.
void SceneWriter::bot(const BotState& state, const reference::Bot* walker) {
  const bool walks = walker != nullptr && !walker->path.empty();
  Json look = Json::object({{"is", "bot"},
                            {"name", state.name},
                            {"at", to_json(state.at)},
                            {"steps", walker != nullptr ? walker->path.size() : 0},
                            {"next", to_json(walks ? walker->path.back() : state.at)},
                            {"cargo", kind_or_null(state.cargo)},
                            {"to", state.to}});
  recording_.set(bots_[state.name].id, recording_.look(look), walks ? walker->progress.value : 0);
}

void SceneWriter::bot(const reference::World& world, reference::BotId id) {
  const auto& all = world.read<reference::Bots>().all;
  if (!all.contains(id)) return;
  const reference::Bot& walker = all.at(id);
  BotState state{walker.name, walker.cell};
  if (walker.job && walker.job->loaded()) state.cargo = walker.job->kind.id;
  if (walker.job) state.to = destination_of(world, walker.job->delivery);
  bot(state, &walker);
}

void SceneWriter::bots(const reference::World& world) {
  bots_.keep_only([&] {
    for (const auto& [id, walker] : world.read<reference::Bots>().all) bot(world, id);
  });
}

void SceneWriter::pile(std::uint32_t key, const PileState& state) {
  auto& [id, seen, last] = piles_[key];
  if (last.second == LookId{} || last.first != state)
    last = {state, recording_.look(Json::object({{"is", "pile"},
                                                 {"kind", number(state.lot.kind)},
                                                 {"count", to_json(state.lot.amount)},
                                                 {"at", to_json(state.at)},
                                                 {"placed", state.placed}}))};
  recording_.set(id, last.second);
}

void SceneWriter::piles(const reference::World& world) {
  piles_.keep_only([&] {
    for (const auto& [id, each] : world.read<reference::Piles>().all)
      pile(static_cast<std::uint32_t>(id), {each.cell, {each.kind.id, each.count}, each.placed});
  });
}

void SceneWriter::totals(const Column<KindId, KindTotals>& totals, Microseconds now) {
  recording_.set(clock_, recording_.look(std::string{R"({"is": "clock"})"}), now.value);
  for (const KindId kind : totals.ids())
    for (const Total total :
         {Total::supplied, Total::put, Total::made, Total::used, Total::consumed, Total::lost}) {
      if (totals[kind][total] == Amount{}) continue;
      auto& [id, seen, look] = totals_[{kind, total}];
      if (look == LookId{})
        look = recording_.look(
            Json::object({{"is", "total"}, {"kind", number(kind)}, {"total", word(total)}}));
      recording_.set(id, look, totals[kind][total].value);
    }
}

void SceneWriter::contents(const State& state) {
  for (const MachineState& each : state.machines) machine(scratch_ = each);
  // An engine's stacks and piles have no marks, so each state's are new.
  stacks_.keep_only([&] {
    for (const StackState& each : state.stacks)
      stack(++marks_, {each.kind, each.at, each.to}, each.offset);
  });
  piles_.keep_only([&] {
    std::uint32_t key = 0;
    for (const PileState& each : state.piles) pile(key++, each);
  });
  bots_.keep_only([&] {
    for (const BotState& each : state.bots) bot(each, nullptr);
  });
}

}  // namespace floorproof::tools
