// Judges bot regions. The grid is endless, so the graph has only the shore: the free cells that
// touch a blocked one, even at a corner. Every enclosed region has a shore, and it is connected.
#include <set>

#include "model/networks/graphs.hpp"
#include "model/networks/judge.hpp"
#include "reference/bots/navigation.hpp"

namespace floorproof::networks {
namespace {

using Cells = std::vector<Cell>;

Cells sorted(Cells cells) {
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

Cells without(const Cells& cells, const Cells& removed) {
  Cells rest;
  std::ranges::set_difference(cells, removed, std::back_inserter(rest));
  return rest;
}

Cells blocked_cells(const World& world, const Setup& setup) {
  Cells built;
  Cells bot_ports;
  const auto& bodies = world.read<reference::Bodies>();
  for (const MachineId id : bodies) {
    for (const Cell cell : bodies[id].footprint.cells()) built.push_back(cell);
    for (const Port& port : setup.catalogue.types[bodies[id].type].ports)
      if (port.type == PortType::bot) bot_ports.push_back(bodies[id].footprint.cell_of(port.cell));
  }
  return without(sorted(built), sorted(bot_ports));
}

Cells shore_of(const Cells& blocked) {
  Cells near;
  for (const Cell cell : blocked)
    for (const Side side : all_sides) {
      near.push_back(beside(cell, side));
      near.push_back(beside(beside(cell, side), clockwise(side)));
    }
  return without(sorted(near), blocked);
}

/// Each shore cell joins the one below it, and whatever a walk west meets first: more shore, or
/// the open ground, which is the last vertex.
std::vector<Arc> shore_arcs(const Cells& shore, const Cells& blocked) {
  std::vector<Arc> arcs;
  for (Vertex vertex = 0; vertex < shore.size(); ++vertex) {
    const Cell below = beside(shore[vertex], Side::south);
    if (const auto found = std::ranges::lower_bound(shore, below);
        found != shore.end() && *found == below)
      arcs.emplace_back(vertex, static_cast<Vertex>(found - shore.begin()));
    if (std::ranges::binary_search(blocked, beside(shore[vertex], Side::west))) continue;
    const bool first_in_row = vertex == 0 || shore[vertex - 1].y != shore[vertex].y;
    arcs.emplace_back(vertex, first_in_row ? shore.size() : vertex - 1);
  }
  return arcs;
}

[[noreturn]] void fail(const std::string& detail) {
  throw invariants::Breach{"law/networks"_rule, {}, detail};
}

}  // namespace

void judge_regions(const World& world, const Setup& setup) {
  const auto& navigation = world.read<reference::Navigation>();
  const Cells blocked = blocked_cells(world, setup);
  if (blocked != sorted({navigation.blocked.begin(), navigation.blocked.end()}))
    fail("the cells that block bots are not the machines' cells less their bot ports");

  const Cells shore = shore_of(blocked);
  const std::vector<std::size_t> numbers =
      graphs::components(shore.size() + 1, shore_arcs(shore, blocked));
  // The two numberings must match one to one.
  std::map<std::size_t, reference::RegionId> regions{{numbers.back(), reference::outside}};
  std::set<reference::RegionId> used{reference::outside};
  for (Vertex vertex = 0; vertex < shore.size(); ++vertex) {
    const reference::RegionId region = reference::region_of(navigation, shore[vertex]);
    const auto [known, fresh] = regions.try_emplace(numbers[vertex], region);
    if (known->second != region || (fresh && !used.insert(region).second))
      fail("the cell " + text(shore[vertex]) + " is in the wrong bot region");
  }
  for (const MachineId id : world.read<reference::Bodies>())
    for (const reference::BotPort& bot_port :
         world.read<reference::MachineLinks>().of[id].bot_ports)
      if (bot_port.region != reference::region_of(navigation, bot_port.cell))
        fail("the bot port at " + text(bot_port.cell) + " is in the wrong region");
}

}  // namespace floorproof::networks
