// Dropping the claims that have lost an end, and recounting the rest.
#include "reference/bots/navigation.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/rails/routes.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

void each_rail_stack(TopologyView view, std::invocable<Stack&> auto visit) {
  for (std::vector<Stack>& stacks : view.write<RailCargo>().on_section)
    for (Stack& stack : stacks) visit(stack);
}

void drop_destination(TopologyView view, Stack& stack, RuleId rule) {
  book(view, stack.kind, stack.delivery,
       claim_release(view.context(), stack.delivery.claim, {End::destination}));
  view.fire({rule, stack.tile, {}, one(stack.kind)});
}

/// An empty job is cancelled. Cargo stays on its bot, to be re-addressed.
void drop_ends(TopologyView view, BotId id, EnumSet<End> lost, RuleId rule) {
  Bot& bot = view.write<Bots>().all.at(id);
  Job& job = bot.job.value();
  const Job before = job;
  book(view, job, claim_release(view.context(), job.delivery.claim, lost));
  if (job == before) return;
  if (!before.loaded()) bot.job.reset();
  bot.stop();
  view.fire({rule, id, {}, one(before.kind)});
}

bool is_gone(TopologyView view, const Address& address) {
  return !view.read<Indexes>().machine_at(address.target.machine);
}

/// A pile that was built over may have moved since the job began. The job follows it.
bool source_is_gone(TopologyView view, Job& job) {
  if (const auto* const address = std::get_if<Address>(&job.source)) return is_gone(view, *address);
  const auto& piles = view.read<Piles>().all;
  const auto pile = piles.find(std::get<PileId>(job.source));
  if (pile == piles.end() || !pile->second.placed) return true;
  job.source_cell = pile->second.cell;
  return false;
}

/// A bot keeps its progress if its next cell stays the same.
void replan(const Navigation& navigation, Bot& bot) {
  if (bot.path.empty()) return;
  const Cell next = bot.path.back();
  bot.path = find_path(navigation, bot.cell, goal_of(navigation, bot));
  if (bot.path.empty() || bot.path.back() != next) bot.progress = {};
}

}  // namespace

/// Rule claim/dead-end (step, stated, §5.1). A rebuild first finds each rail stack and bot job that
/// refers to something that is gone, and gives it a new address or drops it.
void claim_dead_end(TopologyView view) {
  each_rail_stack(view, [&](Stack& stack) {
    if (stack.delivery.claim.addressed && is_gone(view, stack.delivery.to))
      drop_destination(view, stack, "claim/dead-end"_rule);
  });
  for (auto& [id, bot] : view.write<Bots>().all) {
    if (!bot.job) continue;
    EnumSet<End> lost;
    if (!bot.job->loaded() && source_is_gone(view, *bot.job)) lost.add(End::source);
    if (is_gone(view, bot.job->delivery.to)) lost.add(End::destination);
    drop_ends(view, id, lost, "claim/dead-end"_rule);
  }
}

/// Rule claim/unreachable (step, assumed, §5.1). A claim loses an end whose machine or pile is
/// gone, and also one that it can no longer reach, unless `readdress` is `dead_only`. That cancels
/// an empty job, and leaves cargo with no destination. A pile that is unplaced, or has joined
/// another, counts as gone. If it has been placed again by itself, the job follows it.
void claim_unreachable(TopologyView view) {
  const bool drops = view.rules().choices.readdress == Readdress::unreachable_too;
  each_rail_stack(view, [&](Stack& stack) {
    const TileLink& tile = view.read<TileLinks>()[stack.tile];
    const RailNetwork& network = view.read<RailNetworks>().all[tile.network.value()];
    if (drops && stack.delivery.claim.addressed &&
        !route_length(network, tile, stack.delivery.to.target))
      drop_destination(view, stack, "claim/unreachable"_rule);
  });
  const Navigation& navigation = view.read<Navigation>();
  for (auto& [id, bot] : view.write<Bots>().all) {
    if (drops && bot.job) {
      const RegionId region = region_of(navigation, bot.cell);
      EnumSet<End> lost;
      if (region_of(navigation, bot.job->source_cell) != region) lost.add(End::source);
      if (region_of(navigation, bot.job->destination_cell) != region) lost.add(End::destination);
      drop_ends(view, id, lost, "claim/unreachable"_rule);
    }
    replan(navigation, bot);
  }
}

/// Rule claim/recount (step, stated, §5.1). A rebuild sets each count of what is coming or
/// reserved, on machines and on piles, by going through the claims that remain.
void claim_recount(TopologyView view) {
  for (Buffer& buffer : view.write<Buffers>())
    for (Row& row : buffer.rows) row.inbound = row.outbound = {};
  for (auto& [id, pile] : view.write<Piles>().all) pile.reserved = {};

  const auto counted = [](const Claim& claim) {
    return ClaimStep{claim, kernel::counted_at_source(claim),
                     kernel::counted_at_destination(claim)};
  };
  each_rail_stack(view, [&](Stack& stack) {
    book(view, stack.kind, stack.delivery, counted(stack.delivery.claim));
  });
  for (auto& [id, bot] : view.write<Bots>().all)
    if (bot.job) book(view, *bot.job, counted(bot.job->delivery.claim));
  view.fire({"claim/recount"_rule});
}

}  // namespace floorproof::reference::rebuild
