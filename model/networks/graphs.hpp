// The Boost.Graph algorithms that the project uses, behind plain types: its headers are slow.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace floorproof::graphs {

using Vertex = std::size_t;
using Arc = std::pair<Vertex, Vertex>;

/// Each vertex's component, ignoring direction. They are numbered in order of their first vertex.
std::vector<std::size_t> components(std::size_t vertices, std::span<const Arc> arcs);

/// Each vertex's strongly connected component.
std::vector<std::size_t> strong_components(std::size_t vertices, std::span<const Arc> arcs);

/// The vertices whose removal splits their component, in order.
std::vector<Vertex> cut_vertices(std::size_t vertices, std::span<const Arc> arcs);

inline constexpr std::int32_t unreached = -1;

class Digraph {
 public:
  Digraph(std::size_t vertices, std::span<const Arc> arcs);
  Digraph(Digraph&&) noexcept;
  Digraph& operator=(Digraph&&) noexcept;
  ~Digraph();

  /// The fewest arcs from any source to each vertex.
  std::vector<std::int32_t> distances_from(std::span<const Vertex> sources) const;

 private:
  struct Graph;
  std::unique_ptr<Graph> graph_;
};

}  // namespace floorproof::graphs
