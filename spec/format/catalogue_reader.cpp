#include <fmt/format.h>

#include <algorithm>

#include "spec/data/limits.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/names.hpp"
#include "spec/rules/layout.hpp"
#include "spec/rules/validation.hpp"

namespace floorproof {
namespace {

constexpr std::string_view built_in_text = R"({
  "recipes": {
    "r-supply": {"process": "supply", "makes": {"*": 1}},
    "r-store": {"process": "store", "takes": {"*": 1}},
    "r-pass": {"process": "pass", "takes": {"*": 1}, "makes": {"*": 1}}
  },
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
    "splitter": {"splits": true}
  }
})";

Speed read_speed(const Node& node) {
  return Speed{node.millionths(1, limits::speed_factor * million)};
}

class CatalogueReader {
 public:
  explicit CatalogueReader(Catalogue base) : catalogue_{std::move(base)}, names_{catalogue_} {}

  Catalogue read(const Node& root) {
    check_format(root);
    root.with_keys({"$schema", "format", "about", "kinds", "processes", "recipes", "types"});
    for (const auto& [name, node] : root.entries_under("kinds")) {
      if (name == "*") node.fail(R"("*" is the wildcard, and cannot name a kind)");
      store(catalogue_.kinds, names_.kinds, Kind{name, node.keyword<Form>()}, node);
    }
    for (const auto& [name, node] : root.entries_under("processes"))
      store(catalogue_.processes, names_.processes, Process{name, read_speed(node)}, node);
    for (const Recipe& recipe : catalogue_.recipes)
      processes_in_use_.insert(catalogue_.processes[recipe.process].name);
    for (const auto& [name, node] : root.entries_under("recipes"))
      if (const auto process = node.optional("process")) processes_in_use_.insert(process->name());
    for (const auto& [name, node] : root.entries_under("recipes"))
      store(catalogue_.recipes, names_.recipes, read_recipe(name, node), node);
    for (const auto& [name, node] : root.entries_under("types"))
      store(catalogue_.types, names_.types, read_type(name, node), node);
    refuse_misspelt_processes(root);
    if (const auto fault = validate(catalogue_)) blame(root, *fault);
    return std::move(catalogue_);
  }

 private:
  /// A recipe that no type runs, or a base speed that nothing uses, may be meant. It is not if its
  /// process is a slip away from one that is in use.
  void refuse_misspelt_processes(const Node& root) const {
    std::vector<std::string_view> run;
    for (const MachineType& type : catalogue_.types)
      for (const ProcessSpeed& listed : type.processes)
        run.emplace_back(catalogue_.processes[listed.process].name);
    std::ranges::sort(run);
    run.erase(std::unique(run.begin(), run.end()), run.end());
    std::unordered_set<ProcessId> declared;
    for (const auto& [name, node] : root.entries_under("processes"))
      declared.insert(names_.processes.find(name).value());
    std::vector<std::string_view> undeclared = run;
    std::erase_if(undeclared, [&](std::string_view name) {
      return declared.contains(names_.processes.find(name).value());
    });

    const auto refuse = [&](ProcessId id, const Node& node,
                            const std::vector<std::string_view>& meant, std::string_view remedy) {
      const std::string& name = catalogue_.processes[id].name;
      if (std::ranges::binary_search(run, name)) return;
      if (const auto near = near_miss(name, meant, 2))
        node.fail(fmt::format("no type runs the process {}; did you mean {}? If not, {}",
                              quote(name), quote(*near), remedy));
    };
    for (const auto& [name, node] : root.entries_under("recipes"))
      if (const ProcessId id = catalogue_.recipes[names_.recipes.find(name).value()].process;
          !declared.contains(id))
        refuse(id, node.required("process"), run, R"(list it under "processes")");
    const RecipesByProcess recipes = recipes_by_process(catalogue_);
    for (const auto& [name, node] : root.entries_under("processes"))
      if (const ProcessId id = names_.processes.find(name).value(); recipes[id].empty())
        refuse(id, node, undeclared, R"(list that under "processes" too)");
  }

  /// Points as deep along the fault's path as this file goes.
  [[noreturn]] static void blame(Node node, const CatalogueFault& fault) {
    for (const std::string& key : fault.path) {
      if (const Json* exact = node.json().find(key))
        node = {node.document(), *exact};
      else if (const auto member = node.optional(key))
        node = *member;
      else
        break;
    }
    node.fail(fault.cause);
  }

  template <Id I, class Entry>
  static I store(Column<I, Entry>& entries, NameTable<I>& names, Entry entry, const Node& where) {
    const std::optional<I> known = names.find(entry.name);
    if (!known && entries.size() == limits::catalogue_entries)
      where.fail(fmt::format("more entries than the cap of {}", limits::catalogue_entries));
    const I id = known ? *known : names.add(entry.name);
    entries.set(id, std::move(entry));
    return id;
  }

  /// Two keys that differ in case can come to one name.
  template <Id I>
  static I get_once(const NameTable<I>& names, const std::string& name, const Node& where,
                    std::unordered_set<I>& seen) {
    const I id = names.get(name, where);
    if (!seen.insert(id).second) where.fail("the key " + quote(names.name(id)) + " is repeated");
    return id;
  }

  std::vector<Lot> read_lots(const Node& recipe, std::string_view key) const {
    std::vector<Lot> lots;
    std::unordered_set<KindId> seen;
    for (const auto& [name, node] : recipe.entries_under(key))
      lots.push_back({name == "*" ? wildcard : get_once(names_.kinds, name, node, seen),
                      node.amount(Amount{1}, units(limits::recipe_quantity))});
    return lots;
  }

  /// A process that is not declared is made. One that is declared in another case, and that has no
  /// recipe under that spelling, is the one that is meant.
  ProcessId read_process(const Node& node) {
    if (const auto exact = names_.processes.find(node.name())) return *exact;
    if (const auto alike = names_.processes.find_in_any_case(node.name());
        alike && !processes_in_use_.contains(names_.processes.name(*alike)))
      return *alike;
    return store(catalogue_.processes, names_.processes, Process{node.name()}, node);
  }

  Recipe read_recipe(const std::string& name, const Node& node) {
    node.with_keys({"process", "takes", "makes", "seconds"});
    Recipe recipe{.name = name,
                  .process = read_process(node.required("process")),
                  .takes = read_lots(node, "takes"),
                  .makes = read_lots(node, "makes")};
    // Exporters write a missing time as zero.
    if (const auto time = node.optional("seconds"))
      if (const Microseconds given = time->time({}, seconds(limits::recipe_seconds));
          given != Microseconds{})
        recipe.time = given;
    return recipe;
  }

  Port read_port(const Node& node) const {
    node.with_keys({"type", "flow", "side", "cell", "kinds"});
    Port port{.type = node.required("type").keyword<PortType>()};
    if (const auto cell = node.optional("cell")) port.cell = cell->cell();
    if (port.type == PortType::bot) {
      for (const std::string_view key : {"flow", "side", "kinds"})
        if (const auto extra = node.optional(key)) extra->fail("a bot port has only a cell");
      return port;
    }
    port.flow = node.required("flow").keyword<Flow>();
    port.side = node.required("side").keyword<Side>();
    if (const auto kinds = node.optional("kinds")) port.kinds = names_.kinds.get_all(*kinds);
    return port;
  }

  static Size read_size(const Node& node) {
    const std::vector<Node> sides = node.items();
    if (sides.size() != 2) node.fail("expected a size as [x, y]");
    return {static_cast<std::int32_t>(sides[0].whole(1, limits::machine_side_cells)),
            static_cast<std::int32_t>(sides[1].whole(1, limits::machine_side_cells))};
  }

  MachineType read_type(const std::string& name, const Node& node) const {
    node.with_keys({"size", "processes", "ports", "runs", "capacity", "sweeps", "refuses_supply",
                    "splits", "priority"});
    MachineType type{.name = name};
    if (const auto size = node.optional("size")) type.size = read_size(*size);
    std::unordered_set<ProcessId> seen;
    for (const auto& [process, speed] : node.entries_under("processes"))
      type.processes.push_back(
          {get_once(names_.processes, process, speed, seen), read_speed(speed)});
    for (const Node& port : node.items_under("ports")) type.ports.push_back(read_port(port));
    if (const auto runs = node.optional("runs")) type.runs = runs->boolean();
    if (const auto room = node.optional("capacity"))
      type.capacity = units(room->whole(0, limits::stock_units));
    if (const auto sweeps = node.optional("sweeps")) type.sweeps = sweeps->boolean();
    if (const auto refuses = node.optional("refuses_supply"))
      type.refuses_supply = refuses->boolean();
    if (const auto splits = node.optional("splits")) type.splits = splits->boolean();
    if (const auto priority = node.optional("priority"))
      type.priority = id_at<Priority>(priority->whole(-limits::priority, limits::priority));
    return type;
  }

  Catalogue catalogue_;
  CatalogueNames names_;
  std::unordered_set<std::string> processes_in_use_;
};

}  // namespace

void check_format(const Node& file) {
  const auto format = file.optional("format");
  if (format && format->whole(1, million) > current_format)
    format->fail(fmt::format("format {} is newer than this release, which reads format {}",
                             format->json().whole(), current_format));
}

const Catalogue& built_in_catalogue() {
  static const Catalogue catalogue =
      CatalogueReader{{}}.read(Node{Document{"built-in catalogue", std::string{built_in_text}}});
  return catalogue;
}

Catalogue read_catalogue(const Node& node) {
  CatalogueReader reader{built_in_catalogue()};
  if (!node.json().is(Json::Type::string)) return reader.read(node);
  const std::string path = path_beside(node.document().file_name(), node.name());
  std::string bytes;
  try {
    bytes = read_file(path);
  } catch (const BadInput& error) {
    node.fail(error.what());
  }
  return reader.read(Node{Document{path, std::move(bytes)}});
}

}  // namespace floorproof
