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
using AnyTerms = kernel::StockTerms<Uniform<N>>;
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
AnyTerms<N> any_terms(Proof<N>& p) {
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

/// The induction step of `find_row`: rows before this one hold `given` new copies of the kind.
inline Lemma one_row_for_a_kind() {
  return {
      "a kind that wants a row gets the first free one, and no other", []<Integer N>(Proof<N>& p) {
        const kernel::RowClaim<Uniform<N>> claim{p.any("kind"), p.flag("fluid"), p.flag("named")};
        const Truth<N> needed = p.flag("it needs a row");
        const Truth<N> wanted = p.flag("it still wants one");
        const N given = p.natural("rows given so far");
        AnyRow<N> row = any_row(p, "row");
        const auto invariant = [&](Truth<N> wants, N count) {
          return implies(wants, needed) && count == only_if(needed && !wants, N{1});
        };
        p.assume(invariant(wanted, given) && implies(needed, !(row.kind == claim.kind)));
        const Truth<N> was_free = kernel::row_is_free(row);
        const N old_kind = row.kind;
        const Truth<N> still = kernel::offer_row(row, claim, wanted);
        p.show("step", invariant(still, given + only_if(!(row.kind == old_kind), N{1})));
        p.show("a free row ends the search", implies(was_free, !still));
      }};
}

}  // namespace floorproof::proofs
