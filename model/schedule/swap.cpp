#include "model/schedule/swap.hpp"

#include <algorithm>

#include "reference/replication/sync.hpp"

namespace floorproof::schedule {
namespace {

using reference::Mechanics;

/// The legal order that always takes next the processor of the lowest rank, and then the earliest.
Listing legal_order(const Precedence& precedence, std::invocable<ProcessorId> auto rank) {
  Listing order;
  EnumSet<ProcessorId> done;
  while (order.size() < precedence.listed.size()) {
    order.push_back(std::ranges::min(precedence.listed, {}, [&](ProcessorId processor) {
      return std::pair{done.has(processor) || !done.covers(precedence.after[number(processor)]),
                       rank(processor)};
    }));
    done.add(order.back());
  }
  return order;
}

}  // namespace

Swap::Swap(Precedence given, RacingPair pair, EnumSet<ProcessorId> pruned,
           const Mechanics& mechanics)
    : pair_{pair}, mechanics_{&mechanics}, orders_{std::move(given), mechanics}, idle_{pruned} {
  const Precedence& table = precedence();
  const ProcessorId a = pair.first;
  // Or the race might be theirs.
  for (const ProcessorId guest : table.trailing[number(a)]) idle_.add(guest);
  if (const auto* const sync = std::get_if<OutsideId>(&pair.second)) {
    one_ = legal_order(table, [&](ProcessorId processor) {
      if (table.syncs.at(*sync).has(processor)) return 0;
      return processor == a || table.before(processor, a) ? 1 : 2;
    });
    return;
  }
  const ProcessorId b = std::get<ProcessorId>(pair.second);
  for (const ProcessorId guest : table.trailing[number(b)]) idle_.add(guest);
  if (table.before(b, a)) {
    one_ = table.listed;
    other_ = legal_order(table, [](ProcessorId) { return 0; });
    return;
  }
  one_ = legal_order(table, [&](ProcessorId processor) {
    if (processor == a || processor == b) return 1;
    if (table.before(a, processor) || table.before(b, processor)) return 2;
    const bool listed_earlier =
        std::ranges::find(table.listed, processor) < std::ranges::find(table.listed, b);
    return listed_earlier || table.before(processor, a) || table.before(processor, b) ? 0 : 2;
  });
  other_ = one_;
  std::iter_swap(std::ranges::find(other_, a), std::ranges::find(other_, b));
}

bool Swap::applies_to(const reference::World& start) const {
  for (const ProcessorId processor : every<ProcessorId>())
    if (idle_.has(processor) && Mechanics::has_work(processor, start)) return false;
  // A rebuild can give either of them work.
  const auto* const second = std::get_if<ProcessorId>(&pair_.second);
  return !is_settled(start) || (Mechanics::has_work(pair_.first, start) &&
                                (second == nullptr || Mechanics::has_work(*second, start)));
}

/// The first of the pair must change what the sync copies, and the earliest copy must be stale.
std::optional<Race> Swap::try_sync(OutsideId sync, const reference::World& start,
                                   reference::Context context) const {
  context.observer = nullptr;
  const auto copy = [&](const World& world) {
    return reference::copied_by(sync, world, context.setup);
  };
  const Order order = precedence().with_unlisted(one_);
  std::optional<reference::Proxies> earliest;
  Race race{pair_, {}, {}};
  World world = start;
  for (const ProcessorId processor : order) {
    const bool may_follow = precedence().may_reverse({processor, sync});
    if (may_follow && !earliest) earliest = copy(world);
    if (processor == pair_.first) race.other = {one_, world};
    mechanics_->run(processor, world, context);
    if (processor != pair_.first) continue;
    race.one = {one_, world};
    if (copy(world) == copy(race.other.world)) return std::nullopt;
  }
  return earliest != copy(world) ? std::optional{std::move(race)} : std::nullopt;
}

std::optional<Race> Swap::try_on(const reference::World& start,
                                 const reference::Context& context) const {
  if (const auto* const sync = std::get_if<OutsideId>(&pair_.second))
    return try_sync(*sync, start, context);
  std::optional<Race> race;
  if (precedence().before(std::get<ProcessorId>(pair_.second), pair_.first))
    race = orders_.find_race(start, context, {orders_.run(start, context, other_)});
  else
    race = {pair_, orders_.run(start, context, one_), orders_.run(start, context, other_)};
  if (!race || race->pair != pair_ || race->one.world == race->other.world ||
      observe(race->one.world, context.setup) == observe(race->other.world, context.setup))
    return std::nullopt;
  return race;
}

}  // namespace floorproof::schedule
