#include <fmt/format.h>

#include <algorithm>

#include "spec/data/limits.hpp"
#include "spec/format/catalogue_file.hpp"
#include "spec/format/names.hpp"
#include "spec/rules/layout.hpp"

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
                "in_order": {"processes": ["supply", "store", "pass"]},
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
  },
  "in_order": {"recipes": ["r-supply", "r-store", "r-pass"],
               "types": ["dock", "well", "storage", "sink", "drain", "airlock", "splitter"]}
})";

Speed read_speed(const Node& node) {
  return Speed{node.millionths(1, limits::speed_factor * million)};
}

class CatalogueReader {
 public:
  CatalogueReader(Catalogue base, Mistakes& mistakes)
      : catalogue_{std::move(base)}, names_{catalogue_}, mistakes_{mistakes} {}

  Catalogue read(const Node& root, Format unstated) {
    format_ = format_of(root, unstated);
    with_maps(root, {"$schema", "format", "about"}, {"kinds", "processes", "recipes", "types"});
    const bool has_kinds =
        read_section(root, "kinds", catalogue_.kinds, names_.kinds, &CatalogueReader::read_kind);
    read_section(root, "processes", catalogue_.processes, names_.processes,
                 &CatalogueReader::read_base_speed);
    for (const Recipe& recipe : catalogue_.recipes)
      processes_in_use_.insert(catalogue_.processes[recipe.process].name);
    for (const auto& [name, node] : root.entries_under("recipes"))
      if (const auto process =
              node.json().is(Json::Type::object) ? node.optional("process") : std::nullopt)
        processes_in_use_.insert(process->json().text());
    read_section(root, "recipes", catalogue_.recipes, names_.recipes,
                 &CatalogueReader::read_recipe);
    read_section(root, "types", catalogue_.types, names_.types, &CatalogueReader::read_type);
    refuse_misspelt_processes(root);
    // Without its form, a kind would get its recipes and ports blamed.
    if (has_kinds)
      for (const CatalogueFault& fault : validate(catalogue_))
        mistakes_.collect([&] { blame(root, fault); });
    return std::move(catalogue_);
  }

 private:
  /// Returns whether every entry could be read.
  template <Id I, class Entry>
  bool read_section(const Node& root, std::string_view key, Column<I, Entry>& entries,
                    NameTable<I>& names, void (CatalogueReader::*read_entry)(Entry&, const Node&)) {
    bool is_whole = true;
    for (const auto& [name, node] : ordered_entries(root, key, format_)) {
      Entry entry{.name = name};
      if (!mistakes_.collect([&, &given = node] { (this->*read_entry)(entry, given); })) {
        is_whole = false;
        entry = stand_in_for(entry, node);
      }
      store(entries, names, std::move(entry), node);
    }
    return is_whole;
  }

  /// For an entry with a mistake: one of that name that agrees with all the others.
  template <class Entry>
  Entry stand_in_for(const Entry& entry, const Node& node) {
    Entry blank{.name = entry.name};
    if constexpr (std::same_as<Entry, Recipe>)
      blank.process = store(catalogue_.processes, names_.processes, Process{}, node);
    if constexpr (std::same_as<Entry, MachineType>) blank.processes = entry.processes;
    return blank;
  }

  /// A recipe that no type runs, or a base speed that nothing uses, may be meant. It is not if its
  /// process is a slip away from one that is in use.
  void refuse_misspelt_processes(const Node& root) {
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
        mistakes_.collect([&] {
          node.fail(fmt::format("no type runs the process {}; did you mean {}? If not, {}",
                                quote(name), quote(*near), remedy));
        });
    };
    for (const auto& [name, node] : root.entries_under("recipes"))
      if (const ProcessId id = catalogue_.recipes[names_.recipes.find(name).value()].process;
          !declared.contains(id) && !catalogue_.processes[id].name.empty())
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

  // NOLINTBEGIN(readability-convert-member-functions-to-static): every section is read alike.
  void read_kind(Kind& kind, const Node& node) {
    if (kind.name == "*") node.fail(R"("*" is the wildcard, and cannot name a kind)");
    kind.form = node.keyword<Form>();
  }

  void read_base_speed(Process& process, const Node& node) {
    process.base_speed = read_speed(node);
  }
  // NOLINTEND(readability-convert-member-functions-to-static)

  std::vector<Lot> read_lots(const Node& recipe, std::string_view key) const {
    std::vector<Lot> lots;
    std::unordered_set<KindId> seen;
    read_each(ordered_entries(recipe, key, format_), [&](const auto& entry) {
      const auto& [name, node] = entry;
      lots.push_back({name == "*" ? wildcard : get_once(names_.kinds, name, node, seen),
                      node.amount(Amount{1}, units(limits::recipe_quantity))});
    });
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

  /// Exporters write a missing time as zero.
  static Microseconds read_time(const Node& recipe) {
    const auto time = recipe.optional("seconds");
    const Microseconds given =
        time ? time->time({}, seconds(limits::recipe_seconds)) : Microseconds{};
    return given == Microseconds{} ? Recipe{}.time : given;
  }

  void read_recipe(Recipe& recipe, const Node& node) {
    read_all(
        [&] {
          with_maps(node, {"process", "seconds"}, {"takes", "makes"});
        },
        [&] { recipe.process = read_process(node.required("process")); },
        [&] { recipe.takes = read_lots(node, "takes"); },
        [&] { recipe.makes = read_lots(node, "makes"); }, [&] { recipe.time = read_time(node); });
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

  void read_type(MachineType& type, const Node& node) {
    std::unordered_set<ProcessId> seen;
    const auto add_process = [&](const auto& entry) {
      const auto& [process, speed] = entry;
      type.processes.push_back(
          {get_once(names_.processes, process, speed, seen), read_speed(speed)});
    };
    const auto add_port = [&](const Node& port) { type.ports.push_back(read_port(port)); };
    read_all([&] { read_plain_fields(type, node); },
             [&] { read_each(ordered_entries(node, "processes", format_), add_process); },
             [&] { read_each(node.items_under("ports"), add_port); });
  }

  static void read_plain_fields(MachineType& type, const Node& node) {
    with_maps(
        node,
        {"size", "ports", "runs", "capacity", "sweeps", "refuses_supply", "splits", "priority"},
        {"processes"});
    if (const auto size = node.optional("size")) type.size = read_size(*size);
    if (const auto runs = node.optional("runs")) type.runs = runs->boolean();
    if (const auto room = node.optional("capacity"))
      type.capacity = units(room->whole(0, limits::stock_units));
    if (const auto sweeps = node.optional("sweeps")) type.sweeps = sweeps->boolean();
    if (const auto refuses = node.optional("refuses_supply"))
      type.refuses_supply = refuses->boolean();
    if (const auto splits = node.optional("splits")) type.splits = splits->boolean();
    if (const auto priority = node.optional("priority"))
      type.priority = id_at<Priority>(priority->whole(-limits::priority, limits::priority));
  }

  Catalogue catalogue_;
  CatalogueNames names_;
  Mistakes& mistakes_;
  Format format_ = current_format;
  std::unordered_set<std::string> processes_in_use_;
};

}  // namespace

const Catalogue& built_in_catalogue() {
  static const Catalogue catalogue = [] {
    const Document document{"built-in catalogue", std::string{built_in_text}};
    Mistakes mistakes;
    Catalogue read = CatalogueReader{{}, mistakes}.read(Node{document}, current_format);
    mistakes.raise();
    return read;
  }();
  return catalogue;
}

Catalogue read_catalogue(const Node& node, Format format) {
  Mistakes mistakes;
  Catalogue catalogue = read_catalogue(node, format, mistakes);
  mistakes.raise();
  return catalogue;
}

Catalogue read_catalogue(const Node& node, Format format, Mistakes& mistakes) {
  CatalogueReader reader{built_in_catalogue(), mistakes};
  if (!node.json().is(Json::Type::string)) return reader.read(node, format);
  const std::string path = path_beside(node.document().file_name(), node.name());
  std::string bytes;
  try {
    bytes = read_file(path);
  } catch (const BadInput& error) {
    node.fail(error.what());
  }
  return reader.read(Node{Document{path, std::move(bytes)}}, format);
}

}  // namespace floorproof
