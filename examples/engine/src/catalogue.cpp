#include "catalogue.h"

#include <algorithm>
#include <map>

#include "lists.h"

namespace engine {
namespace {

constexpr const char* built_in_catalogue = R"({
  "recipes": {
    "r-supply": {"process": "supply", "makes": {"*": 1}},
    "r-store": {"process": "store", "takes": {"*": 1}},
    "r-pass": {"process": "pass", "takes": {"*": 1}, "makes": {"*": 1}}},
  "types": {
    "dock": {"processes": {"supply": 1}, "runs": false,
      "ports": [{"type": "belt", "flow": "out", "side": "east"}, {"type": "bot"}]},
    "well": {"processes": {"supply": 1}, "runs": false,
      "ports": [{"type": "pipe", "flow": "out", "side": "east"}]},
    "storage": {"processes": {"supply": 1, "store": 1, "pass": 1}, "runs": false,
      "capacity": 30, "priority": 5,
      "ports": [{"type": "belt", "flow": "in", "side": "west"},
                {"type": "belt", "flow": "out", "side": "east"}, {"type": "bot"}]},
    "sink": {"processes": {"store": 1}, "priority": 18,
      "ports": [{"type": "belt", "flow": "in", "side": "west"}, {"type": "bot"}]},
    "drain": {"processes": {"store": 1}, "priority": 18,
      "ports": [{"type": "pipe", "flow": "in", "side": "west"}]},
    "airlock": {"processes": {"store": 1}, "sweeps": true, "refuses_supply": true,
      "ports": [{"type": "belt", "flow": "in", "side": "west"}, {"type": "bot"}]},
    "splitter": {"splits": true}}})";

Json with_built_ins(Json given) {
  const Json built_in = Json::parse(built_in_catalogue);
  for (const auto& group : built_in.items()) {
    for (const auto& entry : group.value().items()) {
      Json& entries = given[group.key()];
      if (!entries.contains(entry.key())) entries[entry.key()] = entry.value();
    }
  }
  return given;
}

// A map's entries, in the order that its owner states: JSON gives keys none.
std::vector<std::pair<std::string, Json>> entries_of(const Json& owner, const char* map) {
  std::vector<std::string> names;
  for (const Json& name : field(field(owner, "in_order"), map)) names.push_back(name);
  for (const auto& entry : field(owner, map).items()) {
    if (!has(names, entry.key())) names.push_back(entry.key());
  }
  std::vector<std::pair<std::string, Json>> entries;
  entries.reserve(names.size());
  for (const std::string& name : names) entries.emplace_back(name, owner.at(map).at(name));
  return entries;
}

Port read_port(const Catalogue& catalogue, const Json& given) {
  Port port;
  if (!field(given, "cell").is_null()) port.cell = read_cell(given.at("cell"));
  const auto type = given.at("type").get<std::string>();
  if (type == "bot") {
    port.type = PortType::Bot;
    return port;
  }
  port.type = type == "pipe" ? PortType::Pipe : PortType::Belt;
  port.flow = given.at("flow").get<std::string>() == "in" ? Flow::In : Flow::Out;
  port.side = read_side(field(given, "side"));
  for (const Json& kind : field(given, "kinds")) {
    port.kinds.push_back(catalogue.kind_named(kind.get<std::string>()));
  }
  return port;
}

// Adds the rows for one side of the type's next recipe, and returns that side's amounts.
std::map<KindId, float> add_rows(const Catalogue& catalogue, MachineType& type, const Json& recipe,
                                 Flow flow) {
  std::map<KindId, float> amounts;
  for (const auto& [name, quantity] : entries_of(recipe, flow == Flow::In ? "takes" : "makes")) {
    const KindId kind = name == "*" ? wildcard : catalogue.kind_named(name);
    const auto amount = quantity.get<float>();
    if (amount <= 0) continue;
    amounts[kind] = amount;
    if (kind != wildcard) type.rows.push_back({type.recipes.size(), flow, kind, amount});
  }
  return amounts;
}

void add_recipe(const Catalogue& catalogue, MachineType& type, const std::string& name,
                const Json& given, double speed) {
  Recipe recipe;
  recipe.name = name;
  const double seconds = field_or(given, "seconds", 0.0);
  recipe.seconds = static_cast<float>(std::min((seconds > 0 ? seconds : 1.0) / speed, 1e6));
  recipe.row_start = type.rows.size();
  const auto takes = add_rows(catalogue, type, given, Flow::In);
  const auto makes = add_rows(catalogue, type, given, Flow::Out);
  recipe.row_end = type.rows.size();
  recipe.takes_any = takes.contains(wildcard);
  recipe.makes_any = makes.contains(wildcard);
  recipe.can_run = !takes.empty() && takes != makes;  // 4.3, "Recipes that never run".
  recipe.consumes = makes.empty();
  type.can_take = type.can_take || recipe.takes_any;
  type.can_give = type.can_give || recipe.makes_any;
  type.recipes.push_back(recipe);
}

bool share_a_recipe(const MachineType& type, KindId a, KindId b, Flow flow) {
  return any(type.rows, [&](const RowLayout& first) {
    return first.kind == a && first.flow == flow && any(type.rows, [&](const RowLayout& second) {
             return second.kind == b && second.flow == flow && second.recipe == first.recipe;
           });
  });
}

// Gives a port to each kind that the catalogue did not tie to one (4.2).
void assign_ports(const Catalogue& catalogue, MachineType& type) {
  for (const RowLayout& row : type.rows) {
    const auto has_it = [&](const Port& port) {
      return port.flow == row.flow && has(port.kinds, row.kind);
    };
    const auto is_rival = [&](KindId other) {
      return share_a_recipe(type, row.kind, other, row.flow);
    };
    const auto suits = [&](const Port& port) {
      return port.flow == row.flow && port.type == catalogue.port_type_for(row.kind) &&
             !any(port.kinds, is_rival);
    };
    if (any(type.ports, has_it)) continue;
    if (Port* port = first_of(type.ports, suits)) port->kinds.push_back(row.kind);
  }
}

MachineType read_type(const Catalogue& catalogue, const Json& whole, const Json& given,
                      const Rules& rules) {
  MachineType type;
  if (const Json& size = field(given, "size"); !size.is_null()) {
    type.width = std::clamp(size.at(0).get<int>(), 1, 64);
    type.height = std::clamp(size.at(1).get<int>(), 1, 64);
  }
  type.capacity = field_or(given, "capacity", rules.space);
  type.priority = field_or(given, "priority", 10);
  type.runs = field_or(given, "runs", true);
  type.sweeps = field_or(given, "sweeps", false);
  type.refuses_supply = field_or(given, "refuses_supply", false);
  type.splits = field_or(given, "splits", false);
  for (const Json& port : field(given, "ports")) type.ports.push_back(read_port(catalogue, port));
  for (const auto& [name, recipe] : entries_of(whole, "recipes")) {
    const auto process = recipe.at("process").get<std::string>();
    const Json& speed = field(field(given, "processes"), process.c_str());
    if (speed.is_null()) continue;
    const double base_speed = field_or(field(whole, "processes"), process.c_str(), 1.0);
    add_recipe(catalogue, type, name, recipe, base_speed * speed.get<double>());
  }
  if (type.has_stock() && !type.rows.empty()) {
    throw std::invalid_argument("a type mixes wildcard recipes with others");
  }
  assign_ports(catalogue, type);
  return type;
}

}  // namespace

bool MachineType::has_port(PortType type) const {
  return any(ports, [&](const Port& port) { return port.type == type; });
}

KindId Catalogue::kind_named(const std::string& name) const {
  const Kind* found = first_of(kinds, [&](const Kind& kind) { return kind.name == name; });
  if (!found) throw std::invalid_argument("unknown kind: " + name);
  return static_cast<KindId>(found - kinds.data());
}

const MachineType& Catalogue::type_named(const std::string& name) const {
  const auto* found = first_of(types, [&](const MachineType& type) { return type.name == name; });
  if (!found) throw std::invalid_argument("unknown type: " + name);
  return *found;
}

Rules read_rules(const Json& rules) {
  return {
      .frame_seconds = 1.0F / std::max(field_or(rules, "ticks_per_second", 30.0F), 1.0F),
      .spacing_cm = 2 * std::clamp(field_or(rules, "stack_radius_cm", 30.0F), 1.0F, 50.0F),
      .belt_cm_per_second = field_or(rules, "belt_cm_per_second", 120.0F),
      .rail_cm_per_second = field_or(rules, "rail_cm_per_second", 300.0F),
      .bot_cm_per_second = field_or(rules, "bot_cm_per_second", 400.0F),
      .pick_up_seconds = field_or(rules, "pick_up_seconds", 0.5F),
      .pipe_units_per_second = field_or(rules, "pipe_units_per_second", 20.0F),
      .fluid_tolerance = field_or(rules, "fluid_tolerance", 0.001F),
      .headroom = field_or(rules, "headroom", 2),
      .space = field_or(rules, "space", 12),
      .stock_queue = field_or(rules, "stock_queue", 64),
      .stock_rows = static_cast<std::size_t>(std::clamp(field_or(rules, "stock_rows", 24), 1, 32)),
  };
}

Catalogue read_catalogue(const Json& given, const Rules& rules) {
  const Json whole = with_built_ins(given);
  Catalogue catalogue;
  for (const auto& [name, form] : entries_of(whole, "kinds")) {
    catalogue.kinds.push_back({name, form.get<std::string>() == "fluid"});
  }
  for (const auto& type : field(whole, "types").items()) {
    catalogue.types.push_back(read_type(catalogue, whole, type.value(), rules));
    catalogue.types.back().name = type.key();
  }
  return catalogue;
}

}  // namespace engine
