#include "engines/floor/machines/blueprint.hpp"

#include <algorithm>

#include "engines/floor/clock.hpp"

namespace floorproof::fast {
namespace {

bool is_wild(const std::vector<Lot>& lots) { return !lots.empty() && lots[0].kind == wildcard; }

void plan_rows(Blueprint& plan, std::vector<KindPlan>& kinds, const std::vector<Lot>& lots) {
  if (is_wild(lots)) return;
  for (const Lot& lot : lots) {
    auto entry = std::ranges::find(kinds, lot.kind, &KindPlan::kind);
    if (entry == kinds.end()) entry = kinds.insert(entry, {lot.kind});
    entry->rows.push_back(static_cast<std::uint8_t>(plan.rows.size()));
    plan.rows.push_back({lot, id_at<Slot>(plan.recipes.size())});
  }
}

void plan_recipe(Blueprint& plan, RecipeId id, Speed speed) {
  const Recipe& recipe = plan.catalogue->recipes[id];
  const Speed base = plan.catalogue->processes[recipe.process].base_speed;
  const bool changes_something =
      !recipe.takes.empty() && !std::ranges::is_permutation(recipe.takes, recipe.makes);
  RecipePlan planned{.id = id,
                     .inputs = plan.rows.size(),
                     .length = run_length(recipe.time, base, speed),
                     .runs = plan.type->runs && changes_something};
  plan_rows(plan, plan.takes, recipe.takes);
  planned.outputs = plan.rows.size();
  plan_rows(plan, plan.makes, recipe.makes);
  planned.end = plan.rows.size();
  const Slot slot = plan.recipes.add(planned);
  if (is_wild(recipe.takes)) plan.intakes.add(slot);
  if (is_wild(recipe.makes)) plan.outlets.add(slot);
}

EnumSet<Slot> recipes_with(const Blueprint& plan, const KindPlan& kind) {
  EnumSet<Slot> slots;
  for (const std::uint8_t row : kind.rows) slots.add(plan.rows[row].slot);
  return slots;
}

/// machine/port
void assign_ports(const Blueprint& plan, std::vector<KindPlan>& kinds, Flow flow) {
  const auto& ports = plan.type->ports;
  for (const PortId port : ports.ids())
    for (KindPlan& entry : kinds)
      if (ports[port].flow == flow && std::ranges::count(ports[port].kinds, entry.kind) > 0)
        entry.port = port;

  for (KindPlan& entry : kinds) {
    if (entry.port != none<PortId>) continue;
    PortId first = none<PortId>;
    PortId first_unshared = none<PortId>;
    for (const PortId port : ports.ids()) {
      if (ports[port].flow != flow || ports[port].type != port_type_for(plan.form_of(entry.kind)))
        continue;
      first = std::min(first, port);
      const auto has_it = [&](const KindPlan& other) {
        return other.port == port && recipes_with(plan, other).meets(recipes_with(plan, entry));
      };
      if (std::ranges::none_of(kinds, has_it)) first_unshared = std::min(first_unshared, port);
    }
    entry.port = first_unshared == none<PortId> ? first : first_unshared;
  }
}

}  // namespace

Blueprint::Blueprint(const Catalogue& entries, const FloorRules& floor_rules, TypeId type_id)
    : catalogue{&entries},
      rules{&floor_rules},
      id{type_id},
      type{&entries.types[type_id]},
      stock_room{type->capacity.value_or(floor_rules.space)} {
  for (const RecipeId recipe : entries.recipes.ids())
    if (const auto listed = std::ranges::find(type->processes, entries.recipes[recipe].process,
                                              &ProcessSpeed::process);
        listed != type->processes.end())
      plan_recipe(*this, recipe, listed->speed);
  assign_ports(*this, takes, Flow::in);
  assign_ports(*this, makes, Flow::out);
  for (const Port& port : type->ports)
    if (port.type != PortType::bot)
      forms.add(port.type == PortType::belt ? Form::solid : Form::fluid);
  stock = !intakes.empty() || !outlets.empty();
  pooled = !intakes.empty() && !outlets.empty();
  supplied = stock && intakes.empty();
}

Slot Blueprint::slot_of(RecipeId recipe) const {
  const auto found = std::ranges::find(recipes, recipe, &RecipePlan::id);
  return found == recipes.end() ? none<Slot> : id_at<Slot>(found - recipes.begin());
}

}  // namespace floorproof::fast
