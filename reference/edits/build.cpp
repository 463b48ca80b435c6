// Placing machines and bots, and putting any built thing on the grid.
#include <fmt/format.h>

#include "reference/edits/edits.hpp"
#include "reference/machines/configure.hpp"
#include "reference/piles/piles.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::reference::edit {
namespace {

Reply check_name(EditView view, const std::string& name) {
  if (!view.read<Names>().contains(name)) return std::nullopt;
  return Refusal{RefusalCode::name_taken, "something is already named " + quote(name)};
}

void occupy(EditView view, Place place, Occupant occupant) {
  view.write<Grid>().cells.emplace(place, occupant);
  topology_timing(view);
  if (place.level == Level::ground) pile_unplace(view, place.cell);
}

/// Rule edit/refuse (step, assumed, §6). A command that the floor cannot take changes nothing, and
/// has a stable code. A machine whose cells and name are both taken is `occupied`.
Reply edit_refuse(EditView view, const PlaceMachine& place, const std::vector<Cell>& cells) {
  // Each edit checks all that it needs, as this does, before it changes anything.
  for (const Cell cell : cells)
    if (Reply refusal = check_free(view, {cell})) return refusal;
  if (Reply refusal = check_floor_size(view, cells.size())) return refusal;
  if (Reply refusal = check_name(view, place.name)) return refusal;
  return check_change(view.setup(), place.type, place.settings);
}

/// Rule edit/defaults (definition, assumed, §5.1). Serials are counted from 1. A new machine is
/// served by bots if it has a bot port, and does not sweep. Settings that are given with it apply
/// at once.
void edit_defaults(EditView view, MachineId id, const PlaceMachine& place) {
  Settings& settings = view.write<AllSettings>()[id];
  settings.bots = true;
  settings.sweep = false;
  settings_apply(view.setup(), place.type, place.settings, settings, view.write<Buffers>()[id]);
}

}  // namespace

/// Rule floor/age (definition, stated, §5.1). The oldest is that with the lowest build serial.
/// Machines and tiles draw theirs from one counter, and a serial is never used again. A network is
/// as old as its oldest tile.
Serial floor_age(EditView view) {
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
  view.write<BeltCargo>().merge_turns.erase(id);
  for (auto& [joined, turn] : view.write<BeltCargo>().merge_turns)
    if (turn.last == id) turn.last.reset();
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

/// Rule edit/place (step, stated, §5.1). Placing a machine stamps it with the next build serial. It
/// starts with every recipe of its processes on, in the catalogue's order. A splitter is placed as
/// any machine is.
Reply edit_place(EditView view, const PlaceMachine& place) {
  const MachineType& type = view.setup().catalogue.types[place.type];
  const Footprint footprint{type.size, place.at, place.facing};
  if (Reply refusal = edit_refuse(view, place, footprint.cells())) return refusal;
  Body body{place.name, place.type, footprint, floor_age(view)};
  if (body.name.empty()) body.name = fmt::format("{}#{}", type.name, number(body.serial));
  while (view.read<Names>().contains(body.name)) body.name += '\'';
  const MachineId id = build_machine(view, body, starting_settings(view.setup(), place.type));
  edit_defaults(view, id, place);
  view.fire({"edit/place"_rule, id});
  return std::nullopt;
}

/// Rule edit/bot (step, assumed, §4.10). A bot may start on any cell. Bots have no build serial; an
/// earlier bot is older.
Reply edit_bot(EditView view, const AddBot& bot) {
  if (Reply refusal = check_name(view, bot.name)) return refusal;
  view.fire({"edit/bot"_rule, build_bot(view, bot.name, bot.at)});
  return std::nullopt;
}

}  // namespace floorproof::reference::edit
