// A machine's settings, and the rows and shares that follow from them.
#include <boost/multiprecision/cpp_int.hpp>
#include <numeric>

#include "engines/floor/machines/machine.hpp"
#include "spec/data/limits.hpp"
#include "spec/data/words.hpp"

namespace floorproof::fast {
namespace {

using Counts = SmallVector<std::int64_t, 16>;

std::int64_t sum(const Counts& counts) { return std::reduce(counts.begin(), counts.end()); }

/// Largest remainder, by ranking the remainders. The earlier wins a tie.
Counts apportion(std::int64_t room, const Counts& weights) {
  const std::int64_t all = sum(weights);
  Counts shares(weights.size());
  if (all == 0) return shares;
  SmallVector<std::pair<std::int64_t, std::size_t>, 16> ranking;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    shares[i] = room * weights[i] / all;
    ranking.emplace_back(-(room * weights[i] % all), i);
  }
  std::sort(ranking.begin(), ranking.end());
  ranking.resize(static_cast<std::size_t>(room - sum(shares)));
  for (const auto& [remainder, lucky] : ranking) ++shares[lucky];
  return shares;
}

Counts row_weights(const Blueprint& plan, const RecipePlan& recipe, Flow flow) {
  Counts weights;
  for (std::size_t i = recipe.first(flow); i < recipe.past(flow); ++i)
    weights.push_back(plan.rows[i].per_run.amount / one_unit);
  return weights;
}

bool is_whole(const Blueprint& plan, Flow flow) {
  return std::ranges::all_of(plan.side(flow), [&](const KindPlan& kind) {
    return std::all_of(kind.rows.begin(), kind.rows.end(), [&](std::uint8_t row) {
      return plan.rows[row].per_run.amount % one_unit == Amount{};
    });
  });
}

}  // namespace

Machine::Machine(const Blueprint& blueprint, Serial serial)
    : plan_{&blueprint}, serial_{serial}, settings_{.priority = blueprint.type->priority} {
  for (const Slot slot : blueprint.recipes.ids()) {
    settings_.order.push_back(slot);
    settings_.on.add(slot);
  }
  for (const RowPlan& row : blueprint.rows)
    rows_.push_back({.kind = row.per_run.kind, .form = blueprint.form_of(row.per_run.kind)});
}

Reply refusal_of(const Blueprint& plan, const SettingsChange& change) {
  std::string lack;
  if (change.recipes)
    for (const RecipeId recipe : *change.recipes)
      if (plan.slot_of(recipe) == none<Slot>)
        lack = "the recipe " + quote(plan.catalogue->recipes[recipe].name);
  if (change.kinds && *change.kinds) {
    if ((*change.kinds)->size() > limits::kinds_in_setting) lack = "room for so many kinds";
    if (!plan.stock) lack = "a stock";
  }
  if (change.sweep == true && !plan.type->sweeps) lack = "the means to sweep";
  if (change.priority_side && *change.priority_side && !plan.type->splits)
    lack = "a splitter's sides";
  if (lack.empty()) return std::nullopt;
  return Refusal{RefusalCode::bad_setting, "type " + quote(plan.type->name) + " lacks " + lack};
}

void Machine::apply(const SettingsChange& change) {
  if (change.recipes) {
    settings_.on = {};
    settings_.order.clear();
    for (const RecipeId recipe : *change.recipes)
      settings_.on.add(settings_.order.emplace_back(plan_->slot_of(recipe)));
  }
  if (change.kinds) {
    settings_.kinds = *change.kinds;
    if (settings_.kinds)
      std::erase_if(*settings_.kinds, [&](KindId kind) { return !plan_->can_stock(kind); });
    for (Row& row : rows_) row.named = names(row.kind);
  }
  if (change.priority) settings_.priority = *change.priority;
  if (change.bots) settings_.bots = *change.bots;
  if (change.sweep) settings_.sweep = *change.sweep;
  if (change.priority_side) settings_.priority_side = *change.priority_side;
}

/// machine/shares, where a run takes or makes part of a unit.
void Machine::share_fractions(Flow flow) {
  using Exact = boost::multiprecision::int128_t;
  Amount room;
  Amount one_run;
  for (const Slot slot : plan_->recipes.ids())
    for (std::size_t row = plan_->recipes[slot].first(flow); row < plan_->recipes[slot].past(flow);
         ++row) {
      rows_[row].share = {};
      room += plan_->rows[row].per_run.amount * plan_->rules->headroom;
      if (settings_.on.has(slot)) one_run += plan_->rows[row].per_run.amount;
    }
  const std::int64_t divisor = one_run.value * one_unit.value;
  Amount left = room;
  // Each entry is a negated remainder, and the row that a spare whole would go to.
  using Ranking = SmallVector<std::pair<std::int64_t, std::size_t>, 16>;
  const auto round_up = [&](std::size_t row) {
    rows_[row].share += one_unit;
    left -= one_unit;
  };
  Ranking recipes;
  for (const Slot slot : plan_->recipes.ids()) {
    if (!settings_.on.has(slot)) continue;
    Ranking solids;
    Exact remainders = 0;
    for (std::size_t row = plan_->recipes[slot].first(flow); row < plan_->recipes[slot].past(flow);
         ++row) {
      const Exact quota = Exact{room.value} * plan_->rows[row].per_run.amount.value;
      if (rows_[row].form == Form::solid) {
        rows_[row].share = units(static_cast<std::int64_t>(quota / divisor));
        remainders -= solids.emplace_back(-static_cast<std::int64_t>(quota % divisor), row).first;
      } else {
        rows_[row].share = Amount{static_cast<std::int64_t>(quota / one_run.value)};
      }
      left -= rows_[row].share;
    }
    std::sort(solids.begin(), solids.end());
    auto next = solids.begin();
    for (; next != solids.end() && remainders >= divisor; remainders -= divisor)
      round_up((next++)->second);
    if (next != solids.end())
      recipes.emplace_back(-static_cast<std::int64_t>(remainders), next->second);
  }
  std::sort(recipes.begin(), recipes.end());
  for (const auto& [remainder, row] : recipes)
    if (left >= one_unit) round_up(row);
}

/// machine/shares
void Machine::share_side(Flow flow) {
  if (!is_whole(*plan_, flow)) return share_fractions(flow);
  Counts weights;
  std::int64_t one_run_of_each = 0;
  for (const Slot slot : plan_->recipes.ids()) {
    const std::int64_t weight = sum(row_weights(*plan_, plan_->recipes[slot], flow));
    one_run_of_each += weight;
    weights.push_back(settings_.on.has(slot) ? weight : 0);
  }
  const Counts parts = apportion(plan_->rules->headroom * one_run_of_each, weights);
  for (const Slot slot : plan_->recipes.ids()) {
    const RecipePlan& recipe = plan_->recipes[slot];
    std::size_t row = recipe.first(flow);
    for (const std::int64_t share :
         apportion(parts[number(slot)], row_weights(*plan_, recipe, flow)))
      rows_[row++].share = units(share);
  }
}

/// stock/row and stock/shares
void Machine::share_stock(std::span<const KindId> supplied, std::span<const KindId> piped) {
  SmallVector<KindId, 16> list;
  if (settings_.kinds) list.assign(settings_.kinds->begin(), settings_.kinds->end());
  for (const KindId kind : supplied)
    if (plan_->supplied && !settings_.kinds && plan_->can_stock(kind)) list.push_back(kind);

  const auto is_kept = [&](KindId kind) {
    return std::ranges::count(piped, kind) > 0 ||
           (plan_->supplied && std::count(list.begin(), list.end(), kind) > 0);
  };
  for (Row& row : rows_) {
    row.kept = is_kept(row.kind);
    row.share = {};
  }
  rowless_.clear();
  const auto give_row = [&](KindId kind) {
    Row* const row = claim_row(kind);
    if (row == nullptr) return rowless_.push_back(kind);
    row->kept = is_kept(kind);
  };
  std::for_each(list.begin(), list.end(), give_row);
  std::ranges::for_each(piped, give_row);

  if (!is_listed()) return;
  const std::int64_t room = plan_->stock_room / one_unit;
  const std::int64_t kinds = std::ssize(list);
  std::int64_t position = 0;
  for (const KindId kind : list) {
    const std::int64_t extra = position++ < room % kinds ? 1 : 0;
    if (Row* const row = stock_row(kind)) row->share += units(room / kinds + extra);
  }
}

void Machine::rebuild(std::span<const KindId> supplied, std::span<const KindId> piped) {
  passes_on_ = takes() && gives();
  if (plan_->stock) return share_stock(supplied, piped);
  share_side(Flow::in);
  share_side(Flow::out);
}

void Machine::dismantle() {
  *this = Machine{*plan_, serial_};
  settings_ = {};
}

}  // namespace floorproof::fast
