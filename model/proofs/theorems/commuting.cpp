// Operations on solids and on fluid give the same state and the same answers in either order.
//
// A machine with no stock keeps each kind in rows of its own, so the two forms share nothing there.
// A stock of one form has no room for the other, and so is never changed by it. That leaves a stock
// of both forms, which the lemmas here are about.
//
// For any number of rows: an operation adds its change to its own kind's row and alters nothing
// else in a row that is in use, so two on different kinds leave the same rows; and neither alters
// the other's room. The last lemma only cross-checks this through the whole loops, on three rows.
#include <fmt/format.h>

#include "model/proofs/theorem.hpp"
#include "model/proofs/theorems/any_stock.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

/// All that `offer` and `room` can learn of one kind.
template <Integer N>
struct Answers {
  N offer;
  N room;
  N demand_since;
  Truth<N> kept;

  Truth<N> same_as(const Answers& other) const {
    return offer == other.offer && room == other.room && demand_since == other.demand_since &&
           kept == other.kept;
  }
};

template <Integer N>
Answers<N> ask(const AnyRows<N>& rows, const AnyStockLimits<N>& bounds, const AnyChange<N>& about) {
  const N kind = about.claim.kind;
  // A stock with a list admits only the kinds that it names.
  const Truth<N> admitted = implies(bounds.listed, about.claim.named);
  Answers<N> answers{
      stock_offer(rows, kind),
      only_if(admitted, stock_room(bounds, count_rows(rows, kind), about.claim.fluid)),
      N{not_waiting}, Truth<N>{false}};
  for (const AnyRow<N>& row : rows) {
    answers.demand_since = select(row.kind == kind, row.demand_since, answers.demand_since);
    answers.kept = answers.kept || (row.kind == kind && row.kept);
  }
  return answers;
}

/// Rows for a catalogue of as many kinds. A row that was never used has a kind below zero.
template <Integer N>
AnyRows<N> enough_rows(Proof<N>& p, std::int64_t count) {
  AnyRows<N> rows;
  for (std::int64_t i = 0; i < count; ++i) {
    const AnyRow<N> row = any_row(p, fmt::format("row {}", i));
    for (const AnyRow<N>& other : rows) p.assume(!(other.kind == row.kind));
    p.assume(row.kind < N{count} && implies(row.kind < N{0}, row_is_free(row)));
    p.assume(implies(row_is_free(row), row.demand_since == N{not_waiting}));
    rows.push_back(row);
  }
  return rows;
}

Lemma operations_commute(std::int64_t count) {
  return {
      fmt::format("any two operations, through the kernels' own loops on {} rows", count),
      [count]<Integer N>(Proof<N>& p) {
        const AnyStockLimits<N> bounds = any_stock_limits(p);
        p.assume(!bounds.pooled);
        const AnyChange<N> solid = any_change(p, "the solid's");
        const AnyChange<N> fluid = any_change(p, "the fluid's");
        p.assume(solid.claim.kind == N{0} && !solid.claim.fluid && fluid.claim.kind == N{1} &&
                 fluid.claim.fluid);
        const AnyRows<N> start = enough_rows(p, count);
        for (const AnyChange<N>& change : {solid, fluid}) {
          for (const AnyRow<N>& row : start)
            p.assume(implies(row.kind == change.claim.kind,
                             row.fluid == change.claim.fluid && row.named == change.claim.named));
          // Only a kind with a row can be taken, released, or have a share of a list.
          Truth<N> has_used_row{false};
          for (const AnyRow<N>& row : start)
            has_used_row = has_used_row || (row.kind == change.claim.kind && !row_is_free(row));
          p.assume(implies(bounds.listed || !change.needs_row, has_used_row));
        }

        AnyRows<N> solid_first = start;
        AnyRows<N> fluid_first = start;
        apply_change(solid_first, solid);
        apply_change(fluid_first, fluid);
        for (const AnyRows<N>& rows : {solid_first, fluid_first})
          for (const AnyRow<N>& row : rows) p.assume(row_is_sound(row));
        p.show("the same answers",
               ask(solid_first, bounds, fluid).same_as(ask(start, bounds, fluid)) &&
                   ask(fluid_first, bounds, solid).same_as(ask(start, bounds, solid)));
        apply_change(solid_first, fluid);
        apply_change(fluid_first, solid);
        const N kind = p.natural("any kind");
        const AnyTally<N> one = count_rows(solid_first, kind);
        const AnyTally<N> other = count_rows(fluid_first, kind);
        p.show("the same contents, whatever the rows' numbers",
               same_amounts(one, other) && implies(bounds.listed, one.share == other.share) &&
                   stock_offer(solid_first, kind) == stock_offer(fluid_first, kind));
      }};
}

Lemma tallies_commute() {
  return {
      "with a row for each, no operation changes the room of the other form",
      []<Integer N>(Proof<N>& p) {
        const AnyStockLimits<N> bounds = any_stock_limits(p);
        p.assume(p.unless_broken(!bounds.pooled, Truth<N>{true}));
        const AnyChange<N> change = any_change(p, "the other form's");
        const AnyTally<N> before = any_tally(p, "before");
        AnyTally<N> after = changed(before, change, Truth<N>{false});
        after.has_row = p.flag("it has a row after");
        after.has_free_row = p.flag("a row is free after");
        p.assume((before.has_row || before.has_free_row) && (after.has_row || after.has_free_row));
        p.assume(N{0} <= after.solids_held && N{0} <= after.solids_coming &&
                 N{0} <= after.fluid_held);
        const Truth<N> fluid = !change.claim.fluid;
        p.show("the same room",
               stock_room(bounds, before, fluid) == stock_room(bounds, after, fluid));
      }};
}

}  // namespace

Theorems commuting_theorems() {
  return {
      {"stock/room"_rule,
       "solid-and-fluid-commute",
       "Any offer, room, reserve, take or deliver of a solid, and any of a fluid, give the same "
       "stock and the same answers in either order, if the stock is not one pool and has a row for "
       "every kind. It assumes that demand was stamped since the last change of settings.",
       "the stock may be one pool",
       {row_takes_its_part(), one_row_for_a_kind(), tallies_commute(), operations_commute(3)}},
  };
}

}  // namespace floorproof::proofs
