#include "spec/rules/layout.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "spec/data/limits.hpp"

namespace floorproof {
namespace {

bool names_wildcard(const std::vector<Lot>& lots) {
  return std::ranges::find(lots, wildcard, &Lot::kind) != lots.end();
}

/// run/length: to the nearest microsecond, at least one and at most the longest recipe.
Microseconds run_length(Microseconds time, Speed base, Speed own) {
  using Wide = boost::multiprecision::int128_t;
  const Wide speed = Wide{base.value} * own.value;
  const Wide rounded = (Wide{time.value} * million * million + speed / 2) / speed;
  const Wide longest{seconds(limits::recipe_seconds).value};
  return Microseconds{static_cast<std::int64_t>(std::clamp(rounded, Wide{1}, longest))};
}

/// run/never: nothing is made from nothing, and no run changes nothing.
bool can_run(const Recipe& recipe) {
  return !recipe.takes.empty() && !std::ranges::is_permutation(recipe.takes, recipe.makes);
}

/// machine/rows
void add_rows(TypeLayout& layout, RecipeSlot slot, Flow flow, const std::vector<Lot>& lots) {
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

/// machine/port: the port that lists the kind, else the first that fits and that no other kind
/// of its recipes has, else the first that fits (machine/spare-port).
void choose_ports(std::vector<KindLayout>& kinds, Flow flow, const Catalogue& catalogue,
                  const MachineType& type) {
  const auto first_port = [&](KindId kind, const auto& suits) -> std::optional<PortId> {
    for (const PortId id : type.ports.ids()) {
      const Port& port = type.ports[id];
      if (port.type == port_type_for(catalogue.kinds[kind].form) && port.flow == flow && suits(id))
        return id;
    }
    return std::nullopt;
  };
  for (KindLayout& entry : kinds)
    entry.port = first_port(entry.kind, [&](PortId id) {
      return std::ranges::count(type.ports[id].kinds, entry.kind) > 0;
    });
  for (KindLayout& entry : kinds) {
    if (entry.port) continue;
    entry.port = first_port(entry.kind, [&](PortId id) {
      return std::ranges::none_of(kinds, [&](const KindLayout& other) {
        return other.port == id && share_a_recipe(entry, other);
      });
    });
    if (!entry.port) entry.port = first_port(entry.kind, [](PortId) { return true; });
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
                                                .can_run = type.runs && can_run(recipe)});
    if (names_wildcard(recipe.takes)) layout.stock_takers.add(slot);
    if (names_wildcard(recipe.makes)) layout.stock_givers.add(slot);
    if (uses_wildcard(recipe)) continue;
    add_rows(layout, slot, Flow::in, recipe.takes);
    add_rows(layout, slot, Flow::out, recipe.makes);
  }
  choose_ports(layout.takes, Flow::in, catalogue, type);
  choose_ports(layout.makes, Flow::out, catalogue, type);
  for (const Port& port : type.ports) {
    if (port.type == PortType::belt) layout.forms.add(Form::solid);
    if (port.type == PortType::pipe) layout.forms.add(Form::fluid);
    if (port.type == PortType::bot) layout.has_bot_port = true;
  }
  return layout;
}

}  // namespace floorproof
