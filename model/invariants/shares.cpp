// law/shares: on a settled floor the shares add up and are fair. These are the theorems' own goals.

#include "model/invariants/check.hpp"
#include "reference/machines/configure.hpp"
#include "spec/data/wide_count.hpp"

namespace floorproof::invariants {
namespace {

struct Claimant {
  Count weight = 0;
  Count share = 0;
};

bool is_largest_remainder(Count room, const std::vector<Claimant>& claimants) {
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

/// Whether each share is its quota of the room, rounded to a `step`, and in order if that is a
/// unit. Weights and shares are in millionths.
bool are_rounded_quotas(Amount room, Amount one_run, Amount step,
                        const std::vector<Claimant>& claimants) {
  const WideCount divisor = WideCount{one_run.value} * step.value;
  const auto debt = [&](const Claimant& claimant) -> WideCount {
    return WideCount{room.value} * claimant.weight - WideCount{claimant.share} * one_run.value;
  };
  for (const Claimant& a : claimants) {
    if (a.share % step.value != 0 || !kernel::within_one_of_quota<WideCount>(
                                         a.share / step.value, room.value, a.weight, divisor))
      return false;
    for (const Claimant& b : claimants)
      if (step == one_unit && !kernel::rounded_in_order(debt(a), debt(b), &a < &b, divisor))
        return false;
  }
  return true;
}

bool fractions_are_fair(const Machine& machine, Flow flow) {
  const Count headroom = machine.context.setup.rules.headroom;
  Amount room;
  Amount one_run;
  Amount shared;
  std::vector<Claimant> fluids;
  std::vector<Claimant> recipes;
  std::vector<std::vector<Claimant>> solids;
  for (const RecipeLayout& recipe : machine.layout.recipes) {
    Claimant& part = recipes.emplace_back();
    solids.emplace_back();
    for (const RowSpec& spec : recipe.side(flow)) {
      const Row& row = machine.buffer.rows[spec.row];
      const Amount weight = machine.settings.on.has(spec.slot) ? spec.lot.amount : Amount{};
      if (row.share < weight * headroom) return false;
      room += spec.lot.amount * headroom;
      one_run += weight;
      shared += row.share;
      (row.fluid ? fluids : solids.back()).push_back({weight.value, row.share.value});
      if (!row.fluid) part = {part.weight + weight.value, part.share + row.share.value};
    }
  }
  if (one_run == Amount{}) return shared == Amount{};
  const auto in_wholes = [&](const std::vector<Claimant>& claimants) {
    return are_rounded_quotas(room, one_run, one_unit, claimants);
  };
  return are_rounded_quotas(room, one_run, Amount{1}, fluids) && in_wholes(recipes) &&
         std::ranges::all_of(solids, in_wholes) && shared <= room && room - shared < one_unit;
}

bool side_is_fair(const Machine& machine, Flow flow) {
  if (!has_whole_quantities(machine.layout, flow)) return fractions_are_fair(machine, flow);
  std::vector<Claimant> recipes;
  Count room = 0;
  for (const RecipeSlot slot : machine.layout.recipes.ids()) {
    std::vector<Claimant> rows;
    Claimant recipe;
    for (const RowSpec& spec : machine.layout.recipes[slot].side(flow)) {
      rows.push_back({spec.lot.amount / one_unit, machine.buffer.rows[spec.row].share / one_unit});
      recipe = {recipe.weight + rows.back().weight, recipe.share + rows.back().share};
    }
    if (!is_largest_remainder(recipe.share, rows)) return false;
    room += machine.context.setup.rules.headroom * recipe.weight;
    recipes.push_back({machine.settings.on.has(slot) ? recipe.weight : Count{0}, recipe.share});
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
  for (const KindId kind : list)
    kinds.push_back({1, kernel::count_rows(machine.buffer.rows, kind).share / one_unit});
  return is_largest_remainder(machine.stock_size() / one_unit, kinds);
}

}  // namespace

/// Rule law/shares (law, stated, §4.2). On a settled floor shares add up to the room, each within
/// one of its quota, with leftovers in order.
void law_shares(CheckContext& check_context, const World& world) {
  for (const MachineId id : world.read<Bodies>()) {
    const Machine machine = check_context.machine(world, id);
    const bool fair = machine.layout.has_stock()
                          ? stock_is_fair(machine, world.read<Supply>())
                          : side_is_fair(machine, Flow::in) && side_is_fair(machine, Flow::out);
    if (!fair) throw Breach{"law/shares"_rule, id, "its shares do not divide its room fairly"};
    if (!machine.buffer.rows.empty()) check_context.count("law/shares"_rule);
  }
}

}  // namespace floorproof::invariants
