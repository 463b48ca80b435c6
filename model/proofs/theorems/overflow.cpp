// Within the loader's limits, no kernel's arithmetic leaves 64 bits. The other theorems are about
// unbounded integers, so these are what carry them over to the code that runs.
#include "model/proofs/theorem.hpp"
#include "model/proofs/theorems/any_stock.hpp"
#include "spec/data/limits.hpp"
#include "spec/rules/kernels/lane.hpp"
#include "spec/rules/kernels/share.hpp"
#include "spec/rules/kernels/time.hpp"

namespace floorproof::proofs {
namespace {

using namespace kernel;

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t rows = limits::buffer_rows;
constexpr std::int64_t most_weight = rows * limits::recipe_quantity;
constexpr std::int64_t most_room = limits::headroom * most_weight;
/// A pipe's, which is the largest.
constexpr std::int64_t most_rate = units(limits::stock_units).value;
constexpr std::int64_t most_period = limits::ticks_per_second * million;
constexpr std::int64_t longest_lane = std::int64_t{limits::built_cells} * cell_length.value;
static_assert(centimetres(limits::cm_per_second).value <= most_rate);

Lemma shares_fit() {
  return {"sharing a machine's room, or a stock's", []<Integer N>(Proof<N>& p) {
            const N room = p.between("room", 0, p.unless_broken(most_room, no_limit));
            const N weight = p.between("weight", 0, most_weight);
            const N all = p.between("sum of weights", 0, most_weight);
            const N kinds = p.between("kinds", 1, limits::catalogue_entries);
            p.assume(weight <= all);
            p.watch_overflow();
            pay(round_quota_down(room, weight, all), p.flag("it gets a leftover"), all);
            equal_share(room, kinds, p.natural("position"));
          }};
}

Lemma rooms_fit() {
  return {"counting a row, and working out a room", []<Integer N>(Proof<N>& p) {
            // A row holds at most a whole side's room, and as much again that was reserved before
            // its share changed.
            constexpr std::int64_t most_in_row = 2 * units(most_room).value;
            const AnyStockLimits<N> bounds = any_stock_limits(p);
            const AnyRow<N> row = any_row(p, "row");
            const AnyTally<N> tally = any_tally(p, "the other rows'");
            const N amount = p.between("amount", 0, most_in_row);
            for (const N& value :
                 {row.held, row.share, row.inbound, row.outbound, bounds.room, bounds.queue})
              p.assume(value <= N{p.unless_broken(most_in_row, no_limit)});
            for (const N& sum :
                 {tally.share, tally.own, tally.solids_held, tally.solids_coming, tally.fluid_held})
              p.assume(sum <= N{2 * rows * most_in_row});
            p.watch_overflow();
            stock_room(bounds, count_row(tally, row, p.any("kind")), p.flag("it is a fluid"));
            fill(row.held, row.share, amount);
            draw(row.held, amount);
          }};
}

Lemma clock_fits() {
  return {"reading a frame off the clock", []<Integer N>(Proof<N>& p) {
            const N rate = p.between("rate", 0, p.unless_broken(most_rate, no_limit));
            const N period = p.between("period", million, most_period);
            const N phase = p.between("phase", 0, most_period);
            const N later = p.between("later phase", 0, (limits::frame_seconds + 1) * most_period);
            p.watch_overflow();
            yield_between(rate, phase, later, period);
          }};
}

Lemma parts_fit() {
  return {"splitting a long frame", []<Integer N>(Proof<N>& p) {
            constexpr std::int64_t most_passes = limits::frame_seconds * limits::cm_per_second;
            const N total = p.between("total", 0, limits::frame_seconds * most_rate);
            const N parts = p.between("parts", 1, most_passes);
            const N part = p.between("parts so far", 0, most_passes);
            p.assume(part <= parts);
            p.watch_overflow();
            accrued(total, part, parts);
          }};
}

Lemma supply_fits() {
  return {"a pass of the supply, which lasts at most a second", []<Integer N>(Proof<N>& p) {
            const N saved = p.between("saved", 0, supply_unit);
            const N per_minute = p.between("per minute", 0, units(limits::supply_per_minute).value);
            const N time = p.between("time", 0, million);
            const N given = p.natural("units given");
            p.watch_overflow();
            const N earned = accumulate_supply(saved, per_minute, time);
            p.assume(given <= supply_due(earned));
            save_supply(earned, given);
          }};
}

Lemma lanes_fit() {
  return {"moving a stack on the longest lane", []<Integer N>(Proof<N>& p) {
            const std::int64_t longest = p.unless_broken(longest_lane, no_limit / 2);
            const N spacing = p.between("spacing", 1, cell_length.value);
            const N length = p.between("length", 1, longest);
            const Motion<N> stack{p.between("position", 0, longest),
                                  p.between("budget", 0, cell_length.value)};
            // A neighbour may be on the next lane, or once round a ring.
            const Neighbours<N> near{p.between("ahead", -longest, 2 * longest),
                                     p.between("behind", -2 * longest, longest)};
            p.watch_overflow();
            land(stack.position, stack.budget, near, spacing);
            advance(stack, stop_at(length, spacing), spacing);
            turn_ring(stack, length);
            mirror(stack.position, length);
          }};
}

}  // namespace

Theorems overflow_theorems() {
  const RuleId rule = "law/total"_rule;
  return {
      {rule,
       "amounts-do-not-overflow",
       "Within the loader's limits, no share, room or transfer overflows 64 bits.",
       "room has no limit",
       {shares_fit(), rooms_fit()}},
      {rule,
       "time-does-not-overflow",
       "Within the loader's limits, no reading of the clock, part of a frame or supply overflows "
       "64 bits.",
       "rates have no limit",
       {clock_fits(), parts_fit(), supply_fits()}},
      {rule,
       "positions-do-not-overflow",
       "Within the loader's limits, no move of a stack overflows 64 bits.",
       "lanes have no limit",
       {lanes_fit()}},
  };
}

}  // namespace floorproof::proofs
