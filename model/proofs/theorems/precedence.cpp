// Who goes first, and who may give to whom.
#include "model/proofs/theorem.hpp"
#include "spec/rules/kernels/order.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

Lemma turn_comes_nearer() {
  return {
      "one turn is given while a side waits", []<Integer N>(Proof<N>& p) {
        const N last = p.between("last side served", 0, 3);
        const N side = p.between("the waiting side", 0, 3);
        const N served = p.between("a side served since it began to wait", 0, 3);
        const std::array waiting{p.flag("north waits"), p.flag("east waits"), p.flag("south waits"),
                                 p.flag("west waits")};
        const auto waits = [&](N which) {
          Truth<N> found{false};
          std::int64_t each = 0;
          for (const Truth<N>& flag : waiting) found = select(which == N{each++}, flag, found);
          return found;
        };
        const auto turns_away = [](N from, N to) { return to - from + only_if(to <= from, N{4}); };
        p.assume(waits(side));
        const N next = next_in_turn(p.unless_broken(last, N{3}), waiting);
        const auto comes_after = [&](N from) {
          return turns_away(from, side) < turns_away(from, served);
        };
        p.show("the turn goes to a side that waits", waits(next));
        p.show("it is served, or is nearer than the four turns it began at",
               next == side || turns_away(next, side) < turns_away(last, side));
        p.show("a side that is served falls behind it",
               implies(next == served && !(next == side), comes_after(next)));
        p.show(
            "and stays behind it",
            implies(comes_after(last), !(next == served) && (next == side || comes_after(next))));
      }};
}

template <Integer N>
Rank<N> any_rank(Proof<N>& p, const std::string& name) {
  return {p.any(name + " priority"), p.any(name + " waiting since"), p.any(name + " serial"),
          p.any(name + " kind")};
}

Lemma ranks_are_totally_ordered() {
  return {"any three demands", []<Integer N>(Proof<N>& p) {
            const Rank<N> a = any_rank(p, "a's");
            const Rank<N> b = any_rank(p, "b's");
            const Rank<N> c = any_rank(p, "c's");
            Rank<N> seen = b;
            seen.serial = p.unless_broken(b.serial, a.serial);
            p.show("none outranks itself", !outranks(a, a));
            p.show("it is transitive", implies(outranks(a, b) && outranks(b, c), outranks(a, c)));
            p.show("two machines, or two kinds, never tie",
                   (a.serial == b.serial && a.kind == b.kind) ||
                       outranks(a, seen) == !outranks(seen, a));
            p.show("priority comes first", implies(b.priority < a.priority, outranks(a, b)));
            p.show("then the longer wait",
                   implies(a.priority == b.priority && a.waiting_since < b.waiting_since,
                           outranks(a, b)));
          }};
}

template <Integer N>
Trader<N> any_trader(Proof<N>& p, const std::string& name) {
  return {p.any(name + " priority"), p.flag(name + " takes and gives"),
          p.flag(name + " is supplied"), p.flag(name + " refuses supply")};
}

Lemma chains_climb() {
  return {
      "a chain of stocks passes a component on", []<Integer N>(Proof<N>& p) {
        const N first = p.any("the first's priority");
        const auto [passes, last] = p.loop(
            "the chain", std::array{N{0}, first},
            [&](N count, N priority) { return N{0} <= count && first + count <= priority; },
            [&](N count, N priority) {
              Trader<N> giver = any_trader(p, "the giver");
              const Trader<N> taker = any_trader(p, "the taker");
              giver.priority = p.unless_broken(priority, priority - N{1});
              p.assume(giver.takes_and_gives && taker.takes_and_gives && may_give(giver, taker));
              return std::array{count + N{1}, taker.priority};
            });
        p.show("the last is above the first, so it is not the first",
               implies(N{0} < passes, first < last));
      }};
}

Lemma supply_is_refused() {
  return {"any giver and taker", []<Integer N>(Proof<N>& p) {
            const Trader<N> giver = any_trader(p, "the giver");
            const Trader<N> taker = any_trader(p, "the taker");
            const Truth<N> allowed =
                p.unless_broken(may_give(giver, taker), may_give(taker, giver));
            p.show("a supplied machine gives nothing to one that refuses",
                   implies(giver.supplied && taker.refuses_supply, !allowed));
            p.show("nothing else is forbidden",
                   implies(!(giver.supplied && taker.refuses_supply) &&
                               !(giver.takes_and_gives && taker.takes_and_gives),
                           allowed));
          }};
}

}  // namespace

Theorems precedence_theorems() {
  return {
      {"law/turns"_rule,
       "fair-within-a-round",
       "Each turn at a splitter or a rail join serves a waiting side, or brings it nearer than the "
       "four turns that it began at, and puts the side that it serves behind it.",
       "each round starts again at north",
       {turn_comes_nearer()}},
      {"demand/order"_rule,
       "is-a-strict-total-order",
       "Demand order is a strict total order, by priority and then by the longer wait, so sorting "
       "by it has one result.",
       "age breaks no tie",
       {ranks_are_totally_ordered()}},
      {"give/uphill"_rule,
       "admits-no-cycle",
       "No chain of stocks, of any length, can pass a component back to where it began by the "
       "test of the giving rules. That test forbids only one thing more: a supplied stock to a "
       "refuser.",
       "a stock may give to one of equal priority",
       {chains_climb(), supply_is_refused()}},
  };
}

}  // namespace floorproof::proofs
