#include "building.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "carriers.h"
#include "lists.h"
#include "processors.h"
#include "room.h"

namespace engine {
namespace {

constexpr std::size_t most_built_cells = 4'000'000;

void require(bool holds, const char* code) {
  if (!holds) throw Refusal{code};
}

// ---- Spawning. These add the fragments that the plan's traits would (1.1).

void add_holding_fragments(Floor& floor, Entity entity, const MachineType& type) {
  auto& registry = floor.registry;
  auto& rows = registry.emplace<Buffer>(entity).rows;
  for (const RowLayout& layout : type.rows) rows.push_back({.kind = layout.kind});
  if (type.has_stock()) {
    rows.resize(floor.rules.stock_rows);
    registry.emplace<Stock>(entity);
  }
  if (type.runs) registry.emplace<RecipeExecution>(entity);
  registry.emplace<Ledger>(entity);
  registry.emplace<Consumed>(entity);
  registry.emplace<TradeFlags>(entity);
  registry.emplace<MachineLinks>(entity);
}

void spawn_machine(Floor& floor, const Machine& machine, const Settings& settings,
                   std::uint64_t serial) {
  const Entity entity = floor.registry.create();
  floor.registry.emplace<BuildOrder>(entity, serial);
  floor.registry.emplace<Machine>(entity, machine);
  floor.registry.emplace<Settings>(entity, settings);
  if (machine.type->splits) {
    floor.registry.emplace<Splitter>(entity);
    floor.registry.emplace<CarrierStacks>(entity);
    floor.splitters.push_back(entity);
  } else {
    add_holding_fragments(floor, entity, *machine.type);
    floor.machines.push_back(entity);
  }
  for (const Cell cell : machine.footprint) floor.occupancy[cell] = entity;
  floor.names[machine.name] = entity;
}

void spawn_section(Floor& floor, const Section& section, std::uint64_t serial) {
  const Entity entity = floor.registry.create();
  floor.registry.emplace<BuildOrder>(entity, serial);
  floor.registry.emplace<Section>(entity, section);
  if (section.carrier != Carrier::Pipe) floor.registry.emplace<CarrierStacks>(entity);
  if (section.carrier != Carrier::Belt) floor.registry.emplace<NetworkMember>(entity);
  if (section.carrier == Carrier::Rail) floor.registry.emplace<RailJoin>(entity);
  floor.occupancy[section.at] = entity;
}

// Where a cell of a type lands. `at` is the north-west cell after turning.
Cell cell_on_floor(const MachineType& type, Cell cell, Cell at, Side facing) {
  const int from_east = type.width - 1 - cell.x;
  const int from_south = type.height - 1 - cell.y;
  switch (facing) {
    case Side::South: return {at.x + from_south, at.y + cell.x, 0};
    case Side::West: return {at.x + from_east, at.y + from_south, 0};
    case Side::North: return {at.x + cell.y, at.y + from_east, 0};
    case Side::East: break;
  }
  return {at.x + cell.x, at.y + cell.y, 0};
}

// ---- Paths

std::vector<Cell> cells_along(const Floor& floor, const Path& path) {
  require(!path.corners.empty(), "bad-path");
  std::size_t length = 1;
  for (std::size_t i = 1; i < path.corners.size(); ++i) {
    const Cell from = path.corners[i - 1];
    const Cell to = path.corners[i];
    require(from.x == to.x || from.y == to.y, "bad-path");
    length += static_cast<std::size_t>(steps_between(from, to));
  }
  require(floor.occupancy.size() + length <= most_built_cells, "too-large");

  std::vector<Cell> cells{path.corners.front()};
  for (const Cell corner : path.corners) {
    while (cells.back() != corner) {
      cells.push_back(beyond(cells.back(), way_towards(cells.back(), corner)));
    }
  }
  for (const Cell cell : path.under) require(has(cells, cell), "bad-path");
  for (Cell& cell : cells) cell.level = has(path.under, cell) ? -1 : 0;
  return cells;
}

Section section_along(const Path& path, const std::vector<Cell>& cells, std::size_t i) {
  const Cell at = cells[i];
  Way exit{Side::East, at.level};
  if (i + 1 < cells.size()) {
    exit = way_towards(at, cells[i + 1]);
  } else if (path.facing) {
    exit.side = *path.facing;
  } else if (i > 0) {
    exit.side = way_towards(cells[i - 1], at).side;
  }
  Way entry{opposite(exit.side), at.level};
  if (i > 0 && way_towards(at, cells[i - 1]) != exit) entry = way_towards(at, cells[i - 1]);
  return {path.carrier, at, entry, {exit}};
}

std::vector<Entity> whole_run(Floor& floor, Entity entity) {
  std::vector<Entity> run{entity};
  Entity next = next_in_run(floor, entity);
  for (; next != no_entity && next != entity; next = next_in_run(floor, next)) run.push_back(next);
  if (next == entity) return run;  // A ring.
  for (Entity previous = previous_in_run(floor, entity); previous != no_entity;
       previous = previous_in_run(floor, previous)) {
    run.push_back(previous);
  }
  return run;
}

// ---- Removal (3.2)

void drop_rows(Floor& floor, const std::vector<Row>& rows, Cell at) {
  for (const Row& row : rows) {
    if (row.held <= 0 || floor.catalogue.is_fluid(row.kind)) continue;  // Fluid is spilt.
    drop(floor, row.kind, static_cast<int>(row.held), at);
  }
}

void drop_contents(Floor& floor, Entity entity, Cell at) {
  if (const auto* buffer = floor.find<Buffer>(entity)) drop_rows(floor, buffer->rows, at);
  if (const auto* execution = floor.find<RecipeExecution>(entity); execution && execution->run) {
    drop_rows(floor, execution->run->inputs, at);
  }
  if (const auto* carried = floor.find<CarrierStacks>(entity)) {
    for (const Stack& stack : carried->stacks) drop(floor, stack.kind, 1, at);
  }
  if (const auto* job = floor.find<BotJob>(entity); job && job->carrying) {
    drop(floor, job->kind, 1, at);
  }
}

void require_count(const Floor& floor, KindId kind, float amount) {
  const bool whole = floor.catalogue.is_fluid(kind) || amount == std::floor(amount);
  require(amount > 0 && amount <= 1e6F && whole, "bad-count");
}

}  // namespace

Settings starting_settings(const MachineType& type) {
  Settings settings;
  settings.priority = type.priority;
  for (std::size_t i = 0; i < type.recipes.size(); ++i) settings.recipes.push_back(i);
  return settings;
}

Entity entity_named(const Floor& floor, const std::string& name) {
  require(floor.names.contains(name), "unknown-name");
  return floor.names.at(name);
}

Entity entity_at(const Floor& floor, Cell cell) {
  require(floor.occupancy.contains(cell), "nothing-there");
  return floor.built_at(cell);
}

void place_machine(Floor& floor, const MachineType& type, Cell at, Side facing, std::string name,
                   const Settings& settings) {
  if (name.empty()) name = type.name + "#" + std::to_string(floor.next_serial);
  require(!floor.names.contains(name), "name-taken");
  Machine machine{std::move(name), &type, at, {}, type.ports};
  for (int y = 0; y < type.height; ++y) {
    for (int x = 0; x < type.width; ++x) {
      machine.footprint.push_back(cell_on_floor(type, {x, y, 0}, at, facing));
      require(!floor.occupancy.contains(machine.footprint.back()), "occupied");
    }
  }
  require(floor.occupancy.size() + machine.footprint.size() <= most_built_cells, "too-large");
  for (Port& port : machine.ports) {
    port.cell = cell_on_floor(type, port.cell, at, facing);
    port.side = turned(port.side, facing);
  }
  spawn_machine(floor, machine, settings, floor.next_serial++);
  floor.mark_changed();
}

void lay_path(Floor& floor, const Path& path) {
  const std::vector<Cell> cells = cells_along(floor, path);
  Section* start = floor.find<Section>(floor.built_at(cells.front()));
  const bool branching = start && start->carrier == Carrier::Rail && path.carrier == Carrier::Rail;
  const std::size_t first_new = branching ? 1 : 0;
  std::set<Cell> taken;
  for (std::size_t i = first_new; i < cells.size(); ++i) {
    require(!floor.occupancy.contains(cells[i]) && taken.insert(cells[i]).second, "occupied");
  }
  if (branching) add_once(start->exits, section_along(path, cells, 0).exits.front());
  for (std::size_t i = first_new; i < cells.size(); ++i) {
    spawn_section(floor, section_along(path, cells, i), floor.next_serial++);
  }
  floor.mark_changed();
}

void add_bot(Floor& floor, const std::string& name, Cell at) {
  require(!floor.names.contains(name), "name-taken");
  const Entity bot = floor.registry.create();
  floor.registry.emplace<Bot>(bot, Bot{name, at});
  floor.names[name] = bot;
  floor.bots.push_back(bot);
}

// No reservation is released here: the rebuild recounts them (5.1).
void remove_entity(Floor& floor, Entity entity) {
  if (const auto* machine = floor.find<Machine>(entity)) {
    drop_contents(floor, entity, machine->at);
    for (const Cell cell : machine->footprint) floor.occupancy.erase(cell);
    floor.names.erase(machine->name);
    std::erase(machine->type->splits ? floor.splitters : floor.machines, entity);
  } else if (const auto* section = floor.find<Section>(entity)) {
    drop_contents(floor, entity, section->at);
    floor.occupancy.erase(section->at);
  } else {
    const Bot& bot = floor.get<Bot>(entity);
    drop_contents(floor, entity, bot.at);
    floor.names.erase(bot.name);
    std::erase(floor.bots, entity);
  }
  floor.registry.destroy(entity);
  floor.mark_changed();
}

void flip_run(Floor& floor, Entity entity) {
  const Section* picked = floor.find<Section>(entity);
  require(picked && picked->carrier != Carrier::Pipe && picked->exits.size() == 1, "not-a-run");

  // All the new exits first, because turning one section changes who its neighbours follow.
  std::vector<std::pair<Entity, Way>> turns;
  for (const Entity each : whole_run(floor, entity)) {
    const Section& section = floor.get<Section>(each);
    const Section* previous = floor.find<Section>(previous_in_run(floor, each));
    turns.emplace_back(each, previous ? way_towards(section.at, previous->at) : section.entry);
  }
  for (const auto& [each, exit] : turns) {
    Section& section = floor.get<Section>(each);
    section.entry = std::exchange(section.exits.front(), exit);
    auto& stacks = floor.get<CarrierStacks>(each).stacks;
    std::reverse(stacks.begin(), stacks.end());
    for (Stack& stack : stacks) stack.distance_cm = tile_cm - stack.distance_cm;
    floor.registry.remove<BeltLinks, RailLinks>(each);
  }
  floor.mark_changed();
}

void set_supply(Floor& floor, KindId kind, float per_minute) {
  const auto is_kind = [&](const Supply& supply) { return supply.kind == kind; };
  if (per_minute <= 0) {
    std::erase_if(floor.supplies, is_kind);
  } else if (Supply* supply = first_of(floor.supplies, is_kind)) {
    supply->per_second = per_minute / 60;
  } else {
    floor.supplies.push_back({kind, per_minute / 60});
  }
  floor.mark_changed();
}

void put_in_machine(Floor& floor, Entity machine, KindId kind, float amount) {
  require(floor.find<Machine>(machine) != nullptr, "unknown-name");
  require_count(floor, kind, amount);
  require(floor.find<Buffer>(machine) && room_for(floor, machine, kind) >= amount, "no-room");
  receive(floor, machine, kind, amount);
}

void put_at_cell(Floor& floor, Cell cell, KindId kind, float amount, float offset_cm) {
  require(!floor.catalogue.is_fluid(kind), "wrong-form");
  require_count(floor, kind, amount);
  if (cell.level == 0 && !floor.occupancy.contains(cell)) {
    const Entity pile = floor.registry.create();
    floor.registry.emplace<Pile>(pile, Pile{kind, static_cast<int>(amount), cell});
    place_pile(floor, pile);
    return;
  }
  const Entity belt = entity_at(floor, cell);
  const Section* section = floor.find<Section>(belt);
  require(section && section->carrier == Carrier::Belt, "occupied");
  require(amount == 1, "bad-count");
  require(has_gap(floor, previous_in_run(floor, belt), belt, next_in_run(floor, belt), offset_cm),
          "no-room");
  insert_stack(floor, belt, {kind, offset_cm});
}

// Goes round remove_entity, so nothing drops (3.2).
void clear_floor(Floor& floor) {
  floor.registry.clear();
  floor.occupancy.clear();
  floor.names.clear();
  floor.machines.clear();
  floor.splitters.clear();
  floor.bots.clear();
  floor.networks.clear();
  for (Supply& supply : floor.supplies) supply = {supply.kind, supply.per_second};
  floor.mark_changed();
}

// A save has what was built, its settings and its serials, and no contents (5.2).
void reload_floor(Floor& floor) {
  std::map<std::uint64_t, std::pair<Machine, Settings>> machines;
  std::map<std::uint64_t, Section> sections;
  for (auto [entity, machine] : floor.registry.view<Machine>().each()) {
    machines[floor.serial(entity)] = {machine, floor.get<Settings>(entity)};
  }
  for (auto [entity, section] : floor.registry.view<Section>().each()) {
    sections[floor.serial(entity)] = section;
  }
  clear_floor(floor);
  for (const auto& [serial, saved] : machines) {
    spawn_machine(floor, saved.first, saved.second, serial);
  }
  for (const auto& [serial, section] : sections) spawn_section(floor, section, serial);
}

}  // namespace engine
