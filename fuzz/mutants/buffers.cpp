// Wrong kernels for shares, room, runs, the supply and who may give.
#include "fuzz/mutants/mutants.hpp"

namespace floorproof::fuzz {
namespace {

using namespace reference;
using Counts = std::vector<Count>;
using Terms = kernel::StockLimits<kernel::Concrete>;
using Tally = kernel::Tally<kernel::Concrete>;

Counts share_from_the_back(Count room, const Counts& weights) {
  const Counts shares = kernel::share(room, Counts{weights.rbegin(), weights.rend()});
  return {shares.rbegin(), shares.rend()};
}

Counts share_rounded_down(Count room, const Counts& weights) {
  Count all = 0;
  for (const Count weight : weights) all += weight;
  Counts shares;
  for (const Count weight : weights)
    shares.push_back(kernel::round_quota_down(room, weight, all).share);
  return shares;
}

Count remainder_to_last(Count room, Count kinds, Count position) {
  return kernel::equal_share(room, kinds, kinds - 1 - position);
}

kernel::Transfer<Amount> fill_first_row(Amount held, Amount, Amount amount) {
  return {held + amount, {}};
}

kernel::Transfer<Amount> draw_from_every_row(Amount held, Amount amount) {
  return {kernel::draw(held, amount).held, amount};
}

kernel::Truth<Amount> enough_if_rounded(Amount held, Amount needed, Amount) {
  return kernel::holds_enough(held, needed, Amount{million / 2});
}

Amount room_without_coming(const Terms& terms, const Tally& tally, bool fluid) {
  Tally seen = tally;
  seen.solids_coming = {};
  return kernel::stock_room(terms, seen, fluid);
}

Amount room_with_longer_queue(const Terms& terms, const Tally& tally, bool fluid) {
  Terms longer = terms;
  longer.queue += one_unit;
  return kernel::stock_room(longer, tally, fluid);
}

Amount offer_reserved_too(const std::vector<Row>& rows, KindId kind) {
  const auto row = std::ranges::find(rows, kind, &Row::kind);
  return row == rows.end() ? Amount{} : row->held;
}

void reuse_any_empty_row(std::vector<Row>& rows, const kernel::RowClaim<kernel::Concrete>& claim,
                         bool needed) {
  const auto empty =
      std::ranges::find_if(rows, [](const Row& row) { return row.held == Amount{} && !row.kept; });
  if (empty != rows.end()) {
    empty->named = false;
    empty->inbound = {};
  }
  kernel::find_row(rows, claim, needed);
}

bool outranks_by_age_alone(const Rank& a, const Rank& b) {
  return kernel::outranks<std::int64_t>({a.priority, 0, a.serial, a.kind},
                                        {b.priority, 0, b.serial, b.kind});
}

bool gives_on_the_level(const Trader& giver, const Trader& taker) {
  Trader lower = giver;
  --lower.priority;
  return kernel::may_give(lower, taker);
}

bool gives_despite_refusal(const Trader& giver, const Trader& taker) {
  Trader open = taker;
  open.refuses_supply = false;
  return kernel::may_give(giver, open);
}

kernel::Countdown<Microseconds> lose_spare_time(Microseconds left, Microseconds time) {
  return {kernel::count_down(left, time).left, {}};
}

Count save_without_limit(Count saved, Count given) { return saved - given * kernel::supply_unit; }

}  // namespace

Mutants buffer_mutants() {
  return {
      {"share-ties-to-later", "A tie for a leftover goes to the later recipe",
       [](Mechanics& m) { m.kernels.share = share_from_the_back; }},
      {"share-drops-leftovers", "Shares are rounded down, and the rest is lost",
       [](Mechanics& m) { m.kernels.share = share_rounded_down; }},
      {"list-remainder-to-last", "A stock list's remainder goes to its last kinds",
       [](Mechanics& m) { m.kernels.equal_share = remainder_to_last; }},
      {"arrival-overfills-row", "An arrival goes to the first row, full or not",
       [](Mechanics& m) { m.kernels.fill = fill_first_row; }},
      {"take-from-every-row", "A kind that two recipes make is taken from both",
       [](Mechanics& m) { m.kernels.draw = draw_from_every_row; }},
      {"run-rounds-fluid", "A run starts up to half a unit short",
       [](Mechanics& m) { m.kernels.holds_enough = enough_if_rounded; }},
      {"room-ignores-coming", "A stock's room forgets what is on its way",
       [](Mechanics& m) { m.kernels.stock_room = room_without_coming; }},
      {"queue-off-by-one", "A stock's queue takes one too many",
       [](Mechanics& m) { m.kernels.stock_room = room_with_longer_queue; }},
      {"two-takers-one-item", "A component that is reserved is offered again",
       [](Mechanics& m) { m.kernels.stock_offer = offer_reserved_too; }},
      {"row-reused-too-soon", "An empty row is reused while its kind is named or coming",
       [](Mechanics& m) { m.kernels.find_row = reuse_any_empty_row; }},
      {"waiting-ignored", "The oldest is served before the longest waiting",
       [](Mechanics& m) { m.kernels.outranks = outranks_by_age_alone; }},
      {"storages-trade-level", "A storage gives to one of equal priority",
       [](Mechanics& m) { m.kernels.may_give = gives_on_the_level; }},
      {"airlock-takes-supply", "Refusing the floor's supply has no effect",
       [](Mechanics& m) { m.kernels.may_give = gives_despite_refusal; }},
      {"run-waits-for-frame",
       "The next run starts on the next frame, so its rate depends on the tick rate",
       [](Mechanics& m) { m.kernels.count_down = lose_spare_time; }},
      {"supply-saves-up", "Supply piles up without limit while there is no room",
       [](Mechanics& m) { m.kernels.save_supply = save_without_limit; }},
  };
}

}  // namespace floorproof::fuzz
