#include "model/networks/graphs.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/strong_components.hpp>

namespace floorproof::graphs {
namespace {

using Undirected = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Directed = boost::compressed_sparse_row_graph<>;

}  // namespace

std::vector<std::size_t> components(std::size_t vertices, std::span<const Arc> arcs) {
  std::vector<std::size_t> component(vertices);
  boost::connected_components(Undirected{arcs.begin(), arcs.end(), vertices}, component.data());
  return component;
}

std::vector<std::size_t> strong_components(std::size_t vertices, std::span<const Arc> arcs) {
  const Directed graph{boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), vertices};
  std::vector<std::size_t> component(vertices);
  boost::strong_components(
      graph, boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
  return component;
}

std::vector<Vertex> cut_vertices(std::size_t vertices, std::span<const Arc> arcs) {
  std::vector<Vertex> cuts;
  boost::articulation_points(Undirected{arcs.begin(), arcs.end(), vertices},
                             std::back_inserter(cuts));
  std::ranges::sort(cuts);
  return cuts;
}

struct Digraph::Graph : Directed {
  using Directed::Directed;
};

Digraph::Digraph(std::size_t vertices, std::span<const Arc> arcs)
    : graph_{std::make_unique<Graph>(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(),
                                     vertices)} {}
Digraph::Digraph(Digraph&&) noexcept = default;
Digraph& Digraph::operator=(Digraph&&) noexcept = default;
Digraph::~Digraph() = default;

std::vector<std::int32_t> Digraph::distances_from(std::span<const Vertex> sources) const {
  const Directed& graph = *graph_;
  std::vector<std::int32_t> distances(boost::num_vertices(graph), unreached);
  for (const Vertex source : sources) distances[source] = 0;
  std::vector<boost::default_color_type> colours(distances.size());
  boost::queue<Vertex> queue;
  boost::breadth_first_search(
      graph, sources.begin(), sources.end(), queue,
      boost::make_bfs_visitor(boost::record_distances(distances.data(), boost::on_tree_edge{})),
      colours.data());
  return distances;
}

}  // namespace floorproof::graphs
