// The length of the shortest way between any two vertices of a directed graph, without a table of
// every pair. It is pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
#pragma once

#include <optional>

#include "spec/data/ids.hpp"

namespace floorproof {

struct Distances {
  enum class Vertex : std::uint32_t {};
  struct Arc {
    Vertex from{};
    Vertex to{};
    std::int32_t length = 0;
  };
  struct Hub {
    std::uint32_t rank = 0;
    std::int32_t length = 0;
    bool operator==(const Hub&) const = default;
  };

  static Distances of(std::size_t vertices, const std::vector<Arc>& arcs);
  /// None if there is no way.
  std::optional<std::int32_t> between(Vertex from, Vertex to) const;

  /// The hubs that each vertex reaches, and those that reach it, by rank. Two vertices with a way
  /// between them share a hub on a shortest one. On a line or a tree each has about log n.
  Column<Vertex, std::vector<Hub>> outward{};
  Column<Vertex, std::vector<Hub>> inward{};
  bool operator==(const Distances&) const = default;
};

}  // namespace floorproof
