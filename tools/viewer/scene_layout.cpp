// The looks of what is built.
#include "spec/format/node.hpp"
#include "tools/viewer/scene_writer.hpp"

namespace floorproof::tools {
namespace {

Json sides_json(std::predicate<Side> auto has) {
  Json sides = Json::array();
  for (const Side side : all_sides)
    if (has(side)) sides.push(number(side));
  return sides;
}

Json ports_json(const MachineType& type, const Footprint& footprint) {
  return array_of(type.ports, [&](const Port& port) {
    const Edge edge = footprint.edge_of(port);
    return Json::object({{"at", to_json(edge.cell)},
                         {"side", number(edge.side)},
                         {"type", word(port.type)},
                         {"flow", word(port.flow)}});
  });
}

}  // namespace

Json SceneWriter::kind_or_null(std::optional<KindId> kind) const {
  return kind ? Json(number(*kind)) : Json{};
}

void SceneWriter::tile(const reference::World& world, reference::TileId id) {
  using namespace reference;
  const Tiles& tiles = world.read<Tiles>();
  const Tile& tile = tiles[id];
  const TileLink& link = world.read<TileLinks>()[id];
  const auto is_linked = [&](Side side) { return link.sides[side].other.index() != 0; };
  Side enters = tile.from == tile.facing ? opposite(tile.facing) : tile.from;
  for (const Side side : all_sides)
    if (is_linked(side) && link.sides[side].flow == Flow::in && !is_linked(enters)) enters = side;
  if (tile.carrier != Carrier::pipe && link.leader && tiles.has(*link.leader))
    enters = toward(tile.place.cell, tiles[*link.leader].place.cell);
  const auto is_arm = [&](Side side) {
    if (tile.carrier == Carrier::pipe && link.linked) return is_linked(side);
    return tile.exits(side) || side == enters || is_linked(side);
  };

  Json look = Json::object({{"is", "tile"},
                            {"carrier", word(tile.carrier)},
                            {"at", to_json(tile.place.cell)},
                            {"level", static_cast<int>(tile.place.level)},
                            {"enters", number(enters)},
                            {"facing", number(tile.facing)},
                            {"exits", sides_json([&](Side side) { return tile.exits(side); })},
                            {"arms", sides_json(is_arm)},
                            {"ramps", sides_json([&](Side side) { return tile.ramps.has(side); })},
                            {"linked", link.linked}});
  if (const auto& positions = world.read<Sections>().tile_positions;
      number(id) < positions.size() && positions[id].lane)
    look.add("lane", number(*positions[id].lane));
  if (link.network && tile.carrier == Carrier::rail)
    look.add("network", number(world.read<RailNetworks>().all[*link.network].oldest));
  if (link.network && tile.carrier == Carrier::pipe) {
    const PipeNetwork& network = world.read<PipeNetworks>().all[*link.network];
    look.add("network", number(network.oldest));
    look.add("mixed", network.mixed);
    if (network.fluid) look.add("fluid", number(network.fluid->id));
  }
  recording_.set(tiles_[tile.place].id, recording_.look(look));
}

void SceneWriter::body(const reference::World& world, reference::MachineId id) {
  using namespace reference;
  const Body& body = world.read<Bodies>()[id];
  const Settings& settings = world.read<AllSettings>()[id];
  const MachineType& type = setup_.catalogue.types[body.type];
  const Size size = body.footprint.turned_size();
  const auto recipe_name = [&](RecipeSlot slot) {
    return setup_.catalogue.recipes[setup_.layouts[body.type].recipes[slot].recipe].name;
  };
  Json lengths = Json::object();
  for (const RecipeSlot slot : setup_.layouts[body.type].recipes.ids())
    lengths.add(recipe_name(slot), setup_.layouts[body.type].recipes[slot].run_length.value);
  recording_.set(
      bodies_[body.name].id,
      recording_.look(Json::object(
          {{"is", "machine"},
           {"name", body.name},
           {"type", type.name},
           {"at", to_json(body.footprint.at)},
           {"size", Json::array({size.x, size.y})},
           {"splits", type.splits},
           {"ports", ports_json(type, body.footprint)},
           {"lengths", lengths},
           {"recipes", array_of(settings.order, recipe_name)},
           {"kinds", settings.kinds ? array_of(*settings.kinds, number<KindId>) : Json{}},
           {"priority", static_cast<int>(settings.priority)},
           {"bots", settings.bots && setup_.layouts[body.type].has_bot_port},
           {"sweep", settings.sweep},
           {"favours", settings.priority_side ? Json(number(*settings.priority_side)) : Json{}},
           {"state", number(machines_[body.name].id)}})));
}

void SceneWriter::layout(const reference::World& world) {
  tiles_.keep_only([&] {
    for (const reference::TileId id : world.read<reference::Tiles>()) tile(world, id);
  });
  const auto add_bodies = [&] {
    for (const reference::MachineId id : world.read<reference::Bodies>()) body(world, id);
  };
  machines_.keep_only([&] { bodies_.keep_only(add_bodies); });
}

std::optional<ThingId> SceneWriter::thing_of(const reference::World& world,
                                             const reference::Entity& entity) const {
  using namespace reference;
  using Found = std::optional<ThingId>;
  return std::visit(
      Overloaded{[](std::monostate) { return Found{}; },
                 [&](MachineId id) {
                   const Bodies& bodies = world.read<Bodies>();
                   return bodies.has(id) ? bodies_.find(bodies[id].name) : Found{};
                 },
                 [&](TileId id) {
                   const Tiles& tiles = world.read<Tiles>();
                   return tiles.has(id) ? tiles_.find(tiles[id].place) : Found{};
                 },
                 [&](BotId id) {
                   const auto& bots = world.read<Bots>().all;
                   return bots.contains(id) ? bots_.find(bots.at(id).name) : Found{};
                 },
                 [&](PileId id) { return piles_.find(static_cast<std::uint32_t>(id)); }},
      entity);
}

}  // namespace floorproof::tools
