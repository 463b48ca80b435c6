// A floor index is never taken for another entity.
#include <fmt/format.h>

#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/claim.hpp"
#include "spec/rules/kernels/index.hpp"
#include "spec/rules/kernels/stock.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

template <Integer N>
Claim<Uniform<N>> any_claim(Proof<N>& p, const std::string& name) {
  return {p.flag(name + " is fetching"), p.flag(name + " is addressed"),
          p.flag(name + " is sweeping")};
}

Lemma index_is_never_mistaken() {
  return {"an entity goes or a rebuild runs, while a claim refers to its index",
          []<Integer N>(Proof<N>& p) {
            using Life = IndexLife<Truth<N>>;
            using Any = Claim<Uniform<N>>;
            const Life life{p.flag("the index is given"), p.flag("the index is dead")};
            const Any claim = any_claim(p, "the claim");
            const Truth<N> is_source = p.flag("the index is its source");
            const N meant = p.any("serial that it was meant for");
            const N holder = p.any("serial of the index's holder");
            const auto refers = [&](const Any& each) {
              return select(is_source, each.fetching, each.addressed);
            };
            const auto sound = [&](const Any& each, const Life& index, N serial) {
              return implies(refers(each), index.given && (index.dead || serial == meant));
            };
            p.assume(sound(claim, life, holder));
            p.show("it finds what it was meant for, or nothing",
                   implies(refers(claim) && finds_entity(life), holder == meant));
            p.show("a removal keeps this", sound(claim, retire_index(life), holder));

            const Life freed = free_if_dead(life);
            const Truth<N> reused = !freed.given && p.flag("a new entity takes it");
            const Life after{freed.given || reused, freed.dead};
            const Truth<N> gone = !finds_entity(p.unless_broken(life, after));
            const Any kept = lose_ends(claim, gone && is_source, gone && !is_source).claim;
            p.show("a rebuild keeps this",
                   sound(kept, after, select(reused, p.any("the new entity's serial"), holder)));
          }};
}

}  // namespace

Theorems claim_theorems() {
  return {
      {"topology/index"_rule,
       "reuse-is-safe",
       "A stack or job finds the machine that it was meant for, or nothing. A removal keeps that "
       "so, and so does a rebuild that reuses the index.",
       "indexes are given out before dead ones are dropped",
       {index_is_never_mistaken()}},
  };
}

}  // namespace floorproof::proofs
