// A machine's runs. Each is stamped with the time that it ends, so nothing counts down.
#include <utility>

#include "engines/floor/machines/machine.hpp"

namespace floorproof::fast {

/// run/tolerance
bool Machine::has_inputs(const RecipePlan& recipe) const {
  if (plan_->stock) return stock_input().kind != no_kind;
  for (std::size_t i = recipe.inputs; i < recipe.outputs; ++i) {
    const Row& row = rows_[i];
    const Amount allowance = row.form == Form::fluid ? plan_->rules->fluid_tolerance : Amount{};
    if (row.held == Amount{} || row.held + allowance < plan_->rows[i].per_run.amount) return false;
  }
  return true;
}

bool Machine::outputs_fit(const RecipePlan& recipe) const {
  for (std::size_t i = recipe.outputs; i < recipe.end; ++i)
    if (rows_[i].held + plan_->rows[i].per_run.amount > rows_[i].share) return false;
  return true;
}

bool Machine::start_run(Microseconds at) {
  for (const Slot slot : settings_.order) {
    const RecipePlan& recipe = plan_->recipes[slot];
    if (!recipe.runs || !has_inputs(recipe) || !outputs_fit(recipe)) continue;
    if (plan_->stock) take(stock_run_ = stock_input());
    for (std::size_t i = recipe.inputs; i < recipe.outputs; ++i) {
      rows_[i].in_run = std::min(rows_[i].held, plan_->rows[i].per_run.amount);
      rows_[i].held -= rows_[i].in_run;
    }
    running_ = slot;
    ++runs_;
    run_time_ += recipe.length;
    run_ends_ = at + recipe.length;
    return true;
  }
  return false;
}

void Machine::end_run() {
  const RecipePlan& recipe = plan_->recipes[std::exchange(running_, none<Slot>)];
  run_ends_ = never<Microseconds>;
  if (plan_->stock) count_consumed(std::exchange(stock_run_, {}));
  for (std::size_t i = recipe.inputs; i < recipe.outputs; ++i) {
    const Amount input = std::exchange(rows_[i].in_run, {});
    if (recipe.outputs == recipe.end)
      count_consumed({rows_[i].kind, input});
    else
      add_to_total(rows_[i].turnover, input);
  }
  for (std::size_t i = recipe.outputs; i < recipe.end; ++i) {
    rows_[i].held += plan_->rows[i].per_run.amount;
    add_to_total(rows_[i].turnover, plan_->rows[i].per_run.amount);
  }
}

void Machine::count_consumed(Lot lot) { add_lot(consumed_, lot); }

Gains Machine::work(const Pass& pass) {
  Gains gains;
  if (running_ == none<Slot> && start_run(pass.time_before())) gains.add(Gain::room);
  while (run_ends_ <= pass.time) {
    const Microseconds ended = run_ends_;
    end_run();
    gains.add(Gain::offers);
    if (start_run(ended)) gains.add(Gain::room);
  }

  // demand/begin and demand/end
  const auto stamp = [&](Row& row) {
    row.since =
        demand(row.kind) > Amount{} ? std::min(row.since, pass.number) : never<std::int64_t>;
  };
  if (plan_->stock) std::for_each(rows_.begin(), rows_.end(), stamp);
  for (const KindPlan& entry : plan_->takes) stamp(rows_[entry.rows.front()]);
  return gains;
}

/// machine/status
Status Machine::status() const {
  if (running_ != none<Slot>) return Status::running;
  bool starved = false;
  for (const Slot slot : settings_.order) {
    const RecipePlan& recipe = plan_->recipes[slot];
    if (!recipe.runs) continue;
    if (has_inputs(recipe) && !outputs_fit(recipe)) return Status::blocked;
    starved = starved || !has_inputs(recipe);
  }
  return starved ? Status::starved : Status::idle;
}

}  // namespace floorproof::fast
