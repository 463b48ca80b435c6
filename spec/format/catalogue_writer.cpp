#include "spec/format/catalogue_file.hpp"

namespace floorproof {
namespace {

Json recipe_json(const Recipe& recipe, const Catalogue& catalogue, Detail detail) {
  Json json = Json::object({{"process", catalogue.processes[recipe.process].name},
                            {"takes", to_json(recipe.takes, catalogue)},
                            {"makes", to_json(recipe.makes, catalogue)}});
  if (recipe.time != Recipe{}.time) json.add("seconds", to_json(recipe.time));
  state_order(json, {"takes", "makes"}, detail);
  return json;
}

Json port_json(const Port& port, const Catalogue& catalogue) {
  Json json = Json::object({{"type", word(port.type)}});
  if (port.type != PortType::bot) {
    json.add("flow", word(port.flow));
    json.add("side", word(port.side));
  }
  if (port.cell != Cell{}) json.add("cell", to_json(port.cell));
  if (!port.kinds.empty()) json.add("kinds", to_json(port.kinds, catalogue));
  return json;
}

Json type_json(const MachineType& type, const Catalogue& catalogue) {
  Json json = Json::object();
  if (type.size != Size{}) json.add("size", Json::array({type.size.x, type.size.y}));
  Json& processes = json.add("processes", Json::object());
  for (const ProcessSpeed& listed : type.processes)
    processes.add(catalogue.processes[listed.process].name, Json::decimal(listed.speed.value));
  json.add("ports",
           array_of(type.ports, [&](const Port& port) { return port_json(port, catalogue); }));
  if (!type.runs) json.add("runs", false);
  if (type.capacity) json.add("capacity", to_json(*type.capacity));
  if (type.sweeps) json.add("sweeps", true);
  if (type.refuses_supply) json.add("refuses_supply", true);
  if (type.splits) json.add("splits", true);
  if (type.priority != default_priority)
    json.add("priority", static_cast<std::int64_t>(type.priority));
  state_order(json, {"processes"});
  return json;
}

template <Id I, class Entry, class Convert>
void add_section(Json& json, std::string_view key, const Column<I, Entry>& entries,
                 const Column<I, Entry>& built_in, Convert convert) {
  Json section = Json::object();
  for (const I id : entries.ids())
    if (number(id) >= built_in.size() || built_in[id] != entries[id])
      section.add(entries[id].name, convert(entries[id]));
  if (!section.items().empty()) json.add(key, std::move(section));
}

}  // namespace

Json to_json(const std::vector<Lot>& lots, const Catalogue& catalogue) {
  Json json = Json::object();
  for (const Lot& lot : lots)
    json.add(lot.kind == wildcard ? "*" : catalogue.kinds[lot.kind].name, to_json(lot.amount));
  return json;
}

Json to_json(const std::vector<KindId>& kinds, const Catalogue& catalogue) {
  return array_of(kinds, [&](KindId kind) { return catalogue.kinds[kind].name; });
}

Json to_json(const Catalogue& catalogue, Detail detail) {
  static const Catalogue none;
  const Catalogue& built_in = detail == Detail::whole ? none : built_in_catalogue();
  Json json = Json::object();
  add_section(json, "kinds", catalogue.kinds, built_in.kinds,
              [](const Kind& kind) { return word(kind.form); });
  add_section(json, "processes", catalogue.processes, built_in.processes,
              [](const Process& process) { return Json::decimal(process.base_speed.value); });
  add_section(json, "recipes", catalogue.recipes, built_in.recipes,
              [&](const Recipe& recipe) { return recipe_json(recipe, catalogue, detail); });
  add_section(json, "types", catalogue.types, built_in.types,
              [&](const MachineType& type) { return type_json(type, catalogue); });
  state_order(json, {"kinds", "processes", "recipes", "types"}, detail);
  return json;
}

}  // namespace floorproof
