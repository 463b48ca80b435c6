// What goes into and out of a machine's rows.
#include <utility>

#include "engines/floor/machines/machine.hpp"

namespace floorproof::fast {

const Row* Machine::stock_row(KindId kind) const {
  for (const Row& row : rows_)
    if (row.kind == kind) return &row;
  return nullptr;
}

Row* Machine::stock_row(KindId kind) {
  return const_cast<Row*>(std::as_const(*this).stock_row(kind));
}

bool Machine::can_have_row(KindId kind) const {
  return std::ssize(rows_) < plan_->rules->stock_rows || stock_row(kind) != nullptr ||
         std::ranges::any_of(rows(), &Row::is_free);
}

Row* Machine::claim_row(KindId kind) {
  if (Row* const row = stock_row(kind)) return row;
  if (!can_have_row(kind)) return nullptr;
  const Row fresh{.kind = kind, .form = plan_->form_of(kind), .named = names(kind)};
  for (Row& row : rows_)
    if (row.is_free()) return &(row = fresh);
  return &rows_.emplace_back(fresh);
}

bool Machine::names(KindId kind) const {
  return settings_.kinds && std::ranges::find(*settings_.kinds, kind) != settings_.kinds->end();
}

bool Machine::uses_port(Flow flow, KindId kind, PortId port) const {
  if (plan_->stock) return plan_->type->ports[port].type == port_type_for(plan_->form_of(kind));
  const KindPlan* const entry = plan_->find(flow, kind);
  return entry != nullptr && entry->port == port;
}

/// stock/setting, stock/room and stock/queue
Amount Machine::stock_room(KindId kind) const {
  const Form form = plan_->form_of(kind);
  if (!plan_->forms.has(form) || (settings_.kinds && !names(kind)) || !can_have_row(kind) ||
      std::ranges::find(rowless_, kind) != rowless_.end())
    return {};
  Amount solids;
  Amount coming;
  Amount fluid;
  Amount in_share;
  for (const Row& row : rows_) {
    (row.form == Form::solid ? solids : fluid) += row.held;
    coming += row.inbound;
    if (row.kind == kind) in_share = row.share - row.held - row.inbound;
  }
  Amount room = plan_->stock_room - (form == Form::solid ? solids + coming : fluid);
  if (plan_->pooled)
    room = plan_->stock_room - solids - coming - fluid;
  else if (is_listed())
    room = in_share;
  if (room <= Amount{} || form == Form::fluid) return not_below_zero(room);

  const FloorRules& rules = *plan_->rules;
  if (rules.choices.queue_counts == QueueCounts::coming_too) solids += coming;
  return std::min(room - room % one_unit, not_below_zero(rules.stock_queue - solids));
}

Amount Machine::room(KindId kind) const {
  if (plan_->stock) return takes() ? stock_room(kind) : Amount{};
  const KindPlan* const entry = plan_->find(Flow::in, kind);
  if (entry == nullptr) return {};
  Amount room;
  for (const std::uint8_t row : entry->rows)
    if (settings_.on.has(plan_->rows[row].slot))
      room += not_below_zero(rows_[row].share - rows_[row].held);
  return not_below_zero(room - rows_[entry->rows.front()].inbound);
}

Amount Machine::supply_room(KindId kind) const {
  return plan_->supplied && gives() ? stock_room(kind) : Amount{};
}

Amount Machine::demand(KindId kind) const {
  if (plan_->stock && !settings_.kinds)
    if (const Row* const row = stock_row(kind); row == nullptr || !row->kept) return {};
  return room(kind);
}

SmallVector<KindId, 8> Machine::solids_demanded() const {
  SmallVector<KindId, 8> kinds;
  const auto consider = [&](KindId kind) {
    if (plan_->form_of(kind) == Form::solid && room(kind) > Amount{}) kinds.push_back(kind);
  };
  for (const KindPlan& entry : plan_->takes) consider(entry.kind);
  if (settings_.kinds && takes()) std::ranges::for_each(*settings_.kinds, consider);
  return kinds;
}

Rank Machine::rank(KindId kind) const {
  const Row* row = plan_->stock ? stock_row(kind) : nullptr;
  if (const KindPlan* const entry = plan_->find(Flow::in, kind)) row = &rows_[entry->rows.front()];
  return {settings_.priority, row == nullptr ? never<std::int64_t> : row->since, serial_, kind};
}

Gains Machine::deliver(Lot lot) {
  if (plan_->stock) {
    if (Row* const row = claim_row(lot.kind)) row->held += lot.amount;
    if (plan_->form_of(lot.kind) == Form::solid) {
      if (queue_.empty() || queue_.back().kind != lot.kind) queue_.push_back({lot.kind, {}});
      queue_.back().amount += lot.amount;
    }
    return {Gain::offers};
  }
  const auto& mine = plan_->find(Flow::in, lot.kind)->rows;
  for (const Slot slot : settings_.order)
    for (const std::uint8_t row : mine) {
      if (plan_->rows[row].slot != slot) continue;
      const Amount fits = std::min(lot.amount, not_below_zero(rows_[row].share - rows_[row].held));
      rows_[row].held += fits;
      lot.amount -= fits;
    }
  // machine/arrival
  const auto holds_less = [&](std::uint8_t a, std::uint8_t b) {
    return rows_[a].held < rows_[b].held;
  };
  rows_[*std::min_element(mine.begin(), mine.end(), holds_less)].held += lot.amount;
  return {};
}

Amount Machine::offer(KindId kind) const {
  if (plan_->stock) {
    const Row* const row = gives() ? stock_row(kind) : nullptr;
    return row == nullptr ? Amount{} : row->held - row->outbound;
  }
  Amount offered;
  if (const KindPlan* const entry = plan_->find(Flow::out, kind))
    for (const std::uint8_t row : entry->rows) offered += rows_[row].held - rows_[row].outbound;
  return offered;
}

/// Of each kind, the oldest are the reserved ones.
void Machine::each_unreserved_solid(std::predicate<Lot> auto visit) const {
  SmallVector<Lot, 4> reserved;
  for (const Row& row : rows_)
    if (row.outbound > Amount{}) reserved.push_back({row.kind, row.outbound});
  for (Lot batch : queue_) {
    for (Lot& claim : reserved) {
      if (claim.kind != batch.kind) continue;
      const Amount covered = std::min(claim.amount, batch.amount);
      claim.amount -= covered;
      batch.amount -= covered;
    }
    if (batch.amount > Amount{} && !visit(batch)) return;
  }
}

SmallVector<Lot, 4> Machine::offers(Form form) const {
  SmallVector<Lot, 4> lots;
  if (plan_->stock) {
    if (!gives()) return lots;
    if (form == Form::solid)
      each_unreserved_solid([&](Lot lot) { return lots.push_back(lot), true; });
    for (const Row& row : rows_)
      if (form == Form::fluid && row.form == form && row.held > Amount{})
        add_lot(lots, {row.kind, row.held});
    return lots;
  }
  for (const RecipePlan& recipe : plan_->recipes)
    for (const Row& row : rows().subspan(recipe.outputs, recipe.end - recipe.outputs)) {
      const auto is_mine = [&](Lot lot) { return lot.kind == row.kind; };
      if (row.form != form || row.held == Amount{} ||
          std::any_of(lots.begin(), lots.end(), is_mine))
        continue;
      if (const Amount amount = offer(row.kind); amount > Amount{})
        lots.push_back({row.kind, amount});
    }
  return lots;
}

KindId Machine::next_solid(PortId port) const {
  KindId first = no_kind;
  if (gives()) each_unreserved_solid([&](Lot lot) { return first = lot.kind, false; });
  if (plan_->stock) return first;
  for (const RecipePlan& recipe : plan_->recipes)
    for (const Row& row : rows().subspan(recipe.outputs, recipe.end - recipe.outputs))
      if (row.held > Amount{} && uses_port(Flow::out, row.kind, port) && offer(row.kind) > Amount{})
        return row.kind;
  return no_kind;
}

Lot Machine::stock_input() const {
  Lot input;
  each_unreserved_solid([&](Lot lot) { return input = {lot.kind, one_unit}, false; });
  if (input.kind != no_kind) return input;
  for (const Row& row : rows_)
    if (row.form == Form::fluid &&
        std::pair{row.held, input.kind} > std::pair{input.amount, row.kind})
      input = {row.kind, row.held};
  if (input.amount == Amount{} || input.amount < one_unit - plan_->rules->fluid_tolerance)
    return {};
  return {input.kind, std::min(input.amount, one_unit)};
}

void Machine::dequeue(Lot lot, Amount passed_over) {
  for (auto batch = queue_.begin(); batch != queue_.end() && lot.amount > Amount{};) {
    if (batch->kind == lot.kind) {
      const Amount kept = std::min(passed_over, batch->amount);
      const Amount gone = std::min(lot.amount, batch->amount - kept);
      passed_over -= kept;
      lot.amount -= gone;
      batch->amount -= gone;
    }
    batch = batch->amount == Amount{} ? queue_.erase(batch) : batch + 1;
  }
}

Gains Machine::take(Lot lot) {
  if (plan_->stock) {
    Row& row = *stock_row(lot.kind);
    row.held -= lot.amount;
    if (row.form == Form::solid) dequeue(lot, row.outbound);
    return {Gain::room};
  }
  for (const std::uint8_t row : plan_->find(Flow::out, lot.kind)->rows) {
    const Amount drawn = std::min(lot.amount, rows_[row].held);
    rows_[row].held -= drawn;
    lot.amount -= drawn;
  }
  return {};
}

Gains Machine::reserve(Flow flow, Lot change) {
  const bool releases = change.amount < Amount{};
  Row* row = nullptr;
  if (plan_->stock)
    row = releases ? stock_row(change.kind) : claim_row(change.kind);
  else if (const KindPlan* const entry = plan_->find(flow, change.kind))
    row = &rows_[entry->rows.front()];
  if (row != nullptr) (flow == Flow::in ? row->inbound : row->outbound) += change.amount;
  return releases ? Gains{flow == Flow::in ? Gain::room : Gain::offers} : Gains{};
}

Trader Machine::trader() const {
  return {settings_.priority, passes_on_, plan_->supplied, plan_->type->refuses_supply};
}

Amount Machine::put_room(KindId kind, const Machine& preview) const {
  if (plan_->stock && !can_have_row(kind)) return {};
  if (plan_->supplied) return preview.supply_room(kind);
  const KindPlan* const made = plan_->find(Flow::out, kind);
  if (made == nullptr || plan_->find(Flow::in, kind) != nullptr) return preview.room(kind);
  Amount room;
  for (const std::uint8_t row : made->rows)
    room += not_below_zero(preview.rows_[row].share - preview.rows_[row].held);
  return room;
}

void Machine::put(Lot lot, Machine preview) {
  if (plan_->stock) {
    deliver(lot);
  } else if (plan_->find(Flow::in, lot.kind) != nullptr) {
    preview.deliver(lot);
    for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row].held = preview.rows_[row].held;
  } else if (const KindPlan* const made = plan_->find(Flow::out, lot.kind)) {
    for (const std::uint8_t row : made->rows) {
      const Amount fits =
          std::min(lot.amount, not_below_zero(preview.rows_[row].share - rows_[row].held));
      rows_[row].held += fits;
      lot.amount -= fits;
    }
  }
}

}  // namespace floorproof::fast
