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
      fmt::format("on a stock of {} rows", count), [count]<Integer N>(Proof<N>& p) {
        const AnyTerms<N> terms = any_terms(p);
        const Truth<N> yes{true};
        const Arrival<N> solid{{N{0}, !yes, p.flag("the solid is named")}, N{million}};
        const Arrival<N> fluid{{N{1}, yes, p.flag("the fluid is named")},
                               p.natural("fluid offered")};
        p.assume(p.unless_broken(!terms.pooled, yes));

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

}  // namespace

Theorems commuting_theorems() {
  return {
      {"stock/room"_rule,
       "solid-and-fluid-commute",
       "Delivering a solid and delivering a fluid give the same stock and the same answers in "
       "either "
       "order, if the stock is not one pool and has rows for both.",
       "the stock may be one pool",
       {deliveries_commute(2), deliveries_commute(3)},
       "stocks of up to 3 rows"},
  };
}

}  // namespace floorproof::proofs
