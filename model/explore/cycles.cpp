#include "model/explore/cycles.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <unordered_map>
#include <unordered_set>

namespace floorproof::explore {

Cycles::Cycles(const StateGraph& graph, std::vector<Fairness> fairness)
    : graph_{graph}, fairness_{std::move(fairness)} {
  cyclic_.reserve(graph.transitions());
  for (const StateId state : IdRange<StateId>{number(graph.frontier())})
    for (std::uint32_t place = 0; place < graph.leaving(state).size(); ++place)
      cyclic_.push_back({state, place});
  const Column<StateId, std::uint32_t> components = keep_fair(cyclic_);
  cyclic_.shrink_to_fit();
  std::unordered_map<std::uint32_t, std::set<LabelId>> labels;
  for (const Arc arc : cyclic_) labels[components[arc.from]].insert(transition_of(arc).label);
  for (auto& [component, within] : labels) labels_by_component_.insert(std::move(within));
}

Column<StateId, std::uint32_t> Cycles::keep_cyclic(std::vector<Arc>& arcs) const {
  using Vertex = std::uint32_t;
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                         boost::no_property, Vertex, Vertex>;
  if (arcs.empty()) return {};
  // Every state that no arc leaves is vertex 0.
  Column<StateId, Vertex> vertex(graph_.states());
  Vertex vertices = 1;
  for (const Arc arc : arcs)
    if (vertex[arc.from] == 0) vertex[arc.from] = vertices++;
  const Graph compact = [&] {
    std::vector<std::pair<Vertex, Vertex>> edges;
    edges.reserve(arcs.size());
    for (const Arc arc : arcs) edges.emplace_back(vertex[arc.from], vertex[transition_of(arc).to]);
    return Graph{boost::edges_are_sorted, edges.begin(), edges.end(), vertices,
                 static_cast<Vertex>(edges.size())};
  }();
  std::vector<Vertex> component(vertices);
  boost::strong_components(compact, boost::make_iterator_property_map(
                                        component.begin(), get(boost::vertex_index, compact)));
  for (Vertex& each : vertex) each = component[each];
  std::erase_if(arcs, [&](Arc arc) { return vertex[arc.from] != vertex[transition_of(arc).to]; });
  return vertex;
}

Column<StateId, std::uint32_t> Cycles::keep_fair(std::vector<Arc>& arcs) const {
  for (;;) {
    Column<StateId, std::uint32_t> components = keep_cyclic(arcs);
    std::size_t unfair = 0;
    for (const Fairness& fair : fairness_) {
      std::unordered_set<std::uint32_t> answered;
      for (const Arc arc : arcs)
        if (fair.answers.contains(transition_of(arc).label)) answered.insert(components[arc.from]);
      unfair += std::erase_if(arcs, [&](Arc arc) {
        return !answered.contains(components[arc.from]) &&
               fair.asks.contains(transition_of(arc).label);
      });
    }
    if (unfair == 0) return components;
  }
}

std::vector<Transition> Cycles::way_back(const std::vector<Arc>& arcs, StateId from,
                                         StateId to) const {
  std::unordered_map<StateId, Arc> reached_by{{from, {}}};
  std::vector<StateId> queue{from};
  for (std::size_t next = 0; !reached_by.contains(to); ++next)
    for (const Arc arc : std::ranges::equal_range(arcs, queue.at(next), {}, &Arc::from))
      if (reached_by.emplace(transition_of(arc).to, arc).second)
        queue.push_back(transition_of(arc).to);
  std::vector<Transition> way;
  for (; to != from; to = reached_by.at(to).from) way.push_back(transition_of(reached_by.at(to)));
  std::ranges::reverse(way);
  return way;
}

std::optional<Lasso> Cycles::find(const Column<LabelId, Bearing>& bearings) const {
  const auto bearing_of = [&](Arc arc) { return bearings[transition_of(arc).label]; };
  if (std::ranges::count(bearings, Bearing::shows_it) == 0) return std::nullopt;
  std::vector<Arc> arcs;
  std::ranges::copy_if(cyclic_, std::back_inserter(arcs),
                       [&](Arc arc) { return bearing_of(arc) != Bearing::ends_it; });
  const Column<StateId, std::uint32_t> components = keep_fair(arcs);
  const auto shown = std::ranges::find(arcs, Bearing::shows_it, bearing_of);
  if (shown == arcs.end()) return std::nullopt;
  Lasso lasso{graph_.path_to(shown->from), {transition_of(*shown)}};
  const auto go_to = [&](StateId state) {
    std::ranges::copy(way_back(arcs, lasso.loop.back().to, state), std::back_inserter(lasso.loop));
  };
  go_to(shown->from);
  // Each detour answers one more, and may ask for others.
  const auto has = [&](const std::set<LabelId>& labels) {
    return std::ranges::any_of(lasso.loop,
                               [&](const Transition& step) { return labels.contains(step.label); });
  };
  const auto is_owed = [&](const Fairness& fair) { return has(fair.asks) && !has(fair.answers); };
  for (auto owed = fairness_.begin();
       (owed = std::ranges::find_if(fairness_, is_owed)) != fairness_.end();) {
    const Arc answer = *std::ranges::find_if(arcs, [&](Arc arc) {
      return components[arc.from] == components[shown->from] &&
             owed->answers.contains(transition_of(arc).label);
    });
    go_to(answer.from);
    lasso.loop.push_back(transition_of(answer));
    go_to(shown->from);
  }
  return lasso;
}

}  // namespace floorproof::explore
