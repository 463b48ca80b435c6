// Placing machines and bots, and putting any built thing on the grid.
#include <fmt/format.h>

#include "reference/edits/edits.hpp"
#include "reference/machines/configure.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::reference::edit {
namespace {

Reply check_name(EditView view, const std::string& name) {
  if (!view.read<Names>().contains(name)) return std::nullopt;
  return Refusal{RefusalCode::name_taken, "something is already named " + quote(name)};
}

/// pile/unplace: building on a pile takes its cell away.
void occupy(EditView view, Place place, Occupant occupant) {
  view.write<Grid>().cells.emplace(place, occupant);
  view.write<Requests>().changed = true;
  if (place.level == Level::under) return;
  Piles& piles = view.write<Piles>();
  if (const auto buried = piles.on_cell.extract(place.cell)) {
    piles.all.at(buried.mapped()).placed = false;
    view.context().note("pile/unplace"_rule);
  }
}

}  // namespace

Serial next_serial(EditView view) {
  Serial& last = view.write<Grid>().last_serial;
  return last = id_at<Serial>(number(last) + 1);
}

Reply check_free(EditView view, Place place) {
  const Grid& grid = view.read<Grid>();
  std::string occupant;
  if (const auto machine = grid.find<MachineId>(place))
    occupant = quote(view.read<Bodies>()[*machine].name);
  else if (const auto tile = grid.find<TileId>(place))
    occupant = fmt::format("a {} tile", word(view.read<Tiles>()[*tile].carrier));
  else
    return std::nullopt;
  return Refusal{RefusalCode::occupied, fmt::format("{} is taken by {}", text(place), occupant)};
}

Reply check_floor_size(EditView view, std::size_t more_cells) {
  if (view.read<Grid>().cells.size() + more_cells <= limits::built_cells) return std::nullopt;
  return Refusal{RefusalCode::too_large,
                 fmt::format("the floor would have more than {} built cells", limits::built_cells)};
}

MachineId build_machine(EditView view, const Body& body, const Settings& settings) {
  const MachineId id = view.write<Bodies>().add(body);
  view.write<Names>().emplace(body.name, id);
  view.write<AllSettings>().set(id, settings);
  view.write<Buffers>().set(id, operation::empty_buffer(view.setup(), body.type));
  view.write<Runs>().set(id, std::nullopt);
  view.write<MachineLinks>().of.set(id, {});
  view.write<BeltCargo>().splitters.set(id, {});
  view.write<Counters>().consumed.set(id, {});
  for (const Cell cell : body.footprint.cells()) occupy(view, {cell}, id);
  return id;
}

/// A new tile is a section by itself until a rebuild joins it to its run.
TileId build_tile(EditView view, const Tile& tile) {
  const TileId id = view.write<Tiles>().add(tile);
  view.write<TileLinks>().set(id, {});
  Sections& sections = view.write<Sections>();
  sections.tile_positions.set(id, {sections.all.add({{id}})});
  view.write<BeltCargo>().on_section.resize(sections.all.size());
  view.write<RailCargo>().on_section.resize(sections.all.size());
  view.write<RailCargo>().turns.set(id, {});
  occupy(view, tile.place, id);
  return id;
}

BotId build_bot(EditView view, const std::string& name, Cell cell) {
  Bots& bots = view.write<Bots>();
  const BotId id{bots.made++};
  bots.all.emplace(id, Bot{name, cell});
  view.write<Names>().emplace(name, id);
  return id;
}

/// edit/place and edit/defaults
Reply apply(EditView view, const PlaceMachine& place) {
  const Setup& setup = view.setup();
  const MachineType& type = setup.catalogue.types[place.type];
  const Footprint footprint{type.size, place.at, place.facing};
  const std::vector<Cell> cells = footprint.cells();
  for (const Cell cell : cells)
    if (Reply refusal = check_free(view, {cell})) return refusal;
  if (Reply refusal = check_floor_size(view, cells.size())) return refusal;
  if (Reply refusal = check_name(view, place.name)) return refusal;
  if (Reply refusal = check_change(setup, place.type, place.settings)) return refusal;

  Body body{place.name, place.type, footprint, next_serial(view)};
  if (body.name.empty()) body.name = fmt::format("{}#{}", type.name, number(body.serial));
  while (view.read<Names>().contains(body.name)) body.name += '\'';
  const MachineId id = build_machine(view, body, starting_settings(setup, place.type));
  apply_change(setup, place.type, place.settings, view.write<AllSettings>()[id],
               view.write<Buffers>()[id]);
  view.fire({"edit/place"_rule, id});
  return std::nullopt;
}

Reply apply(EditView view, const AddBot& bot) {
  if (Reply refusal = check_name(view, bot.name)) return refusal;
  view.fire({"edit/bot"_rule, build_bot(view, bot.name, bot.at)});
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
