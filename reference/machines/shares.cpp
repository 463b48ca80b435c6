#include <numeric>

#include "reference/machines/configure.hpp"
#include "reference/machines/operations.hpp"

namespace floorproof::reference {
namespace {

using Weights = std::vector<std::int64_t>;

/// machine/shares among the recipes that are on, then machine/row-shares among each one's rows.
void share_side(const Machine& machine, Buffer& buffer, Flow flow) {
  const auto& recipes = machine.layout.recipes;
  Column<RecipeSlot, Weights> row_weights;
  Weights recipe_weights;
  std::int64_t room = 0;
  for (const RecipeSlot slot : recipes.ids()) {
    Weights& weights = row_weights.emplace_back();
    for (const RowSpec& spec : recipes[slot].side(flow)) weights.push_back(weight_of(spec));
    const std::int64_t one_run = std::reduce(weights.begin(), weights.end());
    room += machine.context.setup.rules.headroom * one_run;
    recipe_weights.push_back(machine.settings.on.has(slot) ? one_run : 0);
  }
  const auto share = machine.context.kernels.share;
  const Weights parts = share(room, recipe_weights);
  for (const RecipeSlot slot : recipes.ids()) {
    const Weights shares = share(parts[number(slot)], row_weights[slot]);
    const std::vector<RowSpec>& specs = recipes[slot].side(flow);
    for (std::size_t i = 0; i < specs.size(); ++i)
      buffer.rows[specs[i].row].share = units(shares[i]);
  }
}

/// stock/shares and stock/interim
void share_stock(const Machine& machine, Buffer& buffer, const Supply& supply,
                 const std::vector<KindId>& piped) {
  const std::vector<KindId> list = stock_list(machine, supply);
  std::vector<KindId> kept = machine.layout.supplied() ? list : std::vector<KindId>{};
  kept.insert(kept.end(), piped.begin(), piped.end());
  const auto is_kept = [&](KindId kind) { return std::ranges::count(kept, kind) > 0; };
  for (Row& row : buffer.rows) {
    row.kept = is_kept(row.kind);
    row.share = {};
  }

  buffer.rowless.clear();
  const auto give_row = [&](KindId kind) {
    if (Row* const row = operation::find_row(machine, buffer, kind))
      row->kept = is_kept(kind);
    else
      buffer.rowless.push_back(kind);
  };
  for (const KindId kind : machine.settings.kinds.value_or(std::vector<KindId>{})) give_row(kind);
  for (const KindId kind : kept) give_row(kind);

  std::int64_t position = 0;
  for (const KindId kind : list) {
    const std::int64_t share = machine.context.kernels.equal_share(machine.stock_size() / one_unit,
                                                                   std::ssize(list), position++);
    kernel::add_to_row(buffer.rows, kind, &Row::share, units(share));
  }
}

}  // namespace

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
  if (machine.layout.has_stock()) return share_stock(machine, buffer, supply, piped);
  share_side(machine, buffer, Flow::in);
  share_side(machine, buffer, Flow::out);
}

}  // namespace floorproof::reference
