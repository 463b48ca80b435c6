// What a rebuild gives each machine: an index, flags, links, bot ports, rows and shares.
#include "reference/bots/navigation.hpp"
#include "reference/carriers/survey.hpp"
#include "reference/machines/configure.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

void free_dead_indexes(Indexes& indexes) {
  for (const FloorIndex index : indexes)
    if (!kernel::free_if_dead(indexes[index].life).given) indexes.erase(index);
}

std::vector<Cell> bot_port_cells(const Body& body, const MachineType& type) {
  std::vector<Cell> cells;
  for (const Port& port : type.ports)
    if (port.type == PortType::bot) cells.push_back(body.footprint.cell_of(port.cell));
  return cells;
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

/// splitter/sides: a side is the other way round from the belt tile's link to it.
void link_splitter(TopologyView view, MachineId id) {
  MachineLink& splitter = view.write<MachineLinks>().of[id];
  for (const Side side : all_sides) {
    const Cell cell = beside(view.read<Bodies>()[id].footprint.at, side);
    const auto tile = view.read<Grid>().find<TileId>({cell});
    if (!tile) continue;
    const Link& link = view.read<TileLinks>()[*tile].sides[opposite(side)];
    if (std::holds_alternative<SplitterLink>(link.other))
      splitter.sides[side] = {*tile, link.flow == Flow::in ? Flow::out : Flow::in};
  }
  view.fire({"splitter/sides"_rule, id});
}

/// splitter/touching: outward from the splitters that have an input of their own, a step at a time.
void link_touching_splitters(TopologyView view, const Survey& survey,
                             const std::vector<MachineId>& machines) {
  MachineLinks& links = view.write<MachineLinks>();
  std::vector<MachineId> reached;
  std::map<MachineId, std::int32_t> steps;
  for (const MachineId id : machines)
    if (std::ranges::count(links.of[id].sides, Flow::in, &Link::flow) > 0) {
      reached.push_back(id);
      steps.emplace(id, 0);
    }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const MachineId giver = reached[next];
    for (const Side side : all_sides) {
      const auto other =
          survey.opening_at({view.read<Bodies>()[giver].footprint.at, side}, PortType::belt);
      if (!other || other->port) continue;
      const MachineId taker = other->machine;
      if (steps.try_emplace(taker, steps.at(giver) + 1).second) reached.push_back(taker);
      if (steps.at(taker) <= steps.at(giver)) continue;
      links.of[giver].sides[side] = {SplitterLink{links.of[taker].index.value()}, Flow::out};
      links.of[taker].sides[opposite(side)] = {SplitterLink{links.of[giver].index.value()},
                                               Flow::in};
      view.context().note("splitter/touching"_rule);
    }
  }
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

void index_machines(TopologyView view) {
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

void map_regions(TopologyView view) {
  const Bodies& bodies = view.read<Bodies>();
  std::vector<Cell> blocked;
  for (const MachineId id : bodies) {
    const std::vector<Cell> bot_ports = bot_port_cells(bodies[id], view.parts_of(id).type);
    for (const Cell cell : bodies[id].footprint.cells())
      if (std::ranges::count(bot_ports, cell) == 0) blocked.push_back(cell);
  }
  view.write<Navigation>() = map_ground(std::move(blocked));
}

void link_machines(TopologyView view) {
  MachineLinks& links = view.write<MachineLinks>();
  const std::vector<MachineId> machines = machines_by_age(view.read<Bodies>());
  links.direct.clear();
  for (const MachineId id : machines) {
    const Machine machine = view.parts_of(id);
    MachineLink& link = links.of[id];
    link = {.index = link.index,
            .flags = {machine.takes() && machine.gives(), machine.layout.supplied(),
                      machine.type.refuses_supply}};
    for (const Cell cell : bot_port_cells(view.read<Bodies>()[id], machine.type))
      link.bot_ports.push_back({cell, region_of(view.read<Navigation>(), cell)});
    if (machine.type.splits) link_splitter(view, id);
  }
  const Survey survey{view};
  for (const MachineId id : machines) link_ports(view, survey, id);
  link_touching_splitters(view, survey, machines);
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
