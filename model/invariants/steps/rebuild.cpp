// What a rebuild must have linked and given out, where the design leaves no doubt. Ramps and
// corners are left to the properties.
#include <set>

#include "model/invariants/steps/processor_step.hpp"
#include "reference/machines/configure.hpp"

namespace floorproof::invariants {
namespace {

std::optional<TileId> flat_tile(const World& world, Cell cell, Carrier carrier) {
  const std::optional<TileId> tile = world.read<Grid>().find<TileId>({cell});
  return tile && world.read<Tiles>()[*tile].carrier == carrier &&
                 world.read<Tiles>()[*tile].ramps.empty()
             ? tile
             : std::nullopt;
}

const Lane& run_under(const World& world, TileId tile) {
  return world.read<Sections>()
      .belts.lanes[world.read<Sections>().tile_positions[tile].lane.value()];
}

/// Null unless a splitter stands there.
const Lane* splitter_on(const World& world, Cell cell) {
  const std::optional<MachineId> machine = world.read<Grid>().find<MachineId>({cell});
  if (!machine) return nullptr;
  const auto& lanes = world.read<Sections>().belts.lanes;
  const auto lane =
      std::ranges::lower_bound(lanes, world.read<Bodies>()[*machine].serial, {}, &Lane::age);
  return lane != lanes.end() && lane->splitter == machine ? &*lane : nullptr;
}

void check_belt_tile(const ProcessorStep& step, TileId id) {
  const World& world = step.after;
  const Tile& tile = world.read<Tiles>()[id];
  const TilePosition& here = world.read<Sections>().tile_positions[id];
  const Lane& run = run_under(world, id);
  const LaneEnd itself{here.lane.value()};
  if (const Lane* const splitter = splitter_on(world, beside(tile.place.cell, tile.facing)))
    step.checks.require("splitter/sides"_rule, splitter->entries[opposite(tile.facing)] == itself,
                        id, "it ends at a splitter, and is not its input");
  if (const Lane* const splitter =
          splitter_on(world, beside(tile.place.cell, opposite(tile.facing))))
    step.checks.require("splitter/sides"_rule, splitter->exits[tile.facing] == itself, id,
                        "it starts at a splitter, and is not its output");
  const std::optional<TileId> next =
      flat_tile(world, beside(tile.place.cell, tile.facing), Carrier::belt);
  if (!next) return;
  const Side onward = world.read<Tiles>()[*next].facing;
  const TilePosition& there = world.read<Sections>().tile_positions[*next];
  const Micrometres end = here.start + cell_length;
  const bool goes_on =
      here.lane == there.lane && there.start == (run.ring ? end % run.length() : end);
  const Merge merge{here.lane.value(), there.start + centimetres(50)};
  const bool merges =
      run.tiles.back() == id && std::ranges::count(run_under(world, *next).merges, merge) == 1;
  step.checks.require("belt/merge"_rule,
                      onward == opposite(tile.facing)
                          ? !merges
                          : goes_on != merges && (goes_on || onward != tile.facing),
                      id, "it does not lead into the belt that it faces, or does so head-on");
}

/// Whether the port is linked to the carrier or the splitter that it faces, if it should be.
bool is_linked(const World& world, PortLink link, const Port& port, Edge edge) {
  const Cell cell = beside(edge.cell, edge.side);
  const Side inward = opposite(edge.side);
  const bool gives = port.flow == Flow::out;
  const auto network_of = [&](const auto& networks, TileId tile) -> const auto& {
    return networks.all[world.read<TileLinks>()[tile].network.value()];
  };
  if (port.type == PortType::pipe) {
    const std::optional<TileId> pipe = flat_tile(world, cell, Carrier::pipe);
    if (!pipe) return true;
    const PipeNetwork& network = network_of(world.read<PipeNetworks>(), *pipe);
    return std::ranges::count(network.givers, link) == (gives ? 1 : 0) &&
           std::ranges::count(network.takers, link) == (gives ? 0 : 1);
  }
  if (const Lane* const splitter = splitter_on(world, cell))
    return (gives ? splitter->entries : splitter->exits)[inward] == LaneEnd{link};
  if (const std::optional<TileId> rail = flat_tile(world, cell, Carrier::rail))
    return std::ranges::count(network_of(world.read<RailNetworks>(), *rail).loaders,
                              RailLoader{link, *rail}) == (gives ? 1 : 0);
  const std::optional<TileId> belt = flat_tile(world, cell, Carrier::belt);
  if (!belt) return true;
  const Lane& run = run_under(world, *belt);
  const Side facing = world.read<Tiles>()[*belt].facing;
  const bool loads = gives && facing != inward && !run.ring && run.tiles.front() == *belt;
  return std::ranges::count(run.loaders, LaneEnd{link}) == (loads ? 1 : 0) &&
         (loads || !gives || facing != edge.side) &&
         (run.exits[inward] == LaneEnd{link}) == (!gives && facing == inward);
}

/// Returns how many of its output ports face an input port.
std::int64_t check_ports(const ProcessorStep& step, MachineId id) {
  const World& world = step.after;
  const MachineLink& links = world.read<MachineLinks>().of[id];
  const Footprint& footprint = world.read<Bodies>()[id].footprint;
  std::int64_t facing_inputs = 0;
  for (const PortId port_id : step.now(id).type.ports.ids()) {
    const Port& port = step.now(id).type.ports[port_id];
    const Edge edge = footprint.edge_of(port);
    if (port.type == PortType::bot) {
      step.checks.require("bot/job"_rule,
                          std::ranges::count(links.bot_ports, edge.cell, &BotPort::cell) > 0, id,
                          "bots do not know its bot port");
      continue;
    }
    step.checks.require("catalogue/ports"_rule,
                        is_linked(world, {links.index.value(), port_id}, port, edge), id,
                        "a port is not linked just to what it faces");
    const Edge across{beside(edge.cell, edge.side), opposite(edge.side)};
    const std::optional<MachineId> other = world.read<Grid>().find<MachineId>({across.cell});
    if (other && port.flow == Flow::out)
      facing_inputs += std::ranges::count_if(step.now(*other).type.ports, [&](const Port& theirs) {
        return theirs.type == port.type && theirs.flow == Flow::in &&
               world.read<Bodies>()[*other].footprint.edge_of(theirs) == across;
      });
  }
  return facing_inputs;
}

/// A stock that takes or gives whatever it holds makes it open, and then only rule pipe/tank says.
void check_fluid(const ProcessorStep& step, const PipeNetwork& network) {
  std::array<std::set<KindId>, 2> named;
  for (const Flow flow : {Flow::in, Flow::out})
    for (const PortLink& port : flow == Flow::in ? network.takers : network.givers) {
      const Machine machine = step.now(step.machine_at(port.machine).value());
      if (flow == Flow::out && machine.layout.pooled()) return;
      std::vector<KindId> kinds;
      if (flow == Flow::in) kinds = machine.settings.kinds.value_or(kinds);
      for (const SupplyLine& line : step.after.read<Supply>())
        if (flow == Flow::out && machine.gives() &&
            (!machine.settings.kinds || machine.names(line.kind)))
          kinds.push_back(line.kind);
      for (const RecipeSlot slot : machine.settings.order)
        for (const RowSpec& spec : machine.layout.recipes[slot].side(flow))
          kinds.push_back(spec.lot.kind);
      for (const KindId kind : kinds)
        if (machine.is_fluid(kind) && machine.uses_port(kind, port.port))
          named[number(flow)].insert(kind);
    }
  auto& [taken, given] = named;
  if (!taken.empty())
    std::erase_if(given, [&named](KindId kind) { return !named.front().contains(kind); });
  step.checks.require("pipe/mixed"_rule, network.mixed == (given.size() > 1), network.tiles.front(),
                      "its network is wrong about being mixed");
  step.checks.require("pipe/fluid"_rule,
                      given.size() == 1 ? network.fluid == Fluid{*given.begin()} : !network.fluid,
                      network.tiles.front(),
                      "its network does not have the fluid that its ports give it");
}

void check_stock_rows(const ProcessorStep& step, MachineId id, std::set<KindId> kept) {
  const Machine stock = step.now(id);
  std::vector<KindId> list = stock.settings.kinds.value_or(std::vector<KindId>{});
  for (const KindId kind : list)
    step.checks.require("stock/row"_rule,
                        stock.ledger_row(kind, Flow::in) != nullptr ||
                            std::ranges::count(stock.buffer.rowless, kind) > 0,
                        id, "a named kind has no row");
  for (const SupplyLine& line : step.after.read<Supply>())
    if (stock.layout.supplied() && !stock.settings.kinds &&
        stock.layout.forms.has(step.checks.setup.form_of(line.kind)))
      list.push_back(line.kind);
  if (stock.layout.pooled()) list.clear();
  step.checks.require("stock/shares"_rule, list == stock_list(stock, step.after.read<Supply>()), id,
                      "it has the wrong list of kinds");
  if (stock.layout.supplied()) kept.insert(list.begin(), list.end());
  for (const Row& row : stock.buffer.rows)
    step.checks.require("stock/row"_rule, row.kept == (kept.erase(row.kind) > 0), id,
                        "it keeps the wrong rows");
  for (const KindId kind : kept)
    step.checks.require("stock/row"_rule, std::ranges::count(stock.buffer.rowless, kind) > 0, id,
                        "a supplied or piped kind has no row");
  step.checks.require(
      "stock/row"_rule,
      stock.buffer.rowless.empty() ||
          (std::ssize(stock.buffer.rows) == step.rules().stock_rows &&
           std::ranges::none_of(stock.buffer.rows, kernel::row_is_free<kernel::Concrete>)),
      id, "a kind has no row, though one is free");
}

/// On a floor that had settled, one flip turns each tile of its run to face the one that fed it.
void check_flip(const ProcessorStep& step) {
  const std::vector<TileId>& flips = step.before.read<Requests>().flips;
  if (flips.size() != 1 || !step.before.read<Tiles>()[flips.front()].branches.empty()) return;
  const Tile& was = step.before.read<Tiles>()[flips.front()];
  step.checks.require("belt/flip"_rule,
                      step.after.read<Tiles>()[flips.front()].facing != was.facing, flips.front(),
                      "it was not turned");
  const std::optional<TileId> behind =
      flat_tile(step.before, beside(was.place.cell, opposite(was.facing)), Carrier::belt);
  if (behind && flat_tile(step.before, was.place.cell, Carrier::belt) == flips.front() &&
      step.before.read<Tiles>()[*behind].facing == was.facing)
    step.checks.require("belt/flip"_rule,
                        step.after.read<Tiles>()[flips.front()].facing == opposite(was.facing) &&
                            step.after.read<Tiles>()[*behind].facing != was.facing,
                        *behind, "it was not turned with its run");
}

}  // namespace

void check_rebuild(const ProcessorStep& step) {
  const World& world = step.after;
  check_flip(step);
  step.checks.require("belt/oldest-first"_rule,
                      std::ranges::is_sorted(world.read<Sections>().belts.lanes, {}, &Lane::age),
                      {}, "the runs are not in order of age");
  for (const TileId id : world.read<Tiles>())
    if (flat_tile(world, world.read<Tiles>()[id].place.cell, Carrier::belt) == id)
      check_belt_tile(step, id);
  std::map<MachineId, std::set<KindId>> piped;
  for (const NetworkId id : world.read<PipeNetworks>().oldest_first) {
    const PipeNetwork& network = world.read<PipeNetworks>().all[id];
    check_fluid(step, network);
    for (const PortLink& port : network.takers)
      if (network.fluid) piped[step.machine_at(port.machine).value()].insert(network.fluid->id);
  }
  std::int64_t connections = 0;
  for (const MachineId id : world.read<Bodies>()) {
    const MachineLink& link = world.read<MachineLinks>().of[id];
    const Machine machine = step.now(id);
    step.checks.require("topology/index"_rule, link.index && step.machine_at(*link.index) == id, id,
                        "it has no index of its own");
    step.checks.require(
        "give/flags"_rule,
        link.flags == TradeFlags{machine.takes() && machine.gives(), machine.layout.supplied(),
                                 machine.type.refuses_supply},
        id, "its flags are stale");
    connections += check_ports(step, id);
    if (machine.layout.has_stock()) check_stock_rows(step, id, piped[id]);
    check_definitions(step.checks, world, id);
  }
  step.checks.require("catalogue/ports"_rule,
                      connections == std::ssize(world.read<MachineLinks>().direct), {},
                      "the direct connections are not those of the ports that face each other");
}

}  // namespace floorproof::invariants
