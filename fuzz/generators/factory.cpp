// Grows factories from their sources: each open output gets a carrier, and each carrier an end.
#include "fuzz/generators/draft.hpp"
#include "fuzz/generators/random.hpp"

namespace floorproof::fuzz {
namespace {

using namespace reference;

/// An edge that a kind comes out of.
struct Outlet {
  Edge edge;
  KindId kind{};
  /// It is a splitter's side, which no rail connects to.
  bool belts_only = false;
};

class FactoryBuilder {
 public:
  explicit FactoryBuilder(Draft& draft) : draft_{draft}, catalogue_{draft.setup().catalogue} {}

  void add_source() {
    const KindId kind = any_of(draft_.kinds());
    place_at_port({draft_.any_cell(5), any_of(all_sides)}, Flow::out, kind, true);
  }

  /// A machine with no carrier of its own, for bots to serve.
  void add_taker() {
    const std::vector<KindId> solids = draft_.kinds(Form::solid);
    if (solids.empty()) return;
    const KindId kind = any_of(solids);
    place_at_port({draft_.any_cell(4), any_of(all_sides)}, Flow::in, kind, true);
  }

  /// A machine with a source or a taker at each port, and a greedy taker for bots to serve.
  void add_hub() {
    std::vector<TypeId> types;
    for (const TypeId type : catalogue_.types.ids())
      if (const std::size_t ports = catalogue_.types[type].ports.size(); ports > 1)
        types.insert(types.end(), ports * ports, type);
    if (types.empty()) return;
    const TypeId type = any_of(types);
    const Footprint footprint{catalogue_.types[type].size, draft_.any_cell(7), any_of(all_sides)};
    const std::vector<KindId> kinds = one_of_each_form();
    PlaceMachine place{type, footprint.at, draft_.fresh_name("m"), footprint.facing};
    if (draft_.setup().layouts[type].has_stock() && !one_in(4)) place.settings.kinds = kinds;
    if (!draft_.attempt(place)) return;
    feed_other_inputs(type, footprint);
    for (const KindId kind : kinds) {
      for (const PortId port : catalogue_.types[type].ports.ids())
        if (draft_.setup().layouts[type].has_stock() && suits(type, port, Flow::in, kind))
          feed(footprint.edge_of(catalogue_.types[type].ports[port]), kind);
      open_outputs(type, footprint, kind);
      grow(4);
      if (draft_.has(Feature::bots) && draft_.setup().form_of(kind) == Form::solid) {
        place_at_port({any_cell_near(footprint.at, 3), any_of(all_sides)}, Flow::in, kind, true,
                      id_at<Priority>(19));
        draft_.attempt(AddBot{draft_.fresh_name("b"), any_cell_near(footprint.at, 2)});
      }
    }
  }

  void reopen_a_machine() {
    if (const std::vector<Body> machines = draft_.machines(); !machines.empty()) {
      const Body body = any_of(machines);
      open_outputs(body.type, body.footprint, any_of(draft_.kinds()));
    }
  }

  void add_branch() {
    const std::vector<Tile> rails = draft_.tiles(Carrier::rail);
    if (rails.empty()) return;
    const KindId kind = draft_.world().read<Supply>().empty()
                            ? any_of(draft_.kinds())
                            : any_of(draft_.world().read<Supply>()).kind;
    const Edge start{any_of(rails).place.cell, any_of(all_sides)};
    if (!draft_.is_built(beside(start.cell, start.side)))
      run_line({start, kind}, Carrier::rail, true);
  }

  void grow(int lines) {
    for (; lines > 0 && !open_.empty(); --lines) {
      const auto chosen = open_.begin() + roll(0, static_cast<int>(open_.size()) - 1);
      const Outlet outlet = *chosen;
      open_.erase(chosen);
      if (draft_.is_built(beside(outlet.edge.cell, outlet.edge.side))) continue;
      const std::optional<Carrier> carrier = any_carrier(outlet.kind, outlet.belts_only);
      if (carrier)
        run_line(outlet, *carrier, false);
      else
        end_at(outlet, Carrier::belt);
    }
  }

 private:
  std::vector<KindId> one_of_each_form() const {
    std::vector<KindId> kinds;
    for (const Form form : {Form::solid, Form::fluid})
      if (const std::vector<KindId> all = draft_.kinds(form); !all.empty())
        kinds.push_back(any_of(all));
    return kinds;
  }

  /// None for a direct connection.
  std::optional<Carrier> any_carrier(KindId kind, bool belts_only) const {
    if (one_in(5)) return std::nullopt;
    if (draft_.setup().form_of(kind) == Form::fluid) return Carrier::pipe;
    const bool rails = draft_.has(Feature::rails) && !belts_only;
    if (rails && (!draft_.has(Feature::belts) || one_in(2))) return Carrier::rail;
    return draft_.has(Feature::belts) || belts_only ? std::optional{Carrier::belt} : std::nullopt;
  }

  bool suits(TypeId type, PortId port, Flow flow, KindId kind) const {
    const TypeLayout& layout = draft_.setup().layouts[type];
    const Port& declared = catalogue_.types[type].ports[port];
    if (declared.type != port_type_for(draft_.setup().form_of(kind)) || declared.flow != flow)
      return false;
    if (flow == Flow::out) return layout.supplied();
    const KindLayout* const entry = layout.find(Flow::in, kind);
    return !layout.stock_takers.empty() || (entry != nullptr && entry->port == port);
  }

  /// Places a machine with a port for the kind facing the edge: a taker, or a supplied source.
  bool place_at_port(Edge edge, Flow flow, KindId kind, bool needs_demand,
                     std::optional<Priority> priority = {}) {
    std::vector<std::pair<TypeId, PortId>> choices;
    for (const TypeId type : catalogue_.types.ids())
      for (const PortId port : catalogue_.types[type].ports.ids())
        if (suits(type, port, flow, kind))
          choices.insert(choices.end(), draft_.setup().layouts[type].has_stock() ? 1 : 4,
                         {type, port});
    if (choices.empty()) return false;
    const auto [type, port_id] = any_of(choices);
    const Port& port = catalogue_.types[type].ports[port_id];
    Footprint footprint{catalogue_.types[type].size, {}};
    while (footprint.edge_of(port).side != opposite(edge.side))
      footprint.facing = clockwise(footprint.facing);
    const Cell local = footprint.edge_of(port).cell;
    footprint.at = beside(edge.cell, edge.side) + Cell{-local.x, -local.y};

    PlaceMachine place{type, footprint.at, draft_.fresh_name("m"), footprint.facing};
    if (one_in(6)) place.settings = any_settings(draft_, type);
    if (priority) place.settings.priority = priority;
    if (draft_.setup().layouts[type].has_stock() &&
        (flow == Flow::out ? !one_in(3) : needs_demand || one_in(4))) {
      std::vector<KindId> named = some_of(draft_.kinds(), 0, 2);
      if (std::ranges::count(named, kind) == 0) named.push_back(kind);
      place.settings.kinds = named;
    }
    if (!draft_.attempt(place)) return false;
    if (flow == Flow::out &&
        std::ranges::count(draft_.world().read<Supply>(), kind, &SupplyLine::kind) == 0)
      draft_.add(SetSupply{kind, units(any_of({47, 120, 600, 6000}))});
    if (flow == Flow::in) feed_other_inputs(type, footprint);
    if (flow == Flow::in || !draft_.is_built(edge.cell)) open_outputs(type, footprint, kind);
    return true;
  }

  void feed_other_inputs(TypeId type, const Footprint& footprint) {
    for (const KindLayout& entry : draft_.setup().layouts[type].takes)
      if (entry.port && !one_in(4))
        feed(footprint.edge_of(catalogue_.types[type].ports[*entry.port]), entry.kind);
  }

  /// Gives an input port a source of its own.
  void feed(Edge edge, KindId kind) {
    const Cell last = beside(edge.cell, edge.side);
    if (draft_.is_built(last)) return;
    if (const auto carrier = any_carrier(kind, false)) {
      const Cell first = one_in(2) ? last : beside(last, edge.side);
      if (!draft_.attempt(Lay{*carrier, {first, last}, opposite(edge.side)})) return;
      edge.cell = first;
    }
    place_at_port(edge, Flow::out, kind, false);
  }

  void open_outputs(TypeId type, const Footprint& footprint, KindId passing) {
    const TypeLayout& layout = draft_.setup().layouts[type];
    const auto& ports = catalogue_.types[type].ports;
    for (const KindLayout& entry : layout.makes)
      if (entry.port) open_.push_back({footprint.edge_of(ports[*entry.port]), entry.kind});
    for (const Port& port : ports)
      if (!layout.stock_givers.empty() && port.flow == Flow::out &&
          port.type == port_type_for(draft_.setup().form_of(passing)))
        open_.push_back({footprint.edge_of(port), passing});
  }

  /// Cells from `from` to just short of `to`, along one axis and then the other.
  static std::vector<Cell> cells_toward(Cell from, Cell to) {
    const Cell corner = one_in(2) ? Cell{from.x, to.y} : Cell{to.x, from.y};
    std::vector<Cell> cells;
    for (const Cell goal : {corner, to})
      for (; from != goal; from = beside(from, toward(from, goal))) cells.push_back(from);
    return cells;
  }

  void run_line(const Outlet& outlet, Carrier carrier, bool branch) {
    const Cell first = beside(outlet.edge.cell, outlet.edge.side);
    const std::vector<Tile> others = draft_.tiles(carrier);
    const bool joins = !others.empty() && one_in(3);
    Cell goal = first;
    for (int tiles = roll(1, 4); tiles > 0; --tiles) goal = beside(goal, outlet.edge.side);
    goal = joins ? any_of(others).place.cell : any_cell_near(goal, any_of({0, 0, 2}));
    const std::vector<Cell> cells = cells_toward(first, goal);
    if (cells.empty() || cells.size() > 12) return;

    Lay lay{carrier, {branch ? outlet.edge.cell : first}, toward(cells.back(), goal)};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool inner = i > 0 && i + 1 < cells.size();
      if (inner && draft_.has(Feature::underpasses) && (draft_.is_built(cells[i]) || one_in(6)))
        lay.under.push_back(cells[i]);
      const bool straight =
          inner && toward(cells[i - 1], cells[i]) == toward(cells[i], cells[i + 1]);
      if (!straight && cells[i] != lay.path.back()) lay.path.push_back(cells[i]);
    }
    if (draft_.attempt(lay) && !joins && !one_in(12))
      end_at({{cells.back(), lay.facing.value()}, outlet.kind}, carrier);
  }

  void end_at(const Outlet& outlet, Carrier carrier) {
    const auto splitter = std::ranges::find(catalogue_.types, true, &MachineType::splits);
    const bool splits = carrier == Carrier::belt && draft_.has(Feature::splitters) &&
                        draft_.setup().form_of(outlet.kind) == Form::solid &&
                        splitter != catalogue_.types.end() && one_in(2);
    if (!splits) {
      place_at_port(outlet.edge, Flow::in, outlet.kind, carrier == Carrier::rail);
      return;
    }
    PlaceMachine place{id_at<TypeId>(splitter - catalogue_.types.begin()),
                       beside(outlet.edge.cell, outlet.edge.side), draft_.fresh_name("s")};
    if (one_in(3)) place.settings = any_settings(draft_, place.type);
    if (!draft_.attempt(place)) return;
    for (const Side side : all_sides) open_.push_back({{place.at, side}, outlet.kind, true});
  }

  Draft& draft_;
  const Catalogue& catalogue_;
  std::vector<Outlet> open_;
};

void add_sweeper(Draft& draft) {
  const auto& types = draft.setup().catalogue.types;
  const auto sweeper = std::ranges::find(types, true, &MachineType::sweeps);
  const std::vector<KindId> solids = draft.kinds(Form::solid);
  if (sweeper == types.end() || solids.empty()) return;
  draft.attempt(PlaceMachine{id_at<TypeId>(sweeper - types.begin()),
                             draft.any_cell(3),
                             draft.fresh_name("m"),
                             Side::east,
                             {.sweep = true}});
  draft.attempt(PutAt{{any_of(solids), units(roll(1, 3))}, {draft.any_cell(3)}});
}

}  // namespace

void build_factory(Draft& draft) {
  if (draft.kinds().empty()) return;
  if (draft.has(Feature::no_machines)) return add_bare_belts(draft);
  FactoryBuilder builder{draft};
  if (draft.has(Feature::rings)) add_ring(draft);
  const int hubs = draft.has(Feature::contention) ? roll(1, 3) : 0;
  for (int hub = 0; hub < hubs; ++hub) builder.add_hub();
  for (int sources = roll(3, 7) - 2 * hubs; sources > 0; --sources) {
    builder.add_source();
    builder.grow(roll(3, 8));
    if (one_in(2)) builder.add_branch();
  }
  if (!draft.has(Feature::bots)) return;
  for (int bots = roll(1, 3); bots > 0; --bots)
    draft.add(AddBot{draft.fresh_name("b"), draft.any_cell(3)});
  builder.add_taker();
  if (draft.has(Feature::sweeping)) add_sweeper(draft);
}

void extend_factory(Draft& draft) {
  if (draft.kinds().empty()) return;
  if (draft.has(Feature::no_machines)) return add_bare_belts(draft);
  FactoryBuilder builder{draft};
  switch (roll(0, 5)) {
    case 0: builder.add_source(); break;
    case 1: builder.add_branch(); break;
    case 2:
      if (draft.has(Feature::bots)) draft.add(AddBot{draft.fresh_name("b"), draft.any_cell(3)});
      break;
    case 3: builder.add_taker(); break;
    default: builder.reopen_a_machine();
  }
  builder.grow(roll(1, 3));
}

}  // namespace floorproof::fuzz
