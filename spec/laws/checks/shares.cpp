#include "spec/laws/checks/shares.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "spec/laws/checks/checks.hpp"

namespace floorproof::laws {
namespace {

double one_run(const RecipeLayout& recipe, Flow flow) {
  Amount sum;
  for (const RowSpec& row : recipe.side(flow)) sum += row.lot.amount;
  return static_cast<double>(sum.value) / million;
}

/// The room on a side, and one run of each recipe that is on, in units.
std::pair<double, double> room_and_weight(const Config& config, const Machine& machine, Flow flow) {
  double room = 0;
  double weight = 0;
  for (const RecipeLayout& recipe : machine.layout->recipes) {
    room += one_run(recipe, flow) * static_cast<double>(config.rules.headroom);
    if (machine.is_on(recipe.recipe)) weight += one_run(recipe, flow);
  }
  return {room, weight};
}

using Totals = std::map<RecipeId, std::int64_t>;

/// The whole components of each recipe, if the leftovers go to recipes or else straight to rows.
Totals largest_remainders(const Config& config, const Machine& machine, Flow flow,
                          const std::vector<RecipeId>& order, bool by_rows) {
  const auto [whole_room, whole_weight] = room_and_weight(config, machine, flow);
  const std::int64_t room = std::llround(whole_room);
  const std::int64_t weight = std::llround(whole_weight);
  Totals totals;
  std::vector<std::pair<std::int64_t, RecipeId>> remainders;
  std::int64_t left = room;
  const auto share = [&](RecipeId recipe, std::int64_t quantity) {
    if (quantity == 0) return;
    totals[recipe] += room * quantity / weight;
    left -= room * quantity / weight;
    remainders.emplace_back(room * quantity % weight, recipe);
  };
  for (const RecipeId id : order) {
    const RecipeLayout& recipe = machine.layout->recipes[machine.layout->slot_of(id).value()];
    if (!by_rows) share(id, std::llround(one_run(recipe, flow)));
    for (const RowSpec& row : recipe.side(flow))
      if (by_rows) share(id, row.lot.amount / one_unit);
  }
  std::ranges::stable_sort(remainders, std::greater{}, [](const auto& each) { return each.first; });
  for (const auto& [remainder, recipe] : remainders)
    if (left-- > 0) ++totals[recipe];
  return totals;
}

std::string totals_text(const Config& config, const Totals& totals) {
  std::vector<std::string> parts;
  for (const auto& [recipe, total] : totals)
    parts.push_back(fmt::format("{} for {}", total, config.name_of(recipe)));
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// "The earlier recipe" may be earlier in the catalogue or in the machine's order.
void check_leftovers(const Config& config, const MachineState& state, const Machine& machine,
                     Flow flow, Findings& findings) {
  Totals given;
  for (const RecipeLayout& recipe : machine.layout->recipes)
    for (const RowSpec& row : recipe.side(flow)) {
      if (!config.is_solid(row.lot.kind)) return;
      if (machine.is_on(recipe.recipe))
        given[recipe.recipe] +=
            amount_in(state.shares, recipe.recipe, flow, row.lot.kind) / one_unit;
    }
  if (given.empty()) return;
  std::vector<RecipeId> own_order = machine.recipes;
  std::erase_if(own_order, [&](RecipeId recipe) { return !machine.layout->slot_of(recipe); });
  std::vector<RecipeId> catalogue_order = own_order;
  std::ranges::sort(catalogue_order);
  bool fits = false;
  for (const bool by_rows : {false, true})
    for (const auto* order : {&catalogue_order, &own_order})
      fits = fits || given == largest_remainders(config, machine, flow, *order, by_rows);
  findings.require("law/shares"_rule, fits, [&] {
    return Complaint{
        fmt::format("{} shares its {}put room as {}", quote(state.name), word(flow),
                    totals_text(config, given)),
        totals_text(config, largest_remainders(config, machine, flow, catalogue_order, false)),
        machine.footprint.at};
  });
}

void check_share(const Observation& seen, const Machine& machine, RuleId rule, Lot given, Range due,
                 Findings& findings) {
  const Amount slack = seen.amount_slack(given.kind, due.most);
  const bool fits = given.amount >= due.least - slack && given.amount <= due.most + slack;
  findings.require(rule, fits, [&] {
    return Complaint{
        fmt::format("{} gives {} a share of {}", quote(machine.name),
                    seen.config.name_of(given.kind), text(given.amount)),
        due.least == due.most ? text(due.most) : text(due.least) + " to " + text(due.most),
        machine.footprint.at};
  });
}

}  // namespace

Amount amount_in(const std::vector<RecipeAmounts>& all, RecipeId recipe, Flow flow, KindId kind) {
  const auto entry = std::ranges::find(all, recipe, &RecipeAmounts::recipe);
  if (entry == all.end()) return {};
  return amount_in(flow == Flow::in ? entry->takes : entry->makes, kind);
}

Range share_of(const Config& config, const Machine& machine, Flow flow, const RowSpec& row) {
  const RecipeLayout& recipe = machine.layout->recipes[row.slot];
  if (!machine.is_on(recipe.recipe)) return {};
  const auto [room, weight] = room_and_weight(config, machine, flow);
  const auto down = [](double value) { return std::floor(value + 1e-7); };
  const auto up = [](double value) { return std::ceil(value - 1e-7); };
  const double quota = room * one_run(recipe, flow) / weight;
  const double part = static_cast<double>(row.lot.amount.value) / million / one_run(recipe, flow);
  return {scaled(one_unit, down(down(quota) * part)), scaled(one_unit, up(up(quota) * part))};
}

Amount stock_size(const Config& config, const Machine& machine) {
  return machine.type->capacity.value_or(config.rules.space);
}

bool has_list(const Machine& machine) {
  return machine.layout->supplied() ||
         (machine.layout->has_stock() && !machine.layout->pooled() && machine.kinds);
}

Range stock_share_of(const Config& config, const Built& built, const Machine& machine,
                     KindId kind) {
  const std::int64_t room = stock_size(config, machine) / one_unit;
  std::int64_t fewest = 0;
  std::int64_t most = 0;
  Range share;
  if (machine.kinds) {
    if (!machine.is_named(kind)) return {};
    const std::int64_t count = std::ssize(*machine.kinds);
    const std::int64_t position = std::ranges::find(*machine.kinds, kind) - machine.kinds->begin();
    share.least = share.most = units(room / count + (position < room % count ? 1 : 0));
  } else {
    // The design gives the supply no order, and does not say whether a rate of zero leaves it.
    if (!built.supply.contains(kind) || !machine.layout->forms.has(config.form_of(kind))) return {};
    for (const auto& [other, rate] : built.supply)
      if (machine.layout->forms.has(config.form_of(other))) {
        ++most;
        if (other == kind || (rate > Amount{} && built.has_known_supply)) ++fewest;
      }
    share = {units(built.is_supplied(kind) && built.has_known_supply ? room / most : 0),
             units((room + fewest - 1) / fewest)};
  }
  // A kind that finds no row has no share, and the design does not say who gets its part.
  const bool has_rows = std::ssize(config.catalogue.kinds) <= config.rules.stock_rows;
  return has_rows ? share : Range{{}, units(room)};
}

void check_shares(const Observation& seen, Findings& findings) {
  for (const MachineState& state : seen.after.machines) {
    const Machine* const machine = seen.built().machine_named(state.name);
    if (machine == nullptr) continue;
    if (has_list(*machine) && seen.fields.has(Field::stock_shares))
      for (const KindId kind : seen.config.catalogue.kinds.ids())
        check_share(seen, *machine, "stock/shares"_rule,
                    {kind, amount_in(state.stock_shares, kind)},
                    stock_share_of(seen.config, seen.built(), *machine, kind), findings);
    if (!seen.fields.has(Field::shares)) continue;
    for (const Flow flow : {Flow::in, Flow::out}) {
      for (const RecipeLayout& recipe : machine->layout->recipes)
        for (const RowSpec& row : recipe.side(flow))
          check_share(seen, *machine, "machine/shares"_rule,
                      {row.lot.kind, amount_in(state.shares, recipe.recipe, flow, row.lot.kind)},
                      share_of(seen.config, *machine, flow, row), findings);
      if (!findings.is_broken("machine/shares"_rule))
        check_leftovers(seen.config, state, *machine, flow, findings);
    }
  }
}

}  // namespace floorproof::laws
