// Largest remainder, for any room, any weights and any number of them.
//
// Ranking remainders is a pigeonhole problem that Z3 cannot finish, so the kernel hands leftovers
// out one at a time, and each of its loops is proved by induction on one arbitrary element. With
// W the sum of the weights, every round keeps:
//   link   debt = room × weight − share × W, for each portion
//   range  −W < debt < W
//   order  one that was rounded up had no smaller a remainder than one that was not
//   total  Σ share + left = room, and so Σ debt = left × W
#include <fmt/format.h>

#include <numeric>

#include "model/proofs/theorem.hpp"
#include "spec/data/limits.hpp"
#include "spec/rules/kernels/share.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

template <Integer N>
struct Division {
  explicit Division(Proof<N>& p) : room{p.natural("room")}, all{p.positive("sum of weights")} {}

  Truth<N> linked(const Portion<N>& portion, N weight) const {
    return portion.debt == room * weight - portion.share * all;
  }

  N room;
  N all;
};

template <Integer N>
Portion<N> any_portion(Proof<N>& p, const std::string& name) {
  const N share = p.any(name + " share");
  return {share, p.any(name + " debt")};
}

template <Integer N>
Truth<N> in_range(N debt, N all) {
  return N{0} - all < debt && debt < all;
}

/// What the scan knows, after `seen` portions, of the one at `watched`.
template <Integer N>
Truth<N> scan_knows(const IndexedDebt<N>& best, N seen, const IndexedDebt<N>& watched) {
  const Truth<N> none = best.index == N{-1} && best.debt == N{0};
  const Truth<N> some = N{0} <= best.index && best.index < seen && N{0} < best.debt;
  return (none || some) &&
         implies(watched.index < seen,
                 watched.debt <= best.debt &&
                     implies(watched.index < best.index, watched.debt < best.debt) &&
                     implies(watched.index == best.index, watched.debt == best.debt));
}

Lemma rounding_down() {
  return {"rounding down starts each portion linked, with a debt in [0, W)",
          []<Integer N>(Proof<N>& p) {
            const Division<N> d{p};
            const N weight = p.natural("weight");
            const Portion<N> start = round_quota_down(d.room, weight, d.all);
            p.show("link", d.linked(start, weight));
            p.show("range", N{0} <= start.debt && start.debt < d.all);
          }};
}

Lemma scan() {
  return {"the scan finds the first largest debt", []<Integer N>(Proof<N>& p) {
            const N seen = p.natural("portions seen");
            const IndexedDebt<N> best{p.any("best index"), p.any("best debt")};
            const IndexedDebt<N> watched{p.natural("watched index"), p.any("watched debt")};
            const IndexedDebt<N> next{seen, p.any("next debt")};
            const N sum = p.any("sum of debts seen");
            p.assume(implies(watched.index == seen, watched.debt == next.debt));
            p.assume(scan_knows(best, seen, watched) && implies(best.debt == N{0}, sum <= N{0}));
            const IndexedDebt<N> after =
                p.unless_broken(larger_debt(best, next), larger_debt(next, best));
            p.show("base", scan_knows<N>({N{-1}, N{0}}, N{0}, watched));
            p.show("step", scan_knows(after, seen + N{1}, watched));
            p.show("a positive sum has a positive debt",
                   implies(after.debt == N{0}, sum + next.debt <= N{0}));
          }};
}

Lemma paying_keeps_link() {
  return {"a round keeps each portion linked", []<Integer N>(Proof<N>& p) {
            const Division<N> d{p};
            const N weight = p.natural("weight");
            const Portion<N> before = any_portion(p, "portion");
            p.assume(d.linked(before, weight));
            const Truth<N> chosen = p.flag("chosen");
            p.show("link",
                   d.linked(pay(before, chosen, p.unless_broken(d.all, d.all + N{1})), weight));
          }};
}

Lemma paying_keeps_order() {
  return {"a round keeps range and order for any two portions", []<Integer N>(Proof<N>& p) {
            const N all = p.positive("sum of weights");
            const N count = p.positive("portions");
            const IndexedDebt<N> best{p.natural("chosen index"), p.any("chosen debt")};
            const IndexedDebt<N> a{p.natural("a index"), p.any("a debt")};
            const IndexedDebt<N> b{p.natural("b index"), p.any("b debt")};
            p.assume(a.index < count && b.index < count && !(a.index == b.index));
            p.assume(scan_knows(best, count, a) && scan_knows(best, count, b));
            p.assume(in_range(a.debt, all) && in_range(b.debt, all));
            p.assume(rounded_in_order(a.debt, b.debt, a.index < b.index, all));
            const N a_after = pay<N>({N{0}, a.debt}, a.index == best.index, all).debt;
            const N b_after = pay<N>({N{0}, b.debt}, b.index == best.index, all).debt;
            p.show("range", in_range(a_after, all));
            p.show("order", rounded_in_order(a_after, b_after, a.index < b.index, all));
          }};
}

Lemma range_means_within_one() {
  return {"a linked portion in range is within one of its quota", []<Integer N>(Proof<N>& p) {
            const Division<N> d{p};
            const N weight = p.natural("weight");
            const Portion<N> portion = any_portion(p, "portion");
            p.assume(d.linked(portion, weight) && in_range(portion.debt, d.all));
            p.show("within one", within_one_of_quota(portion.share, d.room, weight, d.all));
          }};
}

Lemma links_add_up() {
  return {
      "links add up, so the debts come to what is left times W", []<Integer N>(Proof<N>& p) {
        const Division<N> d{p};
        const N weights = p.natural("weights so far");
        const N weight = p.natural("weight");
        const Portion<N> sum = any_portion(p, "summed");
        const Portion<N> next = any_portion(p, "next");
        p.assume(d.linked(sum, weights) && d.linked(next, weight));
        p.show("step", d.linked({sum.share + next.share, sum.debt + next.debt}, weights + weight));
        p.show("end", implies(weights == d.all, sum.debt == (d.room - sum.share) * d.all));
      }};
}

Lemma few_are_left() {
  return {"fewer are left over than there are portions", []<Integer N>(Proof<N>& p) {
            const N all = p.positive("sum of weights");
            const N count = p.positive("portions");
            const N debts = p.natural("sum of debts");
            const N debt = p.natural("next debt");
            const N left = p.any("left");
            p.assume(debts < count * all && debt < all);
            p.show("step", debts + debt < (count + N{1}) * all);
            p.show("end", implies(debts == left * all, N{0} <= left && left < count));
            p.show("some debt is owed while any is left", implies(N{0} < left, N{0} < left * all));
          }};
}

Lemma one_is_paid() {
  return {"a round pays exactly one portion", []<Integer N>(Proof<N>& p) {
            const N chosen = p.natural("chosen index");
            const N index = p.natural("index");
            const Portion<N> before = any_portion(p, "portion");
            const Portion<N> after = pay(before, chosen == index, p.positive("sum of weights"));
            const N paid = only_if(chosen < index, N{1}) + after.share - before.share;
            p.show("step", paid == only_if(chosen < index + N{1}, N{1}));
          }};
}

/// The loops themselves, rather than their steps.
Lemma whole_round(std::size_t count) {
  return {fmt::format("the kernel's own round, on {} portions", count),
          [count]<Integer N>(Proof<N>& p) {
            const N left = p.natural("left");
            std::vector<Portion<N>> portions;
            Truth<N> owed{false};
            for (std::size_t i = 0; i < count; ++i) {
              portions.push_back({N{0}, p.any(fmt::format("debt {}", i))});
              owed = owed || N{0} < portions.back().debt;
            }
            p.assume(implies(N{0} < left, owed));
            const N after = hand_out_leftover(portions, left, p.positive("sum of weights"));
            N paid{0};
            for (const Portion<N>& portion : portions) paid = paid + portion.share;
            p.show("total", paid + p.unless_broken(after, left) == left);
            p.show("one fewer is left", after == at_least_zero(left - N{1}));
          }};
}

Lemma no_weights() {
  return {"with no weight at all, nobody has a share", []<Integer N>(Proof<N>& p) {
            for (const N& part : share(p.natural("room"), std::vector<N>(3, N{0})))
              p.show("no share", part == N{0});
          }};
}

Lemma at_least_one_run() {
  return {"a share is at least the weight times the headroom", []<Integer N>(Proof<N>& p) {
            const Division<N> d{p};
            const N weight = p.natural("weight");
            const N headroom = p.positive("headroom");
            const N share = p.any("share");
            p.assume(p.unless_broken(headroom * d.all, headroom * d.all - N{1}) <= d.room);
            p.assume(within_one_of_quota(share, d.room, weight, d.all));
            p.show("enough", headroom * weight <= share);
            p.show("a recipe that is off has none", implies(weight == N{0}, share == N{0}));
          }};
}

enum class Guarantee : std::uint8_t { add_up, within_one, ties, one_run };

/// The other lemmas are on the kernel's parts, and would hold if it put them together wrongly.
Lemma whole_share(Guarantee guarantee, const std::vector<std::int64_t>& weights) {
  return {fmt::format("the whole kernel, on any room and the weights {}", fmt::join(weights, ", ")),
          [=]<Integer N>(Proof<N>& p) {
            const N room = p.natural("room");
            const N headroom = p.positive("headroom");
            const N all{std::reduce(weights.begin(), weights.end())};
            std::vector<N> terms;
            for (const std::int64_t weight : weights) terms.push_back(N{weight});
            const std::vector<N> shares = share(room, terms);
            const auto debt = [&](std::size_t i) { return room * terms[i] - shares[i] * all; };
            N sum{0};
            Truth<N> each{true};
            for (std::size_t i = 0; i < shares.size(); ++i) {
              sum = sum + shares[i];
              if (guarantee == Guarantee::one_run)
                each = each && implies(headroom * all <= room, headroom * terms[i] <= shares[i]);
              else if (guarantee != Guarantee::add_up)
                each = each && within_one_of_quota(shares[i], room, terms[i], all);
              for (std::size_t j = 0; guarantee == Guarantee::ties && j < shares.size(); ++j)
                each = each && rounded_in_order(debt(i), debt(j), Truth<N>{i < j}, all);
            }
            p.show("every share", each);
            p.show("the sum", sum == room);
          }};
}

std::vector<Lemma> with_whole_share(std::vector<Lemma> lemmas, Guarantee guarantee) {
  lemmas.push_back(whole_share(guarantee, {1, 1, 1}));
  lemmas.push_back(whole_share(guarantee, {2, 0, 3}));
  return lemmas;
}

}  // namespace

Theorems share_theorems() {
  const RuleId rule = "machine/shares"_rule;
  std::vector<Lemma> sum{rounding_down(), links_add_up(), few_are_left(), one_is_paid(),
                         no_weights()};
  for (const std::size_t count : {std::size_t{2}, limits::recipes_per_type, limits::buffer_rows})
    sum.push_back(whole_round(count));
  return {
      {rule, "add-up",
       "The shares add up to the room exactly, unless every weight is zero; then all are zero.",
       "a leftover is handed out without being counted",
       with_whole_share(std::move(sum), Guarantee::add_up)},
      {rule, "within-one-of-quota", "Each share is less than one away from its exact quota.",
       "a payment takes too much off the debt",
       with_whole_share({paying_keeps_link(), paying_keeps_order(), range_means_within_one()},
                        Guarantee::within_one)},
      {rule, "ties-to-the-earlier",
       "Leftovers go to the largest remainders, and to the earlier recipe on a tie.",
       "the later portion wins a tie",
       with_whole_share({scan(), paying_keeps_order()}, Guarantee::ties)},
      {rule, "none-below-one-run",
       "A recipe that is on has room for at least `headroom` runs, and one that is off has none.",
       "the room is one short of the headroom",
       with_whole_share({at_least_one_run()}, Guarantee::one_run)},
  };
}

}  // namespace floorproof::proofs
