#include "spec/rules/layout.hpp"

#include <algorithm>

#include "spec/data/limits.hpp"
#include "spec/data/wide_count.hpp"

namespace floorproof {
namespace {

bool names_wildcard(const std::vector<Lot>& lots) {
  return std::ranges::find(lots, wildcard, &Lot::kind) != lots.end();
}

/// Rule run/length (definition, stated, §4.3). A run lasts `seconds` / (base speed × the type's
/// speed). A recipe that gives no `seconds` takes 1.
Microseconds run_length(Microseconds time, Speed base, Speed own) {
  // To the nearest microsecond. The reader has put 1 second for a recipe that gives none.
  const WideCount speed = WideCount{base.value} * own.value;
  const WideCount rounded = (WideCount{time.value} * million * million + speed / 2) / speed;
  const WideCount longest{seconds(limits::recipe_seconds).value};
  return Microseconds{static_cast<Count>(std::clamp(rounded, WideCount{1}, longest))};
}

/// Rule run/never (definition, stated, §4.3). A recipe that takes nothing never runs, nor does one
/// that makes exactly what it takes, nor any on a type that does not run.
bool run_never(const MachineType& type, const Recipe& recipe) {
  return !type.runs || recipe.takes.empty() ||
         std::ranges::is_permutation(recipe.takes, recipe.makes);
}

/// Rule machine/rows (definition, stated, §4.3). A machine with no stock has one row for each kind
/// that each recipe takes, and then one for each that it makes. Recipes have their rows in the
/// catalogue's order. Changing the machine's order of recipes moves nothing between rows.
void machine_rows(TypeLayout& layout, RecipeSlot slot, Flow flow, const std::vector<Lot>& lots) {
  std::vector<KindLayout>& kinds = flow == Flow::in ? layout.takes : layout.makes;
  RecipeLayout& recipe = layout.recipes[slot];
  for (const Lot& lot : lots) {
    const RowSpec spec{layout.row_count++, slot, lot};
    (flow == Flow::in ? recipe.takes : recipe.makes).push_back(spec);
    auto entry = std::ranges::find(kinds, lot.kind, &KindLayout::kind);
    if (entry == kinds.end()) entry = kinds.insert(entry, {lot.kind});
    entry->rows.push_back(spec);
  }
}

bool share_a_recipe(const KindLayout& a, const KindLayout& b) {
  return std::ranges::find_first_of(a.rows, b.rows, {}, &RowSpec::slot, &RowSpec::slot) !=
         a.rows.end();
}

/// Those of the kind's form and direction.
std::vector<PortId> ports_for(Form form, Flow flow, const MachineType& type) {
  std::vector<PortId> ports;
  for (const PortId id : type.ports.ids())
    if (type.ports[id].type == port_type_for(form) && type.ports[id].flow == flow)
      ports.push_back(id);
  return ports;
}

/// Rule machine/spare-port (definition, assumed, §4.2). If other kinds of its recipes have every
/// port that would suit a kind, it shares the first of those ports.
std::optional<PortId> machine_spare_port(const std::vector<PortId>& suitable) {
  return suitable.empty() ? std::nullopt : std::optional{suitable.front()};
}

/// Rule machine/port (definition, stated, §4.2). On each side a kind uses the port that lists it.
/// Otherwise it takes the first port of its form and direction that no kind which shares a recipe
/// with it has. A stock's ports carry any kind of their form.
void machine_port(std::vector<KindLayout>& kinds, Flow flow, const Catalogue& catalogue,
                  const MachineType& type) {
  for (KindLayout& entry : kinds)
    for (const PortId id : ports_for(catalogue.kinds[entry.kind].form, flow, type))
      if (!entry.port && std::ranges::count(type.ports[id].kinds, entry.kind) > 0) entry.port = id;
  for (KindLayout& entry : kinds) {
    if (entry.port) continue;
    const std::vector<PortId> suitable = ports_for(catalogue.kinds[entry.kind].form, flow, type);
    const auto unshared = std::ranges::find_if(suitable, [&](PortId id) {
      return std::ranges::none_of(kinds, [&](const KindLayout& other) {
        return other.port == id && share_a_recipe(entry, other);
      });
    });
    entry.port = unshared != suitable.end() ? *unshared : machine_spare_port(suitable);
  }
}

}  // namespace

std::optional<RecipeSlot> TypeLayout::slot_of(RecipeId recipe) const {
  for (const RecipeSlot slot : recipes.ids())
    if (recipes[slot].recipe == recipe) return slot;
  return std::nullopt;
}

bool uses_wildcard(const Recipe& recipe) {
  return names_wildcard(recipe.takes) || names_wildcard(recipe.makes);
}

RecipesByProcess recipes_by_process(const Catalogue& catalogue) {
  RecipesByProcess all;
  all.resize(catalogue.processes.size());
  for (const RecipeId id : catalogue.recipes.ids())
    all[catalogue.recipes[id].process].push_back(id);
  return all;
}

std::vector<RecipeId> recipes_of(const RecipesByProcess& all, const MachineType& type) {
  std::vector<RecipeId> recipes;
  for (const ProcessSpeed& listed : type.processes)
    recipes.insert(recipes.end(), all[listed.process].begin(), all[listed.process].end());
  std::ranges::sort(recipes);
  recipes.erase(std::unique(recipes.begin(), recipes.end()), recipes.end());
  return recipes;
}

std::vector<RecipeId> recipes_of(const Catalogue& catalogue, const MachineType& type) {
  return recipes_of(recipes_by_process(catalogue), type);
}

TypeLayout lay_out(const Catalogue& catalogue, const MachineType& type) {
  return lay_out(catalogue, recipes_by_process(catalogue), type);
}

TypeLayout lay_out(const Catalogue& catalogue, const RecipesByProcess& all,
                   const MachineType& type) {
  TypeLayout layout;
  for (const RecipeId id : recipes_of(all, type)) {
    const Recipe& recipe = catalogue.recipes[id];
    const Speed base = catalogue.processes[recipe.process].base_speed;
    const Speed own =
        std::ranges::find(type.processes, recipe.process, &ProcessSpeed::process)->speed;
    const RecipeSlot slot = layout.recipes.add({.recipe = id,
                                                .run_length = run_length(recipe.time, base, own),
                                                .can_run = !run_never(type, recipe)});
    if (names_wildcard(recipe.takes)) layout.stock_takers.add(slot);
    if (names_wildcard(recipe.makes)) layout.stock_givers.add(slot);
    if (uses_wildcard(recipe)) continue;
    machine_rows(layout, slot, Flow::in, recipe.takes);
    machine_rows(layout, slot, Flow::out, recipe.makes);
  }
  machine_port(layout.takes, Flow::in, catalogue, type);
  machine_port(layout.makes, Flow::out, catalogue, type);
  for (const Port& port : type.ports) {
    if (port.type == PortType::belt) layout.forms.add(Form::solid);
    if (port.type == PortType::pipe) layout.forms.add(Form::fluid);
    if (port.type == PortType::bot) layout.has_bot_port = true;
  }
  return layout;
}

}  // namespace floorproof
