// The way that a bot takes.
#include <algorithm>
#include <deque>

#include "reference/bots/navigation.hpp"

namespace floorproof::reference {

std::vector<Cell> shortest_path(const Navigation& navigation, Cell from, Cell to) {
  // A breadth-first search from the goal.
  std::map<Cell, std::int32_t> steps_left{{to, 0}};
  for (std::deque<Cell> open{to}; !steps_left.contains(from); open.pop_front())
    for (const Side side : all_sides)
      if (const Cell next = beside(open.front(), side); !navigation.blocked.contains(next))
        if (steps_left.emplace(next, steps_left.at(open.front()) + 1).second) open.push_back(next);

  std::vector<Cell> path{from};
  while (path.back() != to) {
    const Cell here = path.back();
    path.push_back(beside(here, *std::ranges::find_if(all_sides, [&](Side side) {
                            const auto next = steps_left.find(beside(here, side));
                            return next != steps_left.end() && next->second < steps_left.at(here);
                          })));
  }
  return path;
}

std::vector<Cell> find_path(const Navigation& navigation, Cell from, Cell to) {
  if (navigation.blocked.contains(to) || region_of(navigation, from) != region_of(navigation, to))
    return {};
  const Cell start = bot_walk_out(navigation, from);
  std::vector<Cell> path;
  for (Cell cell = from; cell != start; cell = beside(cell, toward(cell, start)))
    path.push_back(cell);
  const std::vector<Cell> onward = shortest_path_by_a_star(navigation, start, to);
  path.insert(path.end(), onward.begin(), onward.end());
  return {path.rbegin(), std::prev(path.rend())};
}

Cell goal_of(const Navigation& navigation, const Bot& bot) {
  if (!bot.job) return bot_walk_out(navigation, bot.cell);
  return bot.job->loaded() ? bot.job->destination_cell : bot.job->source_cell;
}

}  // namespace floorproof::reference
