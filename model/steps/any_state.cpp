#include "model/steps/any_state.hpp"

#include "reference/bots/navigation.hpp"
#include "reference/edits/edits.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/operations.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "reference/rails/routes.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::steps {
namespace {

Amount any_amount(AnyFloor& floor, const std::string& name, KindId kind) {
  return floor.catalogue.kinds[kind].form == Form::fluid
             ? Amount{floor.any(name, 0, limits::stock_units * million)}
             : units(floor.any(name, 0, limits::stock_units));
}

/// Calls `finish` with each new stack and its name.
void any_stacks(AnyFloor& floor, const LaneSet& set, Cargo& cargo, std::int64_t most,
                const Kinds& kinds, Gaps gaps,
                std::invocable<Stack&, const std::string&> auto finish) {
  const auto& tile_positions = floor.world().read<Sections>().tile_positions;
  const Micrometres least_gap = gaps == Gaps::spaced ? floor.rules.spacing() : Micrometres{};
  for (const Lane& lane : set.lanes) {
    const std::string lane_name = "run " + std::to_string(number(lane.age));
    const auto count = static_cast<std::int64_t>(floor.choose("stacks on " + lane_name, most + 1));
    most -= count;
    std::vector<Micrometres> positions;
    std::size_t tiles = std::max<std::size_t>(lane.tiles.size(), 1);
    for (std::int64_t i = 0; i < count; ++i) {
      const std::string name = "stack " + std::to_string(i + 1) + " on " + lane_name;
      tiles = floor.choose("tile of " + name, tiles) + 1;
      Stack stack{
          .kind = {floor.one_of("kind of " + name, kinds)},
          .offset = Micrometres{floor.any("offset of " + name, 0, shown(cell_length.value))}};
      const Micrometres position =
          cell_length * static_cast<std::int64_t>(tiles - 1) + stack.offset;
      AnyFloor::assume(positions.empty() || positions.back() - position >= least_gap);
      positions.push_back(position);
      if (!lane.splitter) stack.tile = lane.tiles[tiles - 1];
      finish(stack, name);
      (lane.splitter ? floor.world().write<BeltCargo>().splitters[*lane.splitter].stacks
                     : cargo.on_section[tile_positions[stack.tile].section])
          .push_back(stack);
    }
    if (lane.ring && count > 1)
      AnyFloor::assume(positions.back() + lane.length() - positions.front() >= least_gap);
  }
}

/// Those of the sides that something is joined to, since the others come to the same.
Side any_side(AnyFloor& floor, const std::string& name, const BySide<LaneEnd>& ends) {
  std::vector<Side> sides;
  for (const Side side : all_sides)
    if (ends[side] != LaneEnd{}) sides.push_back(side);
  return sides.empty() ? Side::west : floor.one_of(name, sides);
}

}  // namespace

void any_spacing(AnyFloor& floor) {
  floor.rules.stack_radius = Micrometres{
      floor.any("stack radius", shown(centimetres(1).value), shown(centimetres(50).value))};
  floor.budget.belt = floor.budget.rail =
      Micrometres{floor.any("travel", 0, shown(cell_length.value))};
  AnyFloor::assume(floor.budget.belt <= floor.rules.spacing());
}

void any_room(AnyFloor& floor) {
  floor.rules.space = units(floor.any("space", 1, limits::stock_units));
  floor.rules.stock_queue = units(floor.any("queue", 1, limits::stock_units));
}

void any_pipe_flow(AnyFloor& floor) { floor.budget.pipe = any_amount(floor, "pipe flow", water); }

Priority any_priority(AnyFloor& floor, const std::string& machine) {
  return floor.one_of<Priority>("priority of " + machine,
                                {default_priority, Priority{9}, Priority{11}});
}

void any_belt_stacks(AnyFloor& floor, const Kinds& kinds, Gaps gaps) {
  any_stacks(floor, floor.world().read<Sections>().belts, floor.world().write<BeltCargo>(),
             floor.bound(), kinds, gaps, [](Stack&, const std::string&) {});
}

void any_rail_stacks(AnyFloor& floor, std::int64_t most, const Kinds& kinds) {
  const Context context = floor.context();
  const edit::EditView view{floor.world(), context};
  const auto address = [&](Stack& stack, const std::string& name) {
    const TileLink& tile = view.read<TileLinks>()[stack.tile];
    std::vector<Address> reachable;
    const RailNetwork& network = view.read<RailNetworks>().all[tile.network.value()];
    for (const auto& [target, route] : network.routes)
      if (const Address to = view.find(target.machine).value().address_for(stack.kind);
          to.target == target && route_length(network, tile, route))
        reachable.push_back(to);
    stack.delivery.to = floor.one_of("destination of " + name, reachable);
    book(view, stack.kind, stack.delivery, kernel::address_cargo<kernel::Concrete>());
  };
  any_stacks(floor, view.read<Sections>().rails, view.write<RailCargo>(), most, kinds, Gaps::spaced,
             address);
}

void any_turns(AnyFloor& floor) {
  World& world = floor.world();
  for (const Lane& lane : world.read<Sections>().belts.lanes) {
    if (!lane.splitter) continue;
    const std::string name = world.read<Bodies>()[*lane.splitter].name;
    Splitter& splitter = world.write<BeltCargo>().splitters[*lane.splitter];
    splitter.last_taken = any_side(floor, "last input of " + name, lane.entries);
    splitter.last_given = any_side(floor, "last output of " + name, lane.exits);
  }
  for (const Lane& lane : world.read<Sections>().rails.lanes) {
    if (!is_join(lane)) continue;
    const std::string name = "the join of run " + std::to_string(number(lane.age));
    world.write<RailCargo>().turns[lane.tiles.front()] = {
        any_side(floor, "last turn at " + name, lane.entries),
        floor.flag("the turn is held at " + name)};
  }
}

void any_contents(AnyFloor& floor, const std::string& name, const Kinds& kinds,
                  std::int64_t solids) {
  const Context context = floor.context();
  Buffer& buffer = floor.world().write<Buffers>()[floor.id_of(name)];
  const Machine machine = machine_of(floor.world(), context, floor.id_of(name));
  if (!machine.layout.has_stock()) {
    for (std::size_t row = 0; row < buffer.rows.size(); ++row)
      if (std::ranges::count(kinds, buffer.rows[row].kind) > 0)
        buffer.rows[row].held = any_amount(floor, "row " + std::to_string(row + 1) + " of " + name,
                                           buffer.rows[row].kind);
    return;
  }
  const auto add = [&](Lot lot) {
    AnyFloor::assume(operation::stock_row(machine, buffer, lot.kind) != nullptr);
    operation::machine_arrival(machine, buffer, lot);
  };
  Kinds solid_kinds = kinds;
  std::erase_if(solid_kinds, [&](KindId kind) { return machine.is_fluid(kind); });
  for (std::size_t left = floor.choose("solids in " + name, solids + 1); left > 0; --left)
    add({floor.one_of("solid " + std::to_string(left) + " from the back of " + name, solid_kinds),
         one_unit});
  for (const KindId kind : kinds)
    if (machine.is_fluid(kind))
      add({kind, any_amount(floor, floor.catalogue.kinds[kind].name + " in " + name, kind)});
}

void any_wait(AnyFloor& floor, const std::string& name, KindId kind) {
  std::vector<Row>& rows = floor.world().write<Buffers>()[floor.id_of(name)].rows;
  std::ranges::find(rows, kind, &Row::kind)->demand_since =
      floor.one_of<std::int64_t>("start of the wait of " + name, {2, 1, kernel::not_waiting});
}

void any_run(AnyFloor& floor, const std::string& name) {
  if (!floor.flag(name + " is running")) return;
  const MachineId id = floor.id_of(name);
  const TypeLayout& layout = floor.setup().layouts[floor.world().read<Bodies>()[id].type];
  Run run{id_at<RecipeSlot>(floor.choose("recipe of " + name, layout.recipes.size())),
          Microseconds{floor.any("time left in " + name, 1, limits::recipe_seconds * million)},
          {}};
  for (const RowSpec& spec : layout.recipes[run.slot].takes) run.inputs.push_back(spec.lot);
  if (layout.has_stock()) run.inputs.push_back({ore, one_unit});
  floor.world().write<Runs>()[id] = run;
}

void any_pile(AnyFloor& floor, KindId kind, Cell cell) {
  if (!floor.flag("a pile is at " + text(cell))) return;
  Piles& piles = floor.world().write<Piles>();
  piles.on_cell[cell] = piles.add(
      {{kind}, units(floor.any("count at " + text(cell), 1, limits::stock_units)), cell, true});
}

void any_job(AnyFloor& floor, const std::string& name, KindId kind, Walks walks) {
  if (!floor.flag(name + " has a job")) return;
  const Context context = floor.context();
  const edit::EditView view{floor.world(), context};
  std::vector<std::pair<Source, Cell>> sources;
  std::vector<MachineId> takers;
  for (const auto& [id, pile] : view.read<Piles>().all)
    if (pile.kind.id == kind) sources.emplace_back(id, pile.cell);
  for (const MachineId id : view.read<Bodies>()) {
    const auto machine = view.machine(id);
    const TypeLayout& layout = machine.layout();
    if (!machine.served_by_bots()) continue;
    if (layout.find(Flow::out, kind) || !layout.stock_givers.empty())
      sources.emplace_back(machine.address_for({kind}), machine.link().bot_ports.front().cell);
    if (layout.find(Flow::in, kind) || !layout.stock_takers.empty()) takers.push_back(id);
  }
  const auto taker = view.machine(floor.one_of("destination of " + name, takers));
  Bot& bot = view.write<Bots>().all.at(std::get<BotId>(view.read<Names>().at(name)));
  Job& job = bot.job.emplace(Job{{kind},
                                 {.to = taker.address_for({kind})},
                                 {},
                                 bot.cell,
                                 taker.link().bot_ports.front().cell,
                                 {}});
  const bool is_loaded = floor.flag(name + " is loaded");
  if (!is_loaded) {
    std::tie(job.source, job.source_cell) = floor.one_of("source of " + name, sources);
    job.pick_up_left =
        Microseconds{floor.any("pick-up left for " + name, 0, limits::frame_seconds * million)};
  }
  const bool may_sweep =
      taker.settings().sweep && (is_loaded || std::holds_alternative<PileId>(job.source));
  const Claim claim{!is_loaded, true, may_sweep && floor.flag(name + " sweeps")};
  book(view, job, {claim, kernel::counted_at_source(claim), kernel::counted_at_destination(claim)});
  if (walks == Walks::ended || floor.flag(name + " has arrived")) {
    bot.cell = goal_of(view.read<Navigation>(), bot);
  } else if (floor.flag(name + " has set off")) {
    bot.path = find_path(view.read<Navigation>(), bot.cell, goal_of(view.read<Navigation>(), bot));
    bot.progress = Micrometres{floor.any("progress of " + name, 0, shown(cell_length.value) - 1)};
  }
}

}  // namespace floorproof::steps
