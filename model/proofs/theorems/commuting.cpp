// Two atomic operations that give the same state and the same answers in either order.
#include <fmt/core.h>

#include "model/proofs/book.hpp"
#include "model/proofs/theorems/stocks.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

template <Integer N>
struct Arrival {
  RowClaim<Uniform<N>> claim;
  N amount;
};

/// Asks for room and delivers what fits, as a belt or a pipe does. The answer is what moved.
template <Integer N>
N deliver_what_fits(AnyRows<N>& rows, const AnyTerms<N>& terms, const Arrival<N>& arrival) {
  const N room = stock_room(terms, count_rows(rows, arrival.claim.kind), arrival.claim.fluid);
  const N moved = least(arrival.amount, room);
  find_row(rows, arrival.claim, N{0} < moved);
  add_to_row(rows, arrival.claim.kind, &AnyRow<N>::held, moved);
  return moved;
}

Lemma deliveries_commute(std::size_t count) {
  return {
      fmt::format("the kernels' own loops, on {} rows", count), [count]<Integer N>(Proof<N>& p) {
        const AnyTerms<N> terms = any_terms(p);
        const Truth<N> yes{true};
        const Arrival<N> solid{{N{0}, !yes, p.flag("the solid is named")}, N{million}};
        const Arrival<N> fluid{{N{1}, yes, p.flag("the fluid is named")},
                               p.natural("fluid offered")};
        p.assume(!terms.pooled);

        AnyRows<N> rows;
        N spare{0};
        for (std::size_t i = 0; i < count; ++i) {
          const AnyRow<N> row = any_row(p, fmt::format("row {}", i));
          for (const AnyRow<N>& other : rows) p.assume(!(other.kind == row.kind));
          p.assume(implies(row.kind == N{0}, !row.fluid) && implies(row.kind == N{1}, row.fluid));
          p.assume(implies(row_is_free(row), row.share == N{0}));
          spare = spare + only_if(row_is_free(row) || row.kind == N{0} || row.kind == N{1}, N{1});
          rows.push_back(row);
        }
        p.assume(N{2} <= spare);

        AnyRows<N> other_way = rows;
        const N solid_first = deliver_what_fits(rows, terms, solid);
        const N fluid_second = deliver_what_fits(rows, terms, fluid);
        const N fluid_first = deliver_what_fits(other_way, terms, fluid);
        const N solid_second = deliver_what_fits(other_way, terms, solid);
        p.show("the same answers", solid_first == solid_second && fluid_first == fluid_second);
        const N kind = p.any("any kind");
        const AnyTally<N> one = count_rows(rows, kind);
        const AnyTally<N> other = count_rows(other_way, kind);
        p.show("the same contents, whatever the rows' numbers",
               one.own == other.own && one.share == other.share &&
                   stock_offer(rows, kind) == stock_offer(other_way, kind));
      }};
}

/// The tally once `moved` of a kind is in its row, for that kind itself or for another.
template <Integer N>
AnyTally<N> with_delivery(AnyTally<N> tally, Truth<N> same_kind, Truth<N> fluid, N moved) {
  tally.own = tally.own + only_if(same_kind, moved);
  tally.solids_held = tally.solids_held + only_if(!fluid, moved);
  tally.fluid_held = tally.fluid_held + only_if(fluid, moved);
  return tally;
}

Lemma row_takes_its_part() {
  return {"one row's part in a delivery changes any kind's tally by that delivery alone",
          []<Integer N>(Proof<N>& p) {
            const RowClaim<Uniform<N>> claim{p.any("kind"), p.flag("fluid"), p.flag("named")};
            const N moved = p.natural("moved");
            const N kind = p.any("any kind");
            const AnyRow<N> before = any_row(p, "row");
            p.assume(implies(before.kind == claim.kind, before.fluid == claim.fluid));
            p.assume(implies(row_is_free(before), before.share == N{0}));
            AnyRows<N> after{before};
            offer_row(after.front(), claim, p.flag("a row is still wanted"));
            add_to_row(after, claim.kind, &AnyRow<N>::held, moved);

            const AnyTally<N> due =
                with_delivery(count_rows<Uniform<N>>({before}, kind), kind == claim.kind,
                              claim.fluid, only_if(after.front().kind == claim.kind, moved));
            const AnyTally<N> got = count_rows(after, kind);
            p.show("the tally", got.own == due.own && got.share == due.share &&
                                    got.solids_held == due.solids_held &&
                                    got.solids_coming == due.solids_coming &&
                                    got.fluid_held == due.fluid_held);
            p.show("a row changes kind only if it was free, and only to this kind",
                   after.front().kind == before.kind ||
                       (row_is_free(before) && after.front().kind == claim.kind));
          }};
}

Lemma tallies_commute() {
  return {
      "with a row for each, neither delivery changes the other's room", []<Integer N>(Proof<N>& p) {
        const AnyTerms<N> terms = any_terms(p);
        const Truth<N> yes{true};
        p.assume(p.unless_broken(!terms.pooled, yes));
        const Truth<N> fluid = p.flag("the kind asked about is the fluid");
        const AnyTally<N> before = any_tally(p, "before");
        AnyTally<N> after = with_delivery(before, !yes, !fluid, p.natural("moved of the other"));
        after.has_row = p.flag("it has a row after");
        after.has_free_row = p.flag("a row is free after");
        p.assume((before.has_row || before.has_free_row) && (after.has_row || after.has_free_row));
        p.show("the same room",
               stock_room(terms, before, fluid) == stock_room(terms, after, fluid));
      }};
}

}  // namespace

Theorems commuting_theorems() {
  return {
      {"stock/room"_rule,
       "solid-and-fluid-commute",
       "Delivering a solid and delivering a fluid give the same stock and the same answers in "
       "either order, if the stock is not one pool and has a row for each. It assumes that a free "
       "row has no share, which can be false for the one frame after a setting changes.",
       "the stock may be one pool",
       {row_takes_its_part(), one_row_for_a_kind(), tallies_commute(), deliveries_commute(2)}},
  };
}

}  // namespace floorproof::proofs
