// Recount equals release.
//
// Take any one counter, at either end. A recount gives it the sum, over all claims, of what each
// counts for there: that of the claims before one, that one's, and that of the claims after it.
// Each step changes one claim, so keeping this sum is the whole induction, for any number of them.
#include <fmt/format.h>

#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/claim.hpp"
#include "spec/rules/kernels/index.hpp"
#include "spec/rules/kernels/stock.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

enum class Move : std::uint8_t { open, address, pick_up, arrive, lose };
constexpr auto words_for(Move) {
  return word_list("a job opens", "cargo is loaded or re-addressed", "a bot picks up",
                   "cargo arrives", "an end is lost");
}

template <Integer N>
Claim<Uniform<N>> any_claim(Proof<N>& p, const std::string& name) {
  return {p.flag(name + " is fetching"), p.flag(name + " is addressed"),
          p.flag(name + " is sweeping")};
}

/// Assumes the state that the reference takes this step from.
template <Integer N>
ClaimStep<Uniform<N>> take_step(Proof<N>& p, Move move, const Claim<Uniform<N>>& claim) {
  using D = Uniform<N>;
  if (move == Move::open || move == Move::address) p.assume(!claim.fetching && !claim.addressed);
  if (move == Move::pick_up) p.assume(claim.fetching);
  if (move == Move::arrive) p.assume(!claim.fetching && claim.addressed);
  switch (move) {
    case Move::open: return open_job<D>(p.flag("the job sweeps"));
    case Move::address: return address_cargo<D>();
    case Move::pick_up: return pick_up(claim);
    case Move::arrive: return arrive(claim);
    case Move::lose: break;
  }
  const Truth<N> source_lost = p.flag("source lost");
  ClaimStep<D> step = lose_ends(claim, source_lost, p.flag("destination lost"));
  step.at_destination =
      p.unless_broken(step.at_destination, only_if(!source_lost, step.at_destination));
  return step;
}

Lemma step_keeps_counters(Move move) {
  return {std::string{word(move)}, [move]<Integer N>(Proof<N>& p) {
            const auto claim = any_claim(p, "the claim");
            const auto step = take_step(p, move, claim);
            const Truth<N> from_here = p.flag("its source is this counter");
            const Truth<N> to_here = p.flag("its destination is this counter");
            const N others = p.natural("claims before it") + p.natural("claims after it");
            const auto recount = [&](const Claim<Uniform<N>>& mine) {
              return others + only_if(from_here, counted_at_source(mine)) +
                     only_if(to_here, counted_at_destination(mine));
            };
            const N released = recount(claim) + only_if(from_here, step.at_source) +
                               only_if(to_here, step.at_destination);
            p.show("the counter equals a recount", released == recount(step.claim));
          }};
}

/// The real row operation, folded over a few claims as the rebuild does.
Lemma recount_loop(std::size_t count) {
  return {fmt::format("the recount's own loop, over {} claims", count),
          [count]<Integer N>(Proof<N>& p) {
            using R = Row<Uniform<N>>;
            const Truth<N> no{false};
            const N kind = p.any("the row's kind");
            std::vector<R> rows{{kind, no, no, no, N{0}, N{0}, N{0}, N{0}, N{0}}};
            N sum{0};
            for (std::size_t i = 0; i < count; ++i) {
              const auto claim = any_claim(p, fmt::format("claim {}", i));
              const N its_kind = p.any(fmt::format("kind of claim {}", i));
              add_to_row(rows, its_kind, &R::inbound, counted_at_destination(claim));
              sum = sum + only_if(its_kind == kind, counted_at_destination(claim));
            }
            p.show("the row holds the sum", rows.front().inbound == sum);
          }};
}

Lemma one_loss_frees_both() {
  return {
      "a job or stack loses an end", []<Integer N>(Proof<N>& p) {
        const auto claim = any_claim(p, "the claim");
        const Truth<N> source_lost = p.flag("source lost");
        const Truth<N> destination_lost = p.flag("destination lost");
        const auto after =
            lose_ends(claim, p.unless_broken(source_lost, Truth<N>{false}), destination_lost).claim;
        const Truth<N> holds_nothing =
            counted_at_source(after) == N{0} && counted_at_destination(after) == N{0};
        p.show("an empty job that loses either end holds nothing",
               implies(claim.fetching && (source_lost || destination_lost), holds_nothing));
        p.show("nothing is held without a destination", implies(destination_lost, holds_nothing));
        p.show("cargo outlives its source",
               implies(!claim.fetching && !destination_lost, after.addressed == claim.addressed));
      }};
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
  std::vector<Lemma> steps;
  for (const Move move : every<Move>()) steps.push_back(step_keeps_counters(move));
  steps.push_back(recount_loop(8));
  return {
      {"claim/recount"_rule, "equals-release",
       "For any number of stacks and jobs, releasing each reservation as it goes leaves every "
       "counter, at both ends, equal to a recount. It says nothing of what reads a counter before "
       "the recount.",
       "a job that loses its source keeps its room at the destination", std::move(steps)},
      {"claim/release"_rule,
       "losing-one-end-frees-the-other",
       "An empty job that loses either end gives up both, and cargo keeps its destination when "
       "only its source goes.",
       "the loss of a source goes unnoticed",
       {one_loss_frees_both()}},
      {"topology/index"_rule,
       "reuse-is-safe",
       "However often an index is reused, a stack or job finds the machine that it was meant for, "
       "or nothing.",
       "indexes are given out before dead ones are dropped",
       {index_is_never_mistaken()}},
  };
}

}  // namespace floorproof::proofs
