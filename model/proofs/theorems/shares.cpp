// Largest remainder, for any room, any weights and any number of them.
//
// Ranking remainders is a pigeonhole problem that Z3 cannot finish, so the kernel hands leftovers
// out one at a time. The lemmas follow its loops, with sums and two watched portions for its list.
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

/// The scan of a round, over `count` portions whose debts come to `owed`.
template <Integer N>
IndexedDebt<N> scan(Proof<N>& p, N count, N owed, std::initializer_list<IndexedDebt<N>> watched) {
  const auto [seen, index, debt, sum] = p.loop(
      "the scan", std::array{N{0}, N{-1}, N{0}, N{0}},
      [&](N done, N best, N largest, N total) {
        Truth<N> knows = N{0} <= done && implies(largest == N{0}, total <= N{0});
        for (const IndexedDebt<N>& each : watched)
          knows = knows && scan_knows<N>({best, largest}, done, each);
        return knows;
      },
      [&](N done, N best, N largest, N total) {
        const IndexedDebt<N> next{done, p.any("next debt")};
        for (const IndexedDebt<N>& each : watched)
          p.assume(implies(each.index == done, each.debt == next.debt));
        const IndexedDebt<N> after = watched.size() == 1
                                         ? larger_debt<N>({best, largest}, next)
                                         : p.unless_broken(larger_debt<N>({best, largest}, next),
                                                           larger_debt<N>(next, {best, largest}));
        return std::array{done + N{1}, after.index, after.debt, total + next.debt};
      });
  p.assume(seen == count && sum == owed);
  return {index, debt};
}

/// What paying the chosen portion adds to the sums of the shares and of the debts.
template <Integer N>
Portion<N> pay_each(Proof<N>& p, N count, Truth<N> any, N chosen, N all) {
  const auto [seen, shares, debts] = p.loop(
      "paying", std::array{N{0}, N{0}, N{0}},
      [&](N done, N gained, N owed) {
        const Truth<N> is_paid = any && N{0} <= chosen && chosen < done;
        return N{0} <= done && gained == only_if(is_paid, N{1}) &&
               owed == N{0} - only_if(is_paid, all);
      },
      [&](N done, N gained, N owed) {
        const Portion<N> after = pay<N>({gained, owed}, any && chosen == done, all);
        return std::array{done + N{1}, after.share, after.debt};
      });
  p.assume(seen == count);
  return {shares, debts};
}

Lemma shares_add_up() {
  return {"any number of portions are rounded down, and the leftovers handed out",
          []<Integer N>(Proof<N>& p) {
            const Division<N> d{p};
            const std::array rounded = p.loop(
                "rounding down", std::array{N{0}, N{0}, N{0}, N{0}},
                [&](N seen, N weights, N shares, N debts) {
                  return d.linked({shares, debts}, weights) && N{0} <= debts &&
                         debts + seen <= seen * d.all;
                },
                [&](N seen, N weights, N shares, N debts) {
                  const N weight = p.natural("weight");
                  const Portion<N> next = round_quota_down(d.room, weight, d.all);
                  return std::array{seen + N{1}, weights + weight, shares + next.share,
                                    debts + next.debt};
                });
            const N count = rounded[0];
            p.assume(N{0} < count && rounded[1] == d.all);
            const auto [rounds, unpaid, given, debts] = p.loop(
                "handing out", std::array{N{1}, d.room - rounded[2], rounded[2], rounded[3]},
                [&](N round, N left, N shares, N owed) {
                  return shares + left == d.room && owed == left * d.all && N{0} <= left &&
                         (left == N{0} || left + round <= count);
                },
                [&](N round, N left, N shares, N owed) {
                  const Truth<N> any = N{0} < left;
                  const Portion<N> paid =
                      pay_each(p, count, any, scan(p, count, owed, {{count, N{0}}}).index, d.all);
                  return std::array{round + N{1}, left - only_if(any, N{1}), shares + paid.share,
                                    owed + paid.debt};
                });
            p.assume(rounds == count);
            p.show("they add up", given == d.room);
          }};
}

Lemma shares_are_in_order() {
  return {"any two of any number of portions, through any number of rounds",
          []<Integer N>(Proof<N>& p) {
            const Division<N> d{p};
            const N count = p.positive("portions");
            const N a = p.natural("one's place");
            const N b = p.natural("the other's place");
            const N weight = p.natural("one's weight");
            p.assume(a < count && b < count && !(a == b));
            const Portion<N> start = round_quota_down(d.room, weight, d.all);
            const N other = round_quota_down(d.room, p.natural("the other's weight"), d.all).debt;
            const auto [share, debt, others_debt] = p.loop(
                "handing out", std::array{start.share, start.debt, other},
                [&](N a_share, N a_debt, N b_debt) {
                  return d.linked({a_share, a_debt}, weight) && in_range(a_debt, d.all) &&
                         in_range(b_debt, d.all) && rounded_in_order(a_debt, b_debt, a < b, d.all);
                },
                [&](N a_share, N a_debt, N b_debt) {
                  const N chosen =
                      scan(p, count, p.any("sum of debts"), {{a, a_debt}, {b, b_debt}}).index;
                  const Truth<N> any = p.flag("a leftover is left");
                  const Portion<N> paid = pay<N>({a_share, a_debt}, any && chosen == a, d.all);
                  return std::array{paid.share, paid.debt,
                                    pay<N>({N{0}, b_debt}, any && chosen == b, d.all).debt};
                });
            p.show("within one", within_one_of_quota(share, d.room, weight, d.all));
            p.show("in order", rounded_in_order(debt, others_debt, a < b, d.all));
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

enum class Guarantee : std::uint8_t { add_up, ties, one_run };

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
  std::vector<Lemma> sum{shares_add_up(), no_weights()};
  for (const std::size_t count : {std::size_t{2}, limits::recipes_per_type, limits::buffer_rows})
    sum.push_back(whole_round(count));
  return {
      {rule, "add-up",
       "The shares add up to the room exactly, unless every weight is zero; then all are zero.",
       "a leftover is handed out without being counted",
       with_whole_share(std::move(sum), Guarantee::add_up)},
      {rule, "within-one-and-in-order",
       "Each share is less than one from its exact quota. Leftovers go to the largest remainders, "
       "and to the earlier recipe on a tie.",
       "the later portion wins a tie", with_whole_share({shares_are_in_order()}, Guarantee::ties)},
      {rule, "none-below-one-run",
       "A recipe that is on has room for at least `headroom` runs, and one that is off has none.",
       "the room is one short of the headroom",
       with_whole_share({at_least_one_run()}, Guarantee::one_run)},
  };
}

}  // namespace floorproof::proofs
