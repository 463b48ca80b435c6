// The rows of a machine with no stock, and what moves between them. Each lemma is about one
// arbitrary row, with a free number for the sum over all the others.
#include "model/proofs/theorem.hpp"
#include "model/proofs/theorems/any_stock.hpp"
#include "spec/rules/kernels/time.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

Lemma rows_are_not_overbooked() {
  return {"room is promised, or used by a delivery", []<Integer N>(Proof<N>& p) {
            const N others = p.natural("free in the other rows");
            const N share = p.natural("share");
            const N held = p.natural("held");
            const N coming = p.natural("coming");
            const N free = others + room_left(share, held);
            const N room = room_left(free, p.unless_broken(coming, N{0}));
            const N amount = p.positive("amount");
            p.show("the room is at least zero", N{0} <= room);
            p.show("all that is coming still fits",
                   implies(amount <= room, coming + amount <= free));
          }};
}

Lemma arrival_fills_rows() {
  return {
      "an arrival goes through any number of rows", []<Integer N>(Proof<N>& p) {
        const N amount = p.natural("amount");
        const auto [free, rest] = p.loop(
            "filling", std::array{N{0}, amount},
            [&](N seen, N left) { return N{0} <= seen && left == at_least_zero(amount - seen); },
            [&](N seen, N left) {
              const N share = p.natural("share");
              const N held = p.natural("held");
              const Transfer<N> after = fill(held, share, left);
              p.show("the row gains what the rest loses, and stays within its share",
                     after.held - held == left - after.rest && after.held <= greatest(share, held));
              return std::array{seen + room_left(share, held), after.rest};
            });
        p.show("what had room is all placed", implies(amount <= free, rest == N{0}));
      }};
}

Lemma run_takes_its_inputs() {
  return {"one input of a run", []<Integer N>(Proof<N>& p) {
            const N held = p.natural("held");
            const N needed = p.positive("needed");
            const N tolerance = p.natural("tolerance");
            p.assume(holds_enough(held, needed, p.unless_broken(tolerance, tolerance + N{1})));
            const Transfer<N> drawn = draw(held, needed);
            const N in_run = least(held, needed);
            p.show("what leaves the row is what the run holds",
                   N{0} <= drawn.held && drawn.held + in_run == held);
            p.show("it is short by no more than the tolerance",
                   N{0} < in_run && needed - in_run <= tolerance);
          }};
}

Lemma time_is_spent_once() {
  return {"one run in one frame", []<Integer N>(Proof<N>& p) {
            const N left = p.positive("time left");
            const N time = p.natural("the frame's unspent time");
            const Countdown<N> after = count_down(left, time);
            const N spare = p.unless_broken(after.spare, N{0});
            p.show("work done is time spent", left - after.left == time - spare);
            p.show("time is spare only once the run has ended",
                   N{0} <= after.left && N{0} <= spare && (after.left == N{0} || spare == N{0}));
          }};
}

Lemma supply_is_accounted_for() {
  return {
      "one frame of one kind's supply", []<Integer N>(Proof<N>& p) {
        const N saved = p.natural("saved");
        const N per_minute = p.natural("per minute");
        const N earned = accumulate_supply(saved, per_minute, p.natural("time"));
        const N given = p.natural("units given");
        const N unit{supply_unit};
        p.assume(given <= supply_due(earned));
        const N after = save_supply(earned, p.unless_broken(given, at_least_zero(given - N{1})));
        p.show("no more is given than was earned", N{0} <= after && given * unit + after <= earned);
        p.show("none is lost while there is room",
               implies(given == supply_due(earned), given * unit + after == earned));
        p.show("at most one unit is saved up", after <= unit);
      }};
}

}  // namespace

Theorems buffer_theorems() {
  return {
      {"machine/room"_rule,
       "never-negative-or-overbooked",
       "On a machine with no stock, room is never below zero, and no more is promised or delivered "
       "than its rows have free.",
       "what is coming is not counted",
       {rows_are_not_overbooked(), arrival_fills_rows()}},
      {"law/conservation"_rule,
       "each-run",
       "A run holds exactly what left the rows for it. That is the recipe's amount, or for a fluid "
       "at most the tolerance less. The time that it does not use is left for the next.",
       "the tolerance is a millionth wider",
       {run_takes_its_inputs(), time_is_spent_once()}},
      {"law/conservation"_rule,
       "the-supply",
       "The supply never gives more than its rate has earned, loses none while stocks have room, "
       "and saves at most one unit.",
       "one unit is not charged for",
       {supply_is_accounted_for()}},
  };
}

}  // namespace floorproof::proofs
