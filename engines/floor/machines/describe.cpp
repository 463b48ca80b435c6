// What can be observed of one machine.
#include "engines/floor/machines/machine.hpp"

namespace floorproof::fast {
namespace {

enum class Zeros : std::uint8_t { left_out, kept };

void sum_by_kind(std::span<const Row> rows, Amount Row::*column, Zeros zeros, Amounts& amounts) {
  amounts.clear();
  for (const Row& row : rows)
    if (zeros == Zeros::kept || row.*column != Amount{}) add_lot(amounts, {row.kind, row.*column});
}

void sum_by_recipe(const Machine& machine, Amount Row::*column, Zeros zeros,
                   std::vector<RecipeAmounts>& all) {
  const Blueprint& plan = machine.plan();
  all.resize(plan.stock ? 0 : plan.recipes.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const RecipePlan& recipe = plan.recipes[id_at<Slot>(i)];
    const auto rows_of = [&](Flow flow) {
      return machine.rows().subspan(recipe.first(flow), recipe.past(flow) - recipe.first(flow));
    };
    all[i].recipe = recipe.id;
    sum_by_kind(rows_of(Flow::in), column, zeros, all[i].takes);
    sum_by_kind(rows_of(Flow::out), column, zeros, all[i].makes);
  }
}

}  // namespace

void Machine::describe(Microseconds now, MachineState& state) const {
  state.type = plan_->id;
  state.status = status();
  sum_by_kind(rows(), &Row::held, Zeros::left_out, state.held);
  sum_by_kind(rows(), &Row::inbound, Zeros::left_out, state.inbound);
  sum_by_kind(rows(), &Row::outbound, Zeros::left_out, state.outbound);
  sum_by_kind(plan_->stock && is_listed() ? rows() : std::span<const Row>{}, &Row::share,
              Zeros::left_out, state.stock_shares);
  sum_by_recipe(*this, &Row::share, Zeros::kept, state.shares);
  sum_by_recipe(*this, &Row::held, Zeros::left_out, state.rows);
  state.consumed.assign(consumed_.begin(), consumed_.end());
  state.run.reset();
  if (running_ != none<Slot>) state.run = {plan_->recipes[running_].id, run_ends_ - now};
}

Gauge Machine::gauge(Microseconds now) const {
  const bool is_running = running_ != none<Slot>;
  return {serial_,
          {},
          plan_->id,
          status(),
          runs_ - (is_running ? 1 : 0),
          run_time_ - (is_running ? run_ends_ - now : Microseconds{}),
          is_running ? std::optional{plan_->recipes[running_].id} : std::nullopt};
}

void Machine::add_holdings(Column<KindId, KindTotals>& totals) const {
  for (const Row& row : rows_) {
    totals[row.kind][Total::held] += row.held;
    totals[row.kind][Total::running] += row.in_run;
  }
  if (stock_run_.kind != no_kind) totals[stock_run_.kind][Total::running] += stock_run_.amount;
}

void Machine::add_turnover(Column<KindId, KindTotals>& totals) const {
  for (const RecipePlan& recipe : plan_->recipes)
    for (std::size_t i = recipe.inputs; i < recipe.end; ++i)
      add_to_total(totals[rows_[i].kind][i < recipe.outputs ? Total::used : Total::made],
                   rows_[i].turnover);
  for (const Lot& lot : consumed_) add_to_total(totals[lot.kind][Total::consumed], lot.amount);
}

std::vector<Lot> Machine::contents() const {
  std::vector<Lot> lots;
  for (const Row& row : rows_)
    if (row.held + row.in_run > Amount{}) add_lot(lots, {row.kind, row.held + row.in_run});
  if (stock_run_.kind != no_kind) add_lot(lots, stock_run_);
  return lots;
}

}  // namespace floorproof::fast
