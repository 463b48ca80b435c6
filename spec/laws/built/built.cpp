#include "spec/laws/built/built.hpp"

#include <algorithm>
#include <utility>

#include "spec/data/limits.hpp"
#include "spec/data/words.hpp"

namespace floorproof::laws {
namespace {

Serial take_serial(Serial& next) { return std::exchange(next, id_at<Serial>(number(next) + 1)); }

void change(Machine& machine, const SettingsChange& settings, const Config& config) {
  machine.recipes = settings.recipes.value_or(machine.recipes);
  machine.kinds = settings.kinds.value_or(machine.kinds);
  machine.priority = settings.priority.value_or(machine.priority);
  machine.may_use_bots = settings.bots.value_or(machine.may_use_bots);
  machine.may_sweep = machine.type->sweeps && settings.sweep.value_or(machine.may_sweep);
  // settings/apply
  if (machine.kinds)
    std::erase_if(*machine.kinds,
                  [&](KindId kind) { return !machine.layout->forms.has(config.form_of(kind)); });
}

/// Empty if the path is none that can be laid.
std::vector<std::pair<Place, Tile>> tiles_of(const Lay& lay) {
  if (lay.path.empty()) return {};
  const std::set<Cell> under{lay.under.begin(), lay.under.end()};
  const auto place_of = [&](Cell cell) {
    return Place{cell, under.contains(cell) ? Level::under : Level::ground};
  };
  std::vector<std::pair<Place, Tile>> tiles{{place_of(lay.path.front()), {lay.carrier}}};
  for (const Cell corner : lay.path)
    while (tiles.back().first.cell != corner) {
      auto& [here, last] = tiles.back();
      if (here.cell.x != corner.x && here.cell.y != corner.y) return {};
      if (tiles.size() > limits::built_cells) return {};
      last.facing = toward(here.cell, corner);
      const Place there = place_of(beside(here.cell, last.facing));
      Tile next{.carrier = lay.carrier, .facing = last.facing, .from = opposite(last.facing)};
      if (here.level != there.level) {
        last.ramps.add(last.facing);
        next.ramps.add(next.from);
      }
      tiles.emplace_back(there, next);
    }
  tiles.back().second.facing = lay.facing.value_or(tiles.back().second.facing);
  tiles.front().second.from = opposite(tiles.front().second.facing);
  for (auto& [place, tile] : tiles) tile.exits = {tile.facing};
  return tiles;
}

}  // namespace

Config::Config(Catalogue declared, const FloorRules& floor_rules)
    : catalogue{std::move(declared)}, rules{floor_rules} {
  const RecipesByProcess all = recipes_by_process(catalogue);
  for (const MachineType& type : catalogue.types) layouts.add(lay_out(catalogue, all, type));
}

std::string Config::name_of(KindId kind) const { return quote(catalogue.kinds[kind].name); }
std::string Config::name_of(RecipeId recipe) const { return quote(catalogue.recipes[recipe].name); }

bool Machine::is_on(RecipeId recipe) const { return std::ranges::count(recipes, recipe) > 0; }

bool Machine::is_open(Flow flow) const {
  return std::ranges::any_of(recipes, [&](RecipeId recipe) {
    const std::optional<RecipeSlot> slot = layout->slot_of(recipe);
    return slot && (flow == Flow::in ? layout->stock_takers : layout->stock_givers).has(*slot);
  });
}

bool Machine::is_named(KindId kind) const { return kinds && std::ranges::count(*kinds, kind) > 0; }

const Tile* Built::tile_at(Place place) const {
  const auto found = tiles.find(place);
  return found == tiles.end() ? nullptr : &found->second;
}

const Machine* Built::machine_at(Cell cell) const {
  const auto found = cells.find(cell);
  return found == cells.end() ? nullptr : machine_named(found->second);
}

const Machine* Built::machine_named(const std::string& name) const {
  const auto found = machines.find(name);
  return found == machines.end() ? nullptr : &found->second;
}

bool Built::is_supplied(KindId kind) const {
  return supply.contains(kind) && supply.at(kind) > Amount{};
}

bool Built::place(const PlaceMachine& command, const Config& config) {
  const MachineType& type = config.catalogue.types[command.type];
  Machine machine{.name = command.name.empty()
                              ? type.name + "#" + std::to_string(number(next_serial))
                              : command.name,
                  .type = &type,
                  .layout = &config.layouts[command.type],
                  .footprint = {type.size, command.at, command.facing},
                  .priority = type.priority};
  const std::vector<Cell> covered = machine.footprint.cells();
  const auto is_taken = [&](Cell cell) { return cells.contains(cell) || tiles.contains({cell}); };
  if (machines.contains(machine.name) || std::ranges::any_of(covered, is_taken)) return false;
  machine.serial = take_serial(next_serial);
  for (const RecipeLayout& recipe : machine.layout->recipes)
    machine.recipes.push_back(recipe.recipe);
  change(machine, command.settings, config);
  for (const Cell cell : covered) cells[cell] = machine.name;
  machines[machine.name] = machine;
  return true;
}

bool Built::lay(const Lay& command) {
  std::vector<std::pair<Place, Tile>> laid = tiles_of(command);
  if (laid.empty()) return false;
  const auto [start, first] = laid.front();
  const Tile* const trunk = tile_at(start);
  const bool branches =
      command.carrier == Carrier::rail && trunk != nullptr && trunk->carrier == Carrier::rail;
  if (branches) laid.erase(laid.begin());
  for (const auto& [place, tile] : laid)
    if (tiles.contains(place) || (place.level == Level::ground && cells.contains(place.cell)))
      return false;
  if (branches) {
    tiles[start].exits.add(first.facing);
    tiles[start].ramps = tiles[start].ramps | first.ramps;
  }
  const Serial path = next_serial;
  for (auto& [place, tile] : laid) {
    tile.path = path;
    tile.serial = take_serial(next_serial);
    tiles[place] = tile;
  }
  return true;
}

bool Built::set(const SetMachine& command, const Config& config) {
  const auto found = machines.find(command.name);
  if (found == machines.end()) return false;
  change(found->second, command.settings, config);
  if (command.settings.recipes || command.settings.kinds) found->second.was_altered = true;
  return true;
}

void Built::remove_machine(const std::string& name) {
  for (const Cell cell : machines.at(name).footprint.cells()) cells.erase(cell);
  machines.erase(name);
}

Amount amount_in(const std::vector<Lot>& lots, KindId kind) {
  const auto lot = std::ranges::find(lots, kind, &Lot::kind);
  return lot == lots.end() ? Amount{} : lot->amount;
}

}  // namespace floorproof::laws
