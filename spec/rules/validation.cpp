
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "spec/data/limits.hpp"
#include "spec/data/words.hpp"
#include "spec/rules/layout.hpp"

namespace floorproof {
namespace {

using Cause = std::optional<std::string>;

/// Rule catalogue/wildcard (definition, stated, §4.3). `*` stands for any kind. A recipe that uses
/// it is the only recipe of its process, and a type lists only such processes or none. A type that
/// lists one holds a stock.
Cause catalogue_wildcard(const Catalogue& catalogue, const RecipesByProcess& all,
                         const Recipe& recipe) {
  // `check_recipes_of` refuses a mixed type, and `TypeLayout::has_stock` is true of the others.
  if (!uses_wildcard(recipe)) {
    for (const auto* side : {&recipe.takes, &recipe.makes})
      for (const Lot& lot : *side)
        if (const Kind& kind = catalogue.kinds[lot.kind];
            kind.form == Form::solid && lot.amount % one_unit != Amount{})
          return quote(kind.name) + " is a solid, so its quantity must be whole";
    return std::nullopt;
  }
  const std::vector<Lot> one_wildcard{{wildcard, one_unit}};
  for (const auto* side : {&recipe.takes, &recipe.makes})
    if (!side->empty() && *side != one_wildcard)
      return R"(a recipe that uses the wildcard takes and makes only {"*": 1})";
  for (const RecipeId id : all[recipe.process])
    if (const Recipe& other = catalogue.recipes[id]; &other != &recipe)
      return fmt::format(
          "it uses the wildcard, so it must be the only recipe of process {}, but "
          "{} is another",
          quote(catalogue.processes[recipe.process].name), quote(other.name));
  return std::nullopt;
}

/// Rule catalogue/caps (definition, stated, §4.1). A type has at most 16 recipes, a setting names
/// at most 16 kinds, and a stock has rows for at most `stock_rows` kinds, which is 24 in the
/// design. Two of the 65,536 kind ids are reserved.
Cause catalogue_caps(const std::vector<RecipeId>& recipes) {
  // `check_change` caps a setting, and `stock_row` a stock's rows.
  if (recipes.size() <= limits::recipes_per_type) return std::nullopt;
  return fmt::format("its processes have {} recipes; the cap is {}", recipes.size(),
                     limits::recipes_per_type);
}

/// Rule catalogue/rows (definition, assumed, §4.1). A type's recipes need at most 32 buffer rows in
/// all. A catalogue with a type that needs more is refused.
Cause catalogue_rows(const Catalogue& catalogue, const std::vector<RecipeId>& recipes) {
  std::size_t rows = 0;
  for (const RecipeId id : recipes)
    if (const Recipe& recipe = catalogue.recipes[id]; !uses_wildcard(recipe))
      rows += recipe.takes.size() + recipe.makes.size();
  if (rows <= limits::buffer_rows) return std::nullopt;
  return fmt::format("its recipes need {} buffer rows; the cap is {}", rows, limits::buffer_rows);
}

Cause check_recipes_of(const Catalogue& catalogue, const MachineType& type,
                       const std::vector<RecipeId>& recipes) {
  if (Cause cause = catalogue_caps(recipes)) return cause;
  std::vector<ProcessId> stock_processes;
  for (const RecipeId id : recipes)
    if (uses_wildcard(catalogue.recipes[id]))
      stock_processes.push_back(catalogue.recipes[id].process);
  for (const ProcessSpeed& listed : type.processes)
    if (!stock_processes.empty() && std::ranges::count(stock_processes, listed.process) == 0)
      return fmt::format(
          "it lists the wildcard process {} beside {}; a type lists only wildcard "
          "processes or none",
          quote(catalogue.processes[stock_processes.front()].name),
          quote(catalogue.processes[listed.process].name));
  if (Cause cause = catalogue_rows(catalogue, recipes)) return cause;
  if (type.capacity && stock_processes.empty()) return "it has a capacity but no stock";
  return std::nullopt;
}

bool inside(Size size, Cell cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
}

Cause check_port_kinds(const Catalogue& catalogue, const MachineType& type, const Port& port,
                       bool has_stock) {
  if (!port.kinds.empty() && has_stock)
    return "a machine with a stock gives no kind a port; limit the stock with its \"kinds\" "
           "setting";
  for (const KindId id : port.kinds) {
    const Kind& kind = catalogue.kinds[id];
    if (port_type_for(kind.form) != port.type)
      return fmt::format("a {} port cannot carry {}, which is a {}", word(port.type),
                         quote(kind.name), word(kind.form));
    for (const Port* other = type.ports.data(); other != &port; ++other)
      if (other->flow == port.flow && std::ranges::count(other->kinds, id) > 0)
        return fmt::format("{} already has an {} port", quote(kind.name), word(port.flow));
  }
  return std::nullopt;
}

/// Rule catalogue/ports (definition, stated, §4.2). A belt port carries solids, by belt or by rail,
/// and a pipe port carries fluid. Each is an input or an output, on one edge of one cell. A bot
/// port is a cell at which bots collect and deliver.
Cause catalogue_ports(const Catalogue& catalogue, const MachineType& type, const Port& port,
                      bool has_stock) {
  if (!inside(type.size, port.cell))
    return fmt::format("cell {} is outside its {} by {} footprint", text(port.cell), type.size.x,
                       type.size.y);
  if (port.type == PortType::bot) return std::nullopt;
  if (inside(type.size, beside(port.cell, port.side)))
    return fmt::format("the {} side of cell {} is inside the machine; a port is on an outer edge",
                       word(port.side), text(port.cell));
  for (const Port* other = type.ports.data(); other != &port; ++other)
    if (other->type != PortType::bot && other->cell == port.cell && other->side == port.side)
      return fmt::format("the {} side of cell {} already has a port", word(port.side),
                         text(port.cell));
  return check_port_kinds(catalogue, type, port, has_stock);
}

Cause check_type(const Catalogue& catalogue, const MachineType& type,
                 const std::vector<RecipeId>& recipes) {
  if (type.splits && (type.size != Size{} || !type.ports.empty() || !type.processes.empty()))
    return "a type that splits is one cell, with no ports or processes of its own";
  if (type.ports.size() > limits::ports_per_type)
    return fmt::format("it has {} ports; the limit is {}", type.ports.size(),
                       limits::ports_per_type);
  return check_recipes_of(catalogue, type, recipes);
}

}  // namespace

std::vector<CatalogueFault> validate(const Catalogue& catalogue) {
  std::vector<CatalogueFault> faults;
  const RecipesByProcess all = recipes_by_process(catalogue);
  for (const Recipe& recipe : catalogue.recipes)
    if (const Cause cause = catalogue_wildcard(catalogue, all, recipe))
      faults.push_back(
          {{"recipes", recipe.name}, fmt::format("recipe {}: {}", quote(recipe.name), *cause)});
  for (const MachineType& type : catalogue.types) {
    const std::string subject = "type " + quote(type.name) + ": ";
    const std::vector<RecipeId> recipes = recipes_of(all, type);
    const bool has_stock = !recipes.empty() && uses_wildcard(catalogue.recipes[recipes.front()]);
    if (const Cause cause = check_type(catalogue, type, recipes))
      faults.push_back({{"types", type.name}, subject + *cause});
    for (const PortId id : type.ports.ids())
      if (const Cause cause = catalogue_ports(catalogue, type, type.ports[id], has_stock))
        faults.push_back(
            {{"types", type.name, "ports", std::to_string(number(id))}, subject + *cause});
  }
  return faults;
}

}  // namespace floorproof
