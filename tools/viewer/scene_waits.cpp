// The looks that say why something is not moving.
#include "model/waits/stoppages.hpp"
#include "reference/carriers/moving_stacks.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "spec/format/node.hpp"
#include "tools/viewer/page.hpp"
#include "tools/viewer/scene_writer.hpp"

namespace floorproof::tools {
namespace {

constexpr auto waiter_sorts = word_list("run", "input", "output", "belt", "rail", "bot");
constexpr auto prospect_words = word_list("may move", "stopped", "root");

Subject subject_for(const reference::World& world, const reference::Entity& entity) {
  using namespace reference;
  if (const auto* const id = std::get_if<MachineId>(&entity))
    return MachineName{world.read<Bodies>()[*id].name};
  if (const auto* const id = std::get_if<BotId>(&entity))
    return BotName{world.read<Bots>().all.at(*id).name};
  return world.read<Tiles>()[std::get<TileId>(entity)].place;
}

}  // namespace

void SceneWriter::stop_lines(const reference::World& world) {
  using namespace reference;
  const Sections& sections = world.read<Sections>();
  const Tiles& tiles = world.read<Tiles>();
  for (const Lane& join : sections.rails.lanes) {
    if (!is_join(join)) continue;
    const Place at = tiles[join.tiles.front()].place;
    const Turn turn = world.read<RailCargo>().turns[join.tiles.front()];
    for (const Side side : all_sides) {
      const auto* const entry = std::get_if<LaneId>(&join.entries[side]);
      if (entry == nullptr) continue;
      const Lane& lane = sections.rails.lanes[*entry];
      const Micrometres line = std::max(lane.length() - setup_.rules.spacing(), Micrometres{});
      const TileId tile = tile_at(lane, line);
      const Json look = Json::object({{"is", "line"},
                                      {"at", to_json(tiles[tile].place.cell)},
                                      {"level", static_cast<int>(tiles[tile].place.level)},
                                      {"join", to_json(at.cell)},
                                      {"side", number(side)},
                                      {"holds", turn.held && turn.last == side}});
      recording_.set(stop_lines_[{at, side}].id, recording_.look(look),
                     (line - sections.tile_positions[tile].start).value);
    }
  }
}

void SceneWriter::wait_graph(const reference::World& world) {
  const waits::WaitGraph graph = waits::find_waits(world, setup_);
  const Column<waits::WaitId, waits::Prospect> prospects = prospects_of(graph);
  const auto thing = [&](waits::WaitId id) { return number(waits_[graph.waits[id].waiter].id); };
  for (const waits::WaitId id : graph.waits.ids()) {
    const waits::Wait& wait = graph.waits[id];
    const Json look = Json::object(
        {{"is", "wait"},
         {"sort", waiter_sorts[number(wait.waiter.sort)]},
         {"subject", wait.waiter.subject},
         {"who", to_json(subject_for(world, wait.entity))},
         {"lacks", wait.waiter.kind == no_kind ? Json{} : Json(number(wait.waiter.kind))},
         {"text", wait.text + (wait.obstacle.empty() ? "" : ": " + wait.obstacle)},
         {"rule", number(wait.rule)},
         {"on", array_of(wait.waits_for, thing)},
         {"moves", wait.is_moving},
         {"prospect", prospect_words[number(prospects[id])]}});
    recording_.set(waits_[wait.waiter].id, recording_.look(look));
  }
}

void SceneWriter::waiting(const reference::World* world) {
  const bool can_tell = world != nullptr && is_settled(*world);
  try {
    stop_lines_.keep_only([&] { can_tell ? stop_lines(*world) : void(); });
    waits_.keep_only([&] { can_tell ? wait_graph(*world) : void(); });
  } catch (const std::bad_optional_access&) {
    // A planted fault has left a link with nothing behind it.
    waiting(nullptr);
  }
}

}  // namespace floorproof::tools
