// A breadth-first search would fill the whole rectangle between two cells of open floor. So A*
// finds the length, and a depth-first walk then finds the first path of that length.
#include <algorithm>
#include <queue>
#include <unordered_map>

#include "reference/bots/navigation.hpp"

namespace floorproof::reference {
namespace {

using StepsLeft = std::unordered_map<Cell, std::int32_t, GridHash>;

/// Exact distances to `to` for the cells that A* settles on its way to `from`.
StepsLeft search_back(const Navigation& navigation, Cell from, Cell to) {
  struct Candidate {
    std::int32_t estimate;
    std::int32_t remaining;
    Cell cell;
    auto operator<=>(const Candidate&) const = default;
  };
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
  StepsLeft settled;
  open.push({distance(to, from), distance(to, from), to});
  while (!open.empty() && !settled.contains(from)) {
    const Candidate next = open.top();
    open.pop();
    const std::int32_t walked = next.estimate - next.remaining;
    if (!settled.emplace(next.cell, walked).second) continue;
    for (const Side side : all_sides)
      if (const Cell cell = beside(next.cell, side);
          !settled.contains(cell) && !navigation.blocked.contains(cell))
        open.push({walked + 1 + distance(cell, from), distance(cell, from), cell});
  }
  return settled;
}

}  // namespace

std::vector<Cell> shortest_path_by_a_star(const Navigation& navigation, Cell from, Cell to) {
  const StepsLeft known = search_back(navigation, from, to);
  const std::int32_t length = known.at(from);
  std::unordered_set<Cell, GridHash> dead_ends;
  std::vector<Cell> path{from};
  const auto may_step = [&](Cell cell) {
    const auto walked = static_cast<std::int32_t>(path.size());
    if (const auto exact = known.find(cell); exact != known.end())
      return walked + exact->second == length;
    // A* passed over this cell, so only a way with no detour so far can be short enough.
    return walked == distance(from, cell) && walked + distance(cell, to) <= length &&
           !navigation.blocked.contains(cell) && !dead_ends.contains(cell);
  };
  while (path.back() != to) {
    const Cell here = path.back();
    const auto side =
        std::ranges::find_if(all_sides, [&](Side way) { return may_step(beside(here, way)); });
    if (side != all_sides.end()) {
      path.push_back(beside(here, *side));
    } else {
      dead_ends.insert(here);
      path.pop_back();
    }
  }
  return path;
}

}  // namespace floorproof::reference
