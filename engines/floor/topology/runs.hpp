// Following tiles into runs, and putting runs in the order in which they move.
#pragma once

#include <span>

#include "engines/floor/topology/site.hpp"

namespace floorproof::fast {

struct TracedRun {
  Serial age{};
  std::vector<TileId> tiles{};
  bool ring = false;
};

/// Of those tiles that are linked, oldest first. It gives each its place in its run.
std::vector<TracedRun> trace_runs(Site& site, std::span<const TileId> tiles);

/// belt/order: depth first from the oldest, each after all that `leads_to` lists for it. All ids
/// are below `count`.
template <Id I>
std::vector<I> downstream_first(std::size_t count, const auto& oldest_first,
                                std::invocable<I> auto leads_to) {
  enum class Mark : std::uint8_t { unseen, seen };
  Column<I, Mark> marks(count);
  std::vector<I> order;
  order.reserve(count);
  // Each entry is to be entered, or if it is marked true to be finished.
  SmallVector<std::pair<I, bool>, 16> agenda;
  for (const I root : oldest_first)
    for (agenda.emplace_back(root, false); !agenda.empty();) {
      const auto [id, finishing] = agenda.back();
      agenda.pop_back();
      if (finishing) {
        order.push_back(id);
      } else if (marks[id] == Mark::unseen) {
        marks[id] = Mark::seen;
        agenda.emplace_back(id, true);
        const auto next = leads_to(id);
        for (std::size_t i = next.size(); i-- > 0;) agenda.emplace_back(next[i], false);
      }
    }
  return order;
}

}  // namespace floorproof::fast
