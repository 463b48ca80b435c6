#include <numeric>

#include "reference/machines/configure.hpp"
#include "reference/machines/operations.hpp"
#include "spec/data/wide_count.hpp"

namespace floorproof::reference {
namespace {

using Weights = std::vector<Count>;

Weights whole_quantities(const RecipeLayout& recipe, Flow flow) {
  Weights quantities;
  for (const RowSpec& spec : recipe.side(flow)) quantities.push_back(spec.lot.amount / one_unit);
  return quantities;
}

/// Rule machine/shares (step, stated, §4.2). With no stock, a machine's room on each side is what
/// `headroom` runs of every recipe of its type would take, or make. The recipes that are on share
/// it, each in proportion to the quantity of one run. Whole components that are left over go to the
/// largest remainders, and a tie goes to the earlier recipe. A recipe that is off has no share.
Weights machine_shares(const Machine& machine, Flow flow) {
  Weights weights;
  Count room = 0;
  for (const RecipeSlot slot : machine.layout.recipes.ids()) {
    const Weights quantities = whole_quantities(machine.layout.recipes[slot], flow);
    const Count one_run = std::reduce(quantities.begin(), quantities.end());
    room += machine.context.setup.rules.headroom * one_run;
    weights.push_back(machine.settings.on.has(slot) ? one_run : Count{0});
  }
  return machine.context.kernels.share(room, weights);
}

/// Rounds each quantity's quota of the room down, and then up by largest fraction to make `total`.
Weights round_quotas(Amount room, Amount one_run, const std::vector<Amount>& quantities,
                     Count total) {
  Weights shares;
  std::vector<std::pair<WideCount, std::size_t>> by_fraction;
  for (const Amount quantity : quantities) {
    const auto quota = kernel::round_quota_down<WideCount>(
        room.value, quantity.value, WideCount{one_run.value} * one_unit.value);
    by_fraction.emplace_back(-quota.debt, shares.size());
    total -= shares.emplace_back(static_cast<Count>(quota.share));
  }
  std::ranges::sort(by_fraction);
  for (const auto& [fraction, place] : by_fraction)
    if (total-- > 0) ++shares[place];
  return shares;
}

/// Each fluid row gets its quota, and the solids share the wholes left.
void share_fractions(const Machine& machine, Buffer& buffer, Flow flow) {
  const auto& recipes = machine.layout.recipes;
  Amount room;
  Amount one_run;
  for (const RecipeLayout& recipe : recipes)
    for (const RowSpec& spec : recipe.side(flow)) {
      buffer.rows[spec.row].share = {};
      room += spec.lot.amount * machine.context.setup.rules.headroom;
      if (machine.settings.on.has(spec.slot)) one_run += spec.lot.amount;
    }
  if (one_run == Amount{}) return;

  Amount left = room;
  Column<RecipeSlot, std::vector<Amount>> row_solids;
  std::vector<Amount> recipe_solids;
  for (const RecipeSlot slot : recipes.ids()) {
    std::vector<Amount>& solids = row_solids.emplace_back();
    for (const RowSpec& spec : recipes[slot].side(flow)) {
      Row& row = buffer.rows[spec.row];
      const Amount quantity = machine.settings.on.has(slot) ? spec.lot.amount : Amount{};
      solids.push_back(row.fluid ? Amount{} : quantity);
      if (!row.fluid) continue;
      row.share =
          Amount{static_cast<Count>(WideCount{room.value} * quantity.value / one_run.value)};
      left -= row.share;
    }
    recipe_solids.push_back(std::accumulate(solids.begin(), solids.end(), Amount{}));
  }
  const Weights parts = round_quotas(room, one_run, recipe_solids, left / one_unit);
  for (const RecipeSlot slot : recipes.ids()) {
    const Weights shares = round_quotas(room, one_run, row_solids[slot], parts[number(slot)]);
    const std::vector<RowSpec>& specs = recipes[slot].side(flow);
    for (std::size_t i = 0; i < specs.size(); ++i)
      buffer.rows[specs[i].row].share += units(shares[i]);
  }
}

/// Rule machine/row-shares (definition, assumed, §4.2). The earlier of two recipes is the one that
/// is earlier in the catalogue. A recipe's rows share its part as recipes share the room, in whole
/// units. But on a side where any recipe of the type has a fractional quantity, each fluid row gets
/// its exact quota, to a millionth. The whole units that are left go to each recipe's solids, and
/// then to its rows, by rounding their exact quotas down and then up by largest fraction.
void machine_row_shares(const Machine& machine, Buffer& buffer, Flow flow) {
  if (!has_whole_quantities(machine.layout, flow)) return share_fractions(machine, buffer, flow);
  const Weights parts = machine_shares(machine, flow);
  for (const RecipeSlot slot : machine.layout.recipes.ids()) {
    const RecipeLayout& recipe = machine.layout.recipes[slot];
    const Weights shares =
        machine.context.kernels.share(parts[number(slot)], whole_quantities(recipe, flow));
    for (std::size_t i = 0; i < shares.size(); ++i)
      buffer.rows[recipe.side(flow)[i].row].share = units(shares[i]);
  }
}

/// Gives a row to each kind that is named, supplied or on an input pipe.
void give_rows(const Machine& machine, Buffer& buffer, const Supply& supply,
               const std::vector<KindId>& piped) {
  std::vector<KindId> kept =
      machine.layout.supplied() ? stock_list(machine, supply) : std::vector<KindId>{};
  kept.insert(kept.end(), piped.begin(), piped.end());
  const auto is_kept = [&](KindId kind) { return std::ranges::count(kept, kind) > 0; };
  for (Row& row : buffer.rows) row.kept = is_kept(row.kind);

  buffer.rowless.clear();
  const auto give_row = [&](KindId kind) {
    if (Row* const row = operation::stock_row(machine, buffer, kind))
      row->kept = is_kept(kind);
    else
      buffer.rowless.push_back(kind);
  };
  for (const KindId kind : machine.settings.kinds.value_or(std::vector<KindId>{})) give_row(kind);
  for (const KindId kind : kept) give_row(kind);
}

/// Rule stock/shares (step, stated, §4.4). A supplied stock, or one that can only take and has a
/// setting, has a list of kinds. That is its setting, or with none the supplied kinds that it has a
/// port for. Each gets an equal share of the room, and the remainder goes one each to the earliest.
/// What it holds of a kind that has left its list stays, so it can be over its room for a time.
void stock_shares(const Machine& machine, Buffer& buffer, const Supply& supply) {
  for (Row& row : buffer.rows) row.share = {};
  // Its setting, or else the supplied kinds that it can hold. Empty unless `Machine::has_list`.
  const std::vector<KindId> list = stock_list(machine, supply);
  Count position = 0;
  for (const KindId kind : list) {
    const Count share = machine.context.kernels.equal_share(machine.stock_size() / one_unit,
                                                            std::ssize(list), position++);
    kernel::add_to_row(buffer.rows, kind, &Row::share, units(share));
  }
}

}  // namespace

bool has_whole_quantities(const TypeLayout& layout, Flow flow) {
  return std::ranges::all_of(layout.recipes, [&](const RecipeLayout& recipe) {
    return std::ranges::all_of(recipe.side(flow), [](const RowSpec& spec) {
      return spec.lot.amount % one_unit == Amount{};
    });
  });
}

std::vector<KindId> stock_list(const Machine& machine, const Supply& supply) {
  if (!machine.has_list()) return {};
  if (machine.settings.kinds) return *machine.settings.kinds;
  std::vector<KindId> list;
  for (const SupplyLine& line : supply)
    if (machine.layout.forms.has(machine.context.setup.form_of(line.kind)))
      list.push_back(line.kind);
  return list;
}

void share_room(const Machine& machine, Buffer& buffer, const Supply& supply,
                const std::vector<KindId>& piped) {
  if (machine.layout.has_stock()) {
    give_rows(machine, buffer, supply, piped);
    stock_shares(machine, buffer, supply);
  } else {
    for (const Flow flow : {Flow::in, Flow::out}) machine_row_shares(machine, buffer, flow);
  }
}

}  // namespace floorproof::reference
