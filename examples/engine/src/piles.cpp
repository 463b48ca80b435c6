// The floor pile processor (4.9). Piles are not in the occupancy grid, so they block nothing.
#include <cstdlib>

#include "processors.h"

namespace engine {
namespace {

// Searches outwards, and from north to south within each distance.
Cell nearest_bare_cell(const Floor& floor, Cell from) {
  for (int steps = 0;; ++steps) {
    for (int dy = -steps; dy <= steps; ++dy) {
      const int dx = steps - std::abs(dy);
      for (const int x : {from.x - dx, from.x + dx}) {
        const Cell cell{x, from.y + dy, 0};
        if (floor.built_at(cell) == no_entity) return cell;
      }
    }
  }
}

void join_piles(Floor& floor, Entity kept, Entity joining) {
  floor.get<Pile>(kept).count += floor.get<Pile>(joining).count;
  floor.get<Pile>(kept).outbound += floor.get<Pile>(joining).outbound;
  for (auto [bot, job] : floor.registry.view<BotJob>().each()) {
    if (job.from == joining) job.from = kept;
  }
  floor.registry.destroy(joining);
}

}  // namespace

void drop(Floor& floor, KindId kind, int count, Cell at) {
  if (count <= 0) return;
  const Entity pile = floor.registry.create();
  floor.registry.emplace<Pile>(pile, Pile{kind, count, {at.x, at.y, 0}});
  floor.registry.emplace<Unplaced>(pile);
}

void place_pile(Floor& floor, Entity pile) {
  Pile& own = floor.get<Pile>(pile);
  own.at = nearest_bare_cell(floor, own.at);
  floor.registry.remove<Unplaced>(pile);
  for (auto [entity, other] : floor.registry.view<Pile>(entt::exclude<Unplaced>).each()) {
    if (entity == pile || other.at != own.at || other.kind != own.kind) continue;
    join_piles(floor, entity, pile);
    return;
  }
}

void place_piles(Floor& floor) {
  const auto view = floor.registry.view<Unplaced>();
  for (const Entity pile : std::vector<Entity>(view.begin(), view.end())) place_pile(floor, pile);
}

}  // namespace engine
