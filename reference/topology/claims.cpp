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
       loss_step(view.context(), stack.delivery.claim, false, true));
  view.fire({rule, stack.tile, {}, one(stack.kind)});
}

/// An empty job is cancelled. Cargo stays on its bot, to be re-addressed.
void drop_ends(TopologyView view, BotId id, bool source_lost, bool destination_lost, RuleId rule) {
  Bot& bot = view.write<Bots>().all.at(id);
  Job& job = bot.job.value();
  const Job before = job;
  book(view, job, loss_step(view.context(), job.delivery.claim, source_lost, destination_lost));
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

void drop_dead_ends(TopologyView view) {
  each_rail_stack(view, [&](Stack& stack) {
    if (stack.delivery.claim.addressed && is_gone(view, stack.delivery.to))
      drop_destination(view, stack, "claim/dead-end"_rule);
  });
  for (auto& [id, bot] : view.write<Bots>().all)
    if (bot.job)
      drop_ends(view, id, !bot.job->loaded() && source_is_gone(view, *bot.job),
                is_gone(view, bot.job->delivery.to), "claim/dead-end"_rule);
}

void drop_unreachable(TopologyView view) {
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
      drop_ends(view, id, region_of(navigation, bot.job->source_cell) != region,
                region_of(navigation, bot.job->destination_cell) != region,
                "claim/unreachable"_rule);
    }
    replan(navigation, bot);
  }
}

void recount(TopologyView view) {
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
