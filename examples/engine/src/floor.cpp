#include "floor.h"

#include <algorithm>
#include <utility>

#include "processors.h"

namespace engine {

Entity Floor::built_at(Cell cell) const {
  const auto found = occupancy.find(cell);
  return found == occupancy.end() ? no_entity : found->second;
}

void Floor::sort_oldest_first(std::vector<Entity>& entities) {
  std::sort(entities.begin(), entities.end(),
            [&](Entity a, Entity b) { return serial(a) < serial(b); });
}

void Floor::mark_changed() {
  dirty_deferred = true;
  belt_runs.reset();
}

void run_frame(Floor& floor, float seconds) {
  if (floor.dirty) rebuild_topology(floor);
  place_piles(floor);
  supply_floor(floor, seconds);
  execute_recipes(floor, seconds);
  track_demand(floor);

  // From here on the order decides who gets a contested component, or contested room (3.1).
  feed_direct_connections(floor, seconds);
  flow_pipes(floor, seconds);
  advance_rails(floor, seconds);
  dispatch_bots_before_rails(floor);
  load_rails(floor);
  transport_belts(floor, seconds);
  run_splitters(floor, seconds);
  dispatch_bots(floor);
  move_bots(floor, seconds);

  // A command counts as part of the frame that follows it, so that frame ran on the old links.
  floor.dirty = std::exchange(floor.dirty_deferred, false);
  ++floor.frame;
}

}  // namespace engine
