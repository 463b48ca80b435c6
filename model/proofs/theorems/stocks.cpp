// A stock's rows and room, one operation at a time.
#include "model/proofs/theorem.hpp"
#include "model/proofs/theorems/any_stock.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

Lemma equal_shares_add_up() {
  return {"each kind of a list gets its share", []<Integer N>(Proof<N>& p) {
            const N room = p.natural("room");
            const N kinds = p.positive("kinds in the list");
            const auto [seen, given] = p.loop(
                "the list", std::array{N{0}, N{0}},
                [&](N position, N sum) {
                  return sum == room / kinds * position + least(position, room % kinds);
                },
                [&](N position, N sum) {
                  return std::array{
                      position + N{1},
                      sum + equal_share(room, kinds, p.unless_broken(position, position + N{1}))};
                });
            p.assume(seen == kinds);
            p.show("they add up", given == room);
          }};
}

Lemma equal_shares_are_even() {
  return {"any two kinds in a list", []<Integer N>(Proof<N>& p) {
            const N room = p.natural("room");
            const N kinds = p.positive("kinds in the list");
            const N earlier = p.natural("earlier position");
            const N later = p.natural("later position");
            p.assume(earlier < later && later < kinds);
            const N lead = equal_share(room, kinds, earlier) -
                           equal_share(room, kinds, p.unless_broken(later, kinds - N{1} - later));
            p.show("the earlier has as much, or one more", lead == N{0} || lead == N{1});
          }};
}

Lemma room_is_never_negative() {
  return {"any stock, however overfull", []<Integer N>(Proof<N>& p) {
            const AnyStockLimits<N> bounds = any_stock_limits(p);
            const AnyTally<N> tally = any_tally(p, "it");
            const Truth<N> fluid = p.flag("the kind is a fluid");
            const N room =
                p.unless_broken(stock_room(bounds, tally, fluid), bounds.room - tally.solids_held);
            p.show("the room is at least zero", N{0} <= room);
            p.show("a solid's room is whole", implies(!fluid && bounds.queue % N{million} == N{0} &&
                                                          tally.solids_held % N{million} == N{0} &&
                                                          tally.solids_coming % N{million} == N{0},
                                                      at_least_zero(room) % N{million} == N{0}));
          }};
}

/// Something that the stock has room for is delivered or promised.
template <Integer N>
AnyChange<N> any_booking(Proof<N>& p, const AnyStockLimits<N>& bounds, const AnyTally<N>& tally) {
  const AnyChange<N> change = any_change(p, "the booking's");
  p.assume(N{0} <= change.held && N{0} <= change.inbound && N{0} < change.held + change.inbound);
  p.assume(implies(change.claim.fluid, change.inbound == N{0}));
  p.assume(change.held + change.inbound <= stock_room(bounds, tally, change.claim.fluid));
  return change;
}

enum class Sharing : std::uint8_t { pool, list, totals };
constexpr auto words_for(Sharing) {
  return word_list("one pool", "a list", "a total for each form");
}

Lemma never_overbooked(Sharing sharing) {
  return {"a stock with " + std::string{word(sharing)}, [sharing]<Integer N>(Proof<N>& p) {
            const AnyStockLimits<N> bounds = any_stock_limits(p);
            p.assume(bounds.pooled == Truth<N>{sharing == Sharing::pool});
            p.assume(bounds.listed == Truth<N>{sharing == Sharing::list});
            const AnyTally<N> tally = any_tally(p, "the kind");
            AnyTally<N> seen = tally;
            seen.solids_coming = p.unless_broken(tally.solids_coming, N{0});
            const AnyChange<N> booking = any_booking(p, bounds, seen);
            p.show(
                "the kind is within its limit",
                within_room(bounds, changed(tally, booking, Truth<N>{true}), booking.claim.fluid));
            AnyTally<N> other = tally;
            other.own = p.natural("another kind's own");
            other.share = p.natural("another kind's share");
            const Truth<N> fluid = p.flag("the other kind is a fluid");
            p.show("any other kind stays within its own",
                   implies(within_room(bounds, other, fluid),
                           within_room(bounds, changed(other, booking, Truth<N>{false}), fluid)));
          }};
}

template <Integer N>
Truth<N> queue_has_room_for_all(const AnyStockLimits<N>& bounds, const AnyTally<N>& tally) {
  return tally.solids_held + tally.solids_coming <= bounds.queue;
}

Lemma queue_keeps_places() {
  return {
      "a booking keeps a place in the queue for all that is coming", []<Integer N>(Proof<N>& p) {
        const AnyStockLimits<N> bounds = any_stock_limits(p);
        p.assume(bounds.queue_counts_coming == p.unless_broken(Truth<N>{true}, Truth<N>{false}));
        const AnyTally<N> before = any_tally(p, "it");
        p.assume(queue_has_room_for_all(bounds, before));
        const AnyTally<N> after = changed(before, any_booking(p, bounds, before), Truth<N>{true});
        p.show("step", queue_has_room_for_all(bounds, after));
        p.show("the queue is within its limit", queue_fits(bounds, after));
      }};
}

Lemma reserved_solid_arrives() {
  return {"a reserved solid arrives", []<Integer N>(Proof<N>& p) {
            const AnyStockLimits<N> bounds = any_stock_limits(p);
            const AnyTally<N> before = any_tally(p, "it");
            const N one{million};
            const Truth<N> no{false};
            p.assume(one <= before.solids_coming && queue_has_room_for_all(bounds, before));
            const AnyChange<N> arrival{
                {N{0}, no, no}, !no, one, p.unless_broken(N{0} - one, N{0}), N{0}};
            const AnyTally<N> after =
                changed(before, arrival, p.flag("it is of the kind asked about"));
            const Truth<N> fluid = p.flag("the kind asked about is a fluid");
            p.show("it has a place in the queue", queue_has_room_for_all(bounds, after));
            p.show("no limit is passed",
                   implies(within_room(bounds, before, fluid), within_room(bounds, after, fluid)));
          }};
}

Lemma only_a_free_row_is_reused() {
  return {"a row is offered to a new kind", []<Integer N>(Proof<N>& p) {
            const RowClaim<Uniform<N>> claim{p.any("new kind"), p.flag("it is a fluid"),
                                             p.flag("it is named")};
            const AnyRow<N> before = any_row(p, "row");
            AnyRow<N> after = before;
            after.inbound = p.unless_broken(before.inbound, N{0});
            offer_row(after, claim, p.flag("it wants a row"));
            const Truth<N> in_use = N{0} < before.held || N{0} < before.inbound ||
                                    N{0} < before.outbound || before.named || before.kept;
            p.show("a row in use keeps its kind, share and stamp",
                   implies(in_use, after.kind == before.kind && after.share == before.share &&
                                       after.demand_since == before.demand_since));
            p.show(
                "a new kind inherits nothing",
                implies(!(after.kind == before.kind), after.held == N{0} && after.share == N{0} &&
                                                          after.demand_since == N{not_waiting}));
          }};
}

}  // namespace

Theorems stock_theorems() {
  return {
      {"stock/shares"_rule,
       "add-up",
       "If every kind in a stock's list has a row, their shares add up to its room exactly. A kind "
       "with no row loses its share.",
       "positions are counted from one",
       {equal_shares_add_up()}},
      {"stock/shares"_rule,
       "are-equal",
       "Shares in a list differ by at most one, and the larger go to the earlier kinds.",
       "a position is counted from the end",
       {equal_shares_are_even()}},
      {"stock/room"_rule,
       "never-overbooked",
       "The room is never below zero. One delivery or promise within it keeps every kind within "
       "its limit: in a "
       "pool, in a list, and with a total for each form.",
       "what is coming is not counted",
       {row_takes_its_part(), never_overbooked(Sharing::pool), never_overbooked(Sharing::list),
        never_overbooked(Sharing::totals), room_is_never_negative()}},
      {"stock/queue"_rule,
       "is-a-hard-limit",
       "If what is coming counts against the queue, neither a booking nor a reserved arrival takes "
       "the queue past its limit.",
       "only what is held counts, as the design has it",
       {queue_keeps_places(), reserved_solid_arrives()}},
      {"stock/row-free"_rule,
       "only-a-free-row-is-reused",
       "A row that holds, expects, reserves or is kept for its kind is never given to another, and "
       "a kind never gets two.",
       "what is coming to the row is overlooked",
       {only_a_free_row_is_reused(), one_row_for_a_kind()}},
  };
}

}  // namespace floorproof::proofs
