#include "spec/data/distances.hpp"

#include <algorithm>
#include <queue>

namespace floorproof {
namespace {

using Neighbours =
    Column<Distances::Vertex, std::vector<std::pair<Distances::Vertex, std::int32_t>>>;

/// Those on the most ways come first. Equals are shuffled, so that each tends to halve a line.
std::vector<Distances::Vertex> hubs_in_order(const Neighbours& ahead, const Neighbours& behind) {
  std::vector<Distances::Vertex> hubs;
  for (const Distances::Vertex vertex : ahead.ids()) hubs.push_back(vertex);
  std::ranges::sort(hubs, {}, [&](Distances::Vertex vertex) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const bool is_junction = ahead[vertex].size() * behind[vertex].size() > 1;
    return std::pair{!is_junction, (number(vertex) + 1) * golden_ratio};
  });
  return hubs;
}

}  // namespace

Distances Distances::of(std::size_t vertices, const std::vector<Arc>& arcs) {
  Neighbours ahead(vertices);
  Neighbours behind(vertices);
  for (const Arc& arc : arcs) {
    ahead[arc.from].emplace_back(arc.to, arc.length);
    behind[arc.to].emplace_back(arc.from, arc.length);
  }
  Distances all;
  all.outward.resize(vertices);
  all.inward.resize(vertices);
  std::uint32_t rank = 0;
  using Reach = std::pair<std::int32_t, Vertex>;
  std::priority_queue<Reach, std::vector<Reach>, std::greater<>> open;
  for (const Vertex hub : hubs_in_order(ahead, behind)) {
    // Dijkstra's search each way, which stops wherever an earlier hub already gives the length.
    for (const bool forwards : {true, false})
      for (open.emplace(0, hub); !open.empty();) {
        const auto [length, vertex] = open.top();
        open.pop();
        std::vector<Hub>& hubs = (forwards ? all.inward : all.outward)[vertex];
        const std::optional<std::int32_t> known =
            forwards ? all.between(hub, vertex) : all.between(vertex, hub);
        if ((!hubs.empty() && hubs.back().rank == rank) || (known && *known <= length)) continue;
        hubs.push_back({rank, length});
        for (const auto& [next, more] : (forwards ? ahead : behind)[vertex])
          open.emplace(length + more, next);
      }
    ++rank;
  }
  return all;
}

std::optional<std::int32_t> Distances::between(Vertex from, Vertex to) const {
  std::optional<std::int32_t> shortest;
  auto in = inward[to].begin();
  for (const Hub& out : outward[from]) {
    while (in != inward[to].end() && in->rank < out.rank) ++in;
    if (in == inward[to].end()) break;
    if (in->rank == out.rank && (!shortest || out.length + in->length < *shortest))
      shortest = out.length + in->length;
  }
  return shortest;
}

}  // namespace floorproof
