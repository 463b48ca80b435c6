// law/shares: on a settled floor the shares add up and are fair. These are the theorems' own goals.
#include <fmt/format.h>

#include "reference/checks/check.hpp"
#include "reference/machines/configure.hpp"

namespace floorproof::reference {
namespace {

struct Claimant {
  std::int64_t weight = 0;
  std::int64_t share = 0;
};

bool is_largest_remainder(std::int64_t room, const std::vector<Claimant>& claimants) {
  Claimant all;
  for (const Claimant& each : claimants) all = {all.weight + each.weight, all.share + each.share};
  if (all.weight == 0) return all.share == 0;
  const auto debt = [&](const Claimant& each) {
    return room * each.weight - each.share * all.weight;
  };
  for (const Claimant& a : claimants) {
    if (!kernel::within_one_of_quota(a.share, room, a.weight, all.weight)) return false;
    for (const Claimant& b : claimants)
      if (!kernel::rounded_in_order(debt(a), debt(b), &a < &b, all.weight)) return false;
  }
  return all.share == room;
}

bool side_is_fair(const Machine& machine, Flow flow) {
  std::vector<Claimant> recipes;
  std::int64_t room = 0;
  for (const RecipeSlot slot : machine.layout.recipes.ids()) {
    std::vector<Claimant> rows;
    Claimant recipe;
    for (const RowSpec& spec : machine.layout.recipes[slot].side(flow)) {
      rows.push_back({weight_of(spec), machine.buffer.rows[spec.row].share / one_unit});
      recipe = {recipe.weight + rows.back().weight, recipe.share + rows.back().share};
    }
    if (!is_largest_remainder(recipe.share, rows)) return false;
    room += machine.context.setup.rules.headroom * recipe.weight;
    recipes.push_back({machine.settings.on.has(slot) ? recipe.weight : 0, recipe.share});
  }
  return is_largest_remainder(room, recipes);
}

/// Equal shares are the largest remainder of equal weights.
bool stock_is_fair(const Machine& machine, const Supply& supply) {
  const std::vector<KindId> list = stock_list(machine, supply);
  for (const Row& row : machine.buffer.rows)
    if (row.share != Amount{} && std::ranges::count(list, row.kind) == 0) return false;
  if (!machine.buffer.rowless.empty()) return true;
  std::vector<Claimant> kinds;
  kinds.reserve(list.size());
  for (const KindId kind : list)
    kinds.push_back({1, kernel::count_rows(machine.buffer.rows, kind).share / one_unit});
  return is_largest_remainder(machine.stock_size() / one_unit, kinds);
}

}  // namespace

void check_shares(Scene& scene, const World& world) {
  for (const MachineId id : world.read<Bodies>()) {
    const Machine machine = scene.machine(world, id);
    const bool fair = machine.layout.has_stock()
                          ? stock_is_fair(machine, world.read<Supply>())
                          : side_is_fair(machine, Flow::in) && side_is_fair(machine, Flow::out);
    if (!fair) throw Breach{"law/shares"_rule, id, "its shares do not divide its room fairly"};
  }
  scene.count("law/shares"_rule);
}

}  // namespace floorproof::reference
