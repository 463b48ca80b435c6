// What a rebuild gives each machine: an index, flags, links, bot ports, rows and shares.
#include "reference/bots/navigation.hpp"
#include "reference/machines/configure.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

void free_dead_indexes(Indexes& indexes) {
  for (const FloorIndex index : indexes)
    if (!kernel::free_if_dead(indexes[index].life).given) indexes.erase(index);
}

/// A port that faces a port makes a direct connection. One that faces a splitter sets its side.
void link_ports(TopologyView view, const Survey& survey, MachineId id) {
  MachineLinks& links = view.write<MachineLinks>();
  const Body& body = view.read<Bodies>()[id];
  const auto& ports = view.setup().catalogue.types[body.type].ports;
  for (const PortId port : ports.ids()) {
    if (ports[port].type == PortType::bot) continue;
    const Edge edge = body.footprint.edge_of(ports[port]);
    const std::optional<Opening> other = survey.opening_at(edge, ports[port].type);
    if (!other) continue;
    const PortLink mine{links.of[id].index.value(), port};
    const bool gives = ports[port].flow == Flow::out;
    if (!other->port)
      links.of[other->machine].sides[opposite(edge.side)] = {mine, gives ? Flow::in : Flow::out};
    else if (gives && other->flow == Flow::in)
      links.direct.push_back({mine, {links.of[other->machine].index.value(), *other->port}});
  }
}

/// Rule give/flags (definition, stated, §4.4). The giving rules read three flags that a rebuild
/// copies to each machine: its stock takes and gives, the floor supplies it, and it refuses the
/// supply. Until the rebuild they are as they were.
TradeFlags give_flags(const Machine& machine) {
  return {.takes_and_gives = machine.takes() && machine.gives(),
          .supplied = machine.layout.supplied(),
          .refuses_supply = machine.type.refuses_supply};
}

}  // namespace

std::vector<MachineId> machines_by_age(const Bodies& bodies) {
  std::vector<MachineId> ids;
  for (const MachineId id : bodies) ids.push_back(id);
  std::ranges::sort(ids, {}, [&](MachineId id) { return bodies[id].serial; });
  return ids;
}

std::pair<Serial, PortId> port_order(TopologyView view, PortLink port) {
  return {view.find(port.machine).value().serial(), port.port};
}

/// Rule topology/index (step, stated, §5.1). A rebuild gives each new machine, splitter and section
/// a floor index. An index is reused only after every stack and job has forgotten it.
void topology_index(TopologyView view) {
  Indexes& indexes = view.write<Indexes>();
  free_dead_indexes(indexes);
  for (const MachineId id : machines_by_age(view.read<Bodies>())) {
    std::optional<FloorIndex>& index = view.write<MachineLinks>().of[id].index;
    if (index) continue;
    index = indexes.add({id});
    view.fire({"topology/index"_rule, id});
  }
}

void index_sections(TopologyView view) {
  Indexes& indexes = view.write<Indexes>();
  free_dead_indexes(indexes);
  for (Section& section : view.write<Sections>().all)
    if (!section.index) section.index = indexes.add({});
}

std::vector<Cell> bot_port_cells(const Body& body, const MachineType& type) {
  std::vector<Cell> cells;
  for (const Port& port : type.ports)
    if (port.type == PortType::bot) cells.push_back(body.footprint.cell_of(port.cell));
  return cells;
}

void link_machines(TopologyView view) {
  MachineLinks& links = view.write<MachineLinks>();
  const std::vector<MachineId> machines = machines_by_age(view.read<Bodies>());
  links.direct.clear();
  for (const MachineId id : machines) {
    const Machine machine = view.parts_of(id);
    MachineLink& link = links.of[id];
    link = {.index = link.index, .flags = give_flags(machine)};
    for (const Cell cell : bot_port_cells(view.read<Bodies>()[id], machine.type))
      link.bot_ports.push_back({cell, region_of(view.read<Navigation>(), cell)});
    if (machine.type.splits) splitter_sides(view, id);
  }
  const Survey survey{view};
  for (const MachineId id : machines) link_ports(view, survey, id);
  splitter_touching(view, survey, machines);
}

void share_rooms(TopologyView view) {
  Column<MachineId, std::vector<KindId>> piped(view.read<Bodies>().capacity());
  const PipeNetworks& networks = view.read<PipeNetworks>();
  for (const NetworkId id : networks.oldest_first)
    if (const std::optional<Fluid> fluid = networks.all[id].fluid)
      for (const PortLink& port : networks.all[id].takers)
        piped[view.find(port.machine).value().id()].push_back(fluid->id);

  for (const MachineId id : view.read<Bodies>()) {
    const Machine machine = view.parts_of(id);
    if (machine.layout.recipes.empty()) continue;
    share_room(machine, view.write<Buffers>()[id], view.read<Supply>(), piped[id]);
    view.fire({machine.layout.has_stock() ? "stock/shares"_rule : "machine/shares"_rule, id});
  }
}

}  // namespace floorproof::reference::rebuild
