#include "model/networks/tile_graph.hpp"

#include <algorithm>

namespace floorproof::networks {
namespace {

using reference::Tile;

class Builder {
 public:
  Builder(const World& world, Carrier carrier) : tiles_{world.read<reference::Tiles>()} {
    for (const TileId id : tiles_)
      if (tiles_[id].carrier == carrier) graph_.tiles.push_back(id);
    std::ranges::sort(graph_.tiles, {}, [&](TileId id) { return tiles_[id].serial; });
    for (Vertex vertex = 0; vertex < graph_.tiles.size(); ++vertex)
      vertices_.emplace(tile(vertex).place, vertex);
  }

  void add_arcs() {
    for (Vertex from = 0; from < graph_.tiles.size(); ++from)
      for (const Side side : all_sides)
        for (const Level level : {Level::ground, Level::under}) {
          const auto to = vertex_at({beside(tile(from).place.cell, side), level});
          if (!to || !meet(tile(from), side, tile(*to))) continue;
          const Tile& a = tile(from);
          const Tile& b = tile(*to);
          const bool rails = a.carrier == Carrier::rail;
          if (from < *to && (!rails || a.has_end(side) || b.has_end(opposite(side))))
            graph_.edges.emplace_back(from, *to);
          if (rails && a.exits(side) && !b.exits(opposite(side)))
            graph_.arcs.emplace_back(from, *to);
        }
  }

  void add_arrivals(const World& world, const Setup& setup) {
    const auto& bodies = world.read<reference::Bodies>();
    for (const MachineId machine : bodies) {
      const auto& ports = setup.catalogue.types[bodies[machine].type].ports;
      for (const PortId id : ports.ids()) {
        if (ports[id].type != PortType::belt || ports[id].flow != Flow::in) continue;
        const Edge edge = bodies[machine].footprint.edge_of(ports[id]);
        const auto vertex = vertex_at({beside(edge.cell, edge.side)});
        const Side toward_port = opposite(edge.side);
        if (vertex && tile(*vertex).exits(toward_port) && !tile(*vertex).ramps.has(toward_port))
          graph_.arrivals.push_back({*vertex, machine, id});
      }
    }
  }

  TileGraph take() { return std::move(graph_); }

 private:
  const Tile& tile(Vertex vertex) const { return tiles_[graph_.tiles[vertex]]; }

  std::optional<Vertex> vertex_at(Place place) const {
    const auto found = vertices_.find(place);
    return found == vertices_.end() ? std::nullopt : std::optional{found->second};
  }

  bool has_ramp(Cell cell, Side side) const {
    const auto vertex = vertex_at({cell});
    return vertex && tile(*vertex).ramps.has(side);
  }

  /// Tiles on one level meet unless a ramp crosses their edge. On two, the upper must be a ramp.
  bool meet(const Tile& a, Side side, const Tile& b) const {
    const bool ramp_at_a = has_ramp(a.place.cell, side);
    const bool ramp_at_b = has_ramp(b.place.cell, opposite(side));
    if (a.place.level == b.place.level) return !ramp_at_a && !ramp_at_b;
    return a.place.level == Level::ground ? ramp_at_a : ramp_at_b;
  }

  const reference::Tiles& tiles_;
  std::unordered_map<Place, Vertex, GridHash> vertices_;
  TileGraph graph_;
};

}  // namespace

TileGraph graph_of(const World& world, const Setup& setup, Carrier carrier) {
  Builder builder{world, carrier};
  builder.add_arcs();
  if (carrier == Carrier::rail) builder.add_arrivals(world, setup);
  return builder.take();
}

}  // namespace floorproof::networks
