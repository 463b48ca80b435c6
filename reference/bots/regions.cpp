// Regions are found from stretches of free cells, so their cost does not depend on how far apart
// things are built.
#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "reference/bots/navigation.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference {
namespace {

/// The stretch that holds the cell, else the next one in reading order.
auto stretch_from(const std::vector<Stretch>& stretches, Cell cell) {
  return std::ranges::lower_bound(stretches, cell, {}, [](const Stretch& stretch) {
    return Cell{stretch.east_end, stretch.west_end.y};
  });
}

/// Whether a cell of the stretch, moved to row `y`, is beyond all of that row's blocked cells.
bool opens_outside(const std::vector<Cell>& blocked, const Stretch& stretch, std::int32_t y) {
  const auto row = std::ranges::equal_range(blocked, y, {}, &Cell::y);
  return row.begin() == row.end() || stretch.west_end.x < row.begin()->x ||
         stretch.east_end > std::prev(row.end())->x;
}

}  // namespace

Navigation map_ground(std::vector<Cell> blocked) {
  std::ranges::sort(blocked);
  std::vector<Stretch> stretches;
  for (std::size_t i = 1; i < blocked.size(); ++i)
    if (blocked[i - 1].y == blocked[i].y && blocked[i - 1].x + 1 < blocked[i].x)
      stretches.push_back({beside(blocked[i - 1], Side::east), blocked[i].x - 1});

  const std::size_t open_ground = stretches.size();
  boost::disjoint_sets_with_storage<> joined{stretches.size() + 1};
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const Stretch& stretch = stretches[i];
    const Cell below = beside(stretch.west_end, Side::south);
    if (opens_outside(blocked, stretch, below.y) || opens_outside(blocked, stretch, below.y - 2))
      joined.union_set(i, open_ground);
    for (auto other = stretch_from(stretches, below);
         other != stretches.end() && other->west_end <= Cell{stretch.east_end, below.y}; ++other)
      joined.union_set(i, static_cast<std::size_t>(other - stretches.cbegin()));
  }

  Navigation navigation{.blocked = {blocked.begin(), blocked.end()}, .enclosed = {}};
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    if (joined.find_set(i) == joined.find_set(open_ground)) continue;
    navigation.enclosed.push_back(stretches[i]);
    navigation.enclosed.back().region = id_at<RegionId>(joined.find_set(i) + 1);
  }
  return navigation;
}

/// Rule bot/region (step, assumed, §4.10). Machine cells block bots, except bot ports. A job's
/// source, destination and bot are in one region of free cells. Bots go by the cells that were
/// blocked at the last rebuild.
void rebuild::bot_region(TopologyView view) {
  const Bodies& bodies = view.read<Bodies>();
  std::vector<Cell> blocked;
  for (const MachineId id : bodies) {
    const std::vector<Cell> bot_ports = bot_port_cells(bodies[id], view.parts_of(id).type);
    for (const Cell cell : bodies[id].footprint.cells())
      if (std::ranges::count(bot_ports, cell) == 0) blocked.push_back(cell);
  }
  view.write<Navigation>() = map_ground(std::move(blocked));
}

/// Rule bot/walk-out (step, assumed, §4.10). A bot on a blocked cell walks to the nearest free one,
/// and belongs to that cell's region. Nearest is as for a pile: fewest steps along the axes, then
/// lowest y, then lowest x.
Cell bot_walk_out(const Navigation& navigation, Cell cell) {
  return nearest_cell(cell, [&](Cell other) { return !navigation.blocked.contains(other); });
}

RegionId region_of(const Navigation& navigation, Cell cell) {
  if (navigation.enclosed.empty()) return outside;
  const Cell free = bot_walk_out(navigation, cell);
  const auto stretch = stretch_from(navigation.enclosed, free);
  return stretch != navigation.enclosed.end() && stretch->west_end <= free ? stretch->region
                                                                           : outside;
}

}  // namespace floorproof::reference
