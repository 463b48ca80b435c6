// Arbitrary stocks, for the theorems that are about one.
#pragma once

#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/stock.hpp"

namespace floorproof::proofs {

template <Integer N>
using AnyRow = kernel::Row<Uniform<N>>;
template <Integer N>
using AnyRows = std::vector<AnyRow<N>>;
template <Integer N>
using AnyStockLimits = kernel::StockLimits<Uniform<N>>;
template <Integer N>
using AnyTally = kernel::Tally<Uniform<N>>;

template <Integer N>
AnyRow<N> any_row(Proof<N>& p, const std::string& name) {
  const AnyRow<N> row{
      p.any(name + " kind"),     p.flag(name + " is fluid"), p.flag(name + " is named"),
      p.flag(name + " is kept"), p.any(name + " held"),      p.any(name + " share"),
      p.any(name + " coming"),   p.any(name + " reserved"),  p.any(name + " demand since")};
  p.assume(kernel::row_is_sound(row));
  return row;
}

template <Integer N>
AnyStockLimits<N> any_stock_limits(Proof<N>& p) {
  return {p.flag("pooled"), p.flag("listed"), p.natural("room"), p.natural("queue limit"),
          p.flag("the queue counts what is coming")};
}

/// What any number of rows could come to.
template <Integer N>
AnyTally<N> any_tally(Proof<N>& p, const std::string& name) {
  return {p.flag(name + " has a row"),      p.flag(name + " has a free row"),
          p.natural(name + " share"),       p.natural(name + " own"),
          p.natural(name + " solids held"), p.natural(name + " solids coming"),
          p.natural(name + " fluid held")};
}

/// What any `reserve`, `take` or `deliver` does to a stock.
template <Integer N>
struct AnyChange {
  kernel::RowClaim<Uniform<N>> claim;
  Truth<N> needs_row;
  N held;
  N inbound;
  N outbound;
};

template <Integer N>
AnyChange<N> any_change(Proof<N>& p, const std::string& name) {
  return {
      {p.any(name + " kind"), p.flag(name + " kind is a fluid"), p.flag(name + " kind is named")},
      p.flag(name + " kind needs a row"),
      p.any(name + " gain in held"),
      p.any(name + " gain in coming"),
      p.any(name + " gain in reserved")};
}

template <Integer N>
void add_change(AnyRows<N>& rows, const AnyChange<N>& change) {
  kernel::add_to_row(rows, change.claim.kind, &AnyRow<N>::held, change.held);
  kernel::add_to_row(rows, change.claim.kind, &AnyRow<N>::inbound, change.inbound);
  kernel::add_to_row(rows, change.claim.kind, &AnyRow<N>::outbound, change.outbound);
}

/// The tally once the change is in its row, for that kind itself or for another.
template <Integer N>
AnyTally<N> changed(AnyTally<N> tally, const AnyChange<N>& change, Truth<N> same_kind) {
  tally.own = tally.own + only_if(same_kind, change.held + change.inbound);
  tally.solids_held = tally.solids_held + only_if(!change.claim.fluid, change.held);
  tally.solids_coming = tally.solids_coming + only_if(!change.claim.fluid, change.inbound);
  tally.fluid_held = tally.fluid_held + only_if(change.claim.fluid, change.held);
  return tally;
}

template <Integer N>
Truth<N> same_amounts(const AnyTally<N>& a, const AnyTally<N>& b) {
  return a.own == b.own && a.solids_held == b.solids_held && a.solids_coming == b.solids_coming &&
         a.fluid_held == b.fluid_held;
}

inline Lemma row_takes_its_part() {
  return {"one row's part in an operation changes any kind's tally by that operation alone",
          []<Integer N>(Proof<N>& p) {
            const AnyChange<N> change = any_change(p, "the operation's");
            const N kind = p.any("any kind");
            const AnyRow<N> before = any_row(p, "row");
            p.assume(implies(before.kind == change.claim.kind, before.fluid == change.claim.fluid));
            AnyRows<N> after{before};
            kernel::offer_row(after.front(), change.claim, p.flag("a row is still wanted"));
            add_change(after, change);
            const AnyTally<N> was = kernel::count_rows<Uniform<N>>({before}, kind);
            const AnyTally<N> got = kernel::count_rows(after, kind);
            const Truth<N> same_kind = kind == change.claim.kind;
            const Truth<N> its_row = after.front().kind == change.claim.kind;
            p.show("the kind's row takes the whole change",
                   implies(its_row, same_amounts(got, changed(was, change, same_kind))));
            p.show("any other row takes none", implies(!its_row, same_amounts(got, was)));
            p.show("a row in use keeps its share",
                   implies(!kernel::row_is_free(before), got.share == was.share));
            p.show("a row in use keeps its kind, stamp and flags, and a free one is at most wiped",
                   select(kernel::row_is_free(before),
                          after.front().demand_since == before.demand_since ||
                              after.front().demand_since == N{kernel::not_waiting},
                          after.front().kind == before.kind &&
                              after.front().demand_since == before.demand_since &&
                              after.front().named == before.named) &&
                       after.front().kept == before.kept);
            p.show("what is offered changes for that kind alone",
                   kernel::stock_offer(after, kind) ==
                       kernel::stock_offer<Uniform<N>>({before}, kind) +
                           only_if(its_row && same_kind, change.held - change.outbound));
          }};
}

inline Lemma one_row_for_a_kind() {
  return {
      "a kind that has no row is offered each row in turn", []<Integer N>(Proof<N>& p) {
        const kernel::RowClaim<Uniform<N>> claim{p.any("kind"), p.flag("fluid"), p.flag("named")};
        const auto [wants, given] = p.loop(
            "the rows", std::array{N{1}, N{0}},
            [](N wanted, N rows) {
              return N{0} <= wanted && N{0} <= rows && wanted + rows == N{1};
            },
            [&](N wanted, N rows) {
              AnyRow<N> row = any_row(p, "row");
              p.assume(!(row.kind == claim.kind));
              const Truth<N> was_free = kernel::row_is_free(row);
              const Truth<N> still = kernel::offer_row(row, claim, wanted == N{1});
              p.show("a free row ends the search", implies(was_free, !still));
              return std::array{only_if(still, N{1}), rows + only_if(row.kind == claim.kind, N{1})};
            });
        p.show("it has one row, or still wants one", given == N{1} - wants);
      }};
}

}  // namespace floorproof::proofs
