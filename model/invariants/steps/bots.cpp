// What the bots' processors must have done.
#include <set>

#include "model/invariants/steps/processor_step.hpp"
#include "reference/bots/navigation.hpp"

namespace floorproof::invariants {
namespace {

/// The bot ports of a machine that is set to be served.
std::vector<BotPort> served_ports(const World& world, MachineId id) {
  return world.read<AllSettings>()[id].bots ? world.read<MachineLinks>().of[id].bot_ports
                                            : std::vector<BotPort>{};
}

bool is_served_at(const World& world, std::optional<MachineId> id, Cell cell) {
  return id && std::ranges::count(served_ports(world, *id), cell, &BotPort::cell) > 0;
}

bool may_sweep(const ProcessorStep& step, MachineId id, KindId kind) {
  if (!step.now(id).settings.sweep || step.now(id).names(kind)) return false;
  for (const MachineId other : step.after.read<Bodies>())
    if (step.now(other).demand(kind) > Amount{}) return false;
  return true;
}

void check_job(const ProcessorStep& step, BotId id, const Job& job) {
  const std::optional<MachineId> taker = step.machine_at(job.delivery.to.target.machine);
  const auto* const giver = std::get_if<Address>(&job.source);
  const bool has_source =
      giver != nullptr
          ? is_served_at(step.after, step.machine_at(giver->target.machine), job.source_cell)
          : step.after.read<Piles>().all.at(std::get<PileId>(job.source)).cell == job.source_cell;
  step.checks.require(
      "bot/job"_rule,
      has_source && is_served_at(step.after, taker, job.destination_cell) && !job.loaded() &&
          job.pick_up_left == step.rules().pick_up_time,
      id, "its new job is not between places that bots serve, or has no pick-up to wait for");
  if (job.delivery.claim.sweeping)
    step.checks.require("bot/sweep"_rule, giver == nullptr && may_sweep(step, *taker, job.kind.id),
                        id, "it sweeps what is wanted, or to a machine that does not sweep it");
  else
    step.checks.require("demand/stock"_rule, step.was(*taker).demand(job.kind.id) >= one_unit, id,
                        "it brings what is not demanded");
}

/// An idle bot is in the region, so nothing there may be left to fetch.
void check_no_job_is_left(const ProcessorStep& step, RegionId region) {
  std::vector<MachineId> served;
  for (const MachineId id : step.after.read<Bodies>())
    if (std::ranges::count(served_ports(step.after, id), region, &BotPort::region) > 0)
      served.push_back(id);
  std::map<KindId, std::vector<MachineId>> givers;
  for (const MachineId id : served)
    for (const Lot& lot : machine_offer(step.now(id), Form::solid)) givers[lot.kind].push_back(id);
  std::set<KindId> piled;
  for (const auto& [id, pile] : step.after.read<Piles>().all)
    if (pile.placed && region_of(step.after.read<Navigation>(), pile.cell) == region &&
        pile.reserved < pile.count)
      piled.insert(pile.kind.id);
  for (const MachineId taker : served) {
    for (const KindId kind : piled)
      step.checks.require("bot/sweep"_rule,
                          step.now(taker).demand(kind) < one_unit && !may_sweep(step, taker, kind),
                          taker, "a bot is idle, and a pile that it would take lies there");
    for (const auto& [kind, sources] : givers)
      step.checks.require(
          "law/progress"_rule,
          step.now(taker).demand(kind) < one_unit ||
              std::ranges::none_of(sources,
                                   [&](MachineId giver) { return step.may_give(giver, taker); }),
          taker, "a bot is idle, and a machine offers what it demands");
  }
}

bool is_at_source(const ProcessorStep& step, const Bot& bot, const Job& job) {
  if (!bot.path.empty() || bot.cell != job.source_cell) return false;
  if (const auto* const giver = std::get_if<Address>(&job.source))
    return step.machine_at(giver->target.machine).has_value();
  const auto pile = step.before.read<Piles>().all.find(std::get<PileId>(job.source));
  return pile != step.before.read<Piles>().all.end() && pile->second.placed &&
         pile->second.cell == bot.cell;
}

}  // namespace

void check_walks(const ProcessorStep& step) {
  const Navigation& navigation = step.after.read<Navigation>();
  for (const auto& [id, was] : step.before.read<Bots>().all) {
    const Bot& bot = step.after.read<Bots>().all.at(id);
    if (!was.job) continue;
    const Cell goal = was.job->loaded() ? was.job->destination_cell : was.job->source_cell;
    if (navigation.blocked.contains(goal) ||
        region_of(navigation, goal) != region_of(navigation, was.cell))
      continue;
    if (was.path.empty()) {
      step.checks.require("bot/walk"_rule, (bot.path.empty() ? bot.cell : bot.path.front()) == goal,
                          id, "it is not on its way");
      continue;
    }
    const Micrometres walked =
        cell_length * (std::ssize(was.path) - std::ssize(bot.path)) + bot.progress - was.progress;
    step.checks.require("law/rates"_rule,
                        bot.path.empty()
                            ? walked <= step.budget().bot && bot.cell == was.path.front()
                            : walked == step.budget().bot,
                        id, "it did not walk a frame's travel");
  }
}

void check_hand_offs(const ProcessorStep& step) {
  for (const auto& [id, was] : step.before.read<Bots>().all) {
    const std::optional<Job>& job = step.after.read<Bots>().all.at(id).job;
    if (!was.job) continue;
    const std::optional<MachineId> taker = step.machine_at(was.job->delivery.to.target.machine);
    if (was.job->loaded() && taker && was.path.empty() && was.cell == was.job->destination_cell) {
      const RuleId rule =
          was.job->delivery.claim.sweeping ? "bot/consume"_rule : "bot/deliver"_rule;
      const auto event = std::ranges::find(step.events, Entity{id}, &Event::subject);
      step.checks.require(rule, !job && event != step.events.end() && event->rule == rule, id,
                          "it is at its destination, and did not hand its cargo over as it should");
    } else if (!was.job->loaded() && is_at_source(step, was, *was.job)) {
      const Microseconds left = was.job->pick_up_left - step.budget().time;
      step.checks.require("bot/job"_rule,
                          job && job->loaded() == (left <= Microseconds{}) &&
                              (job->loaded() || job->pick_up_left == left),
                          id, "its pick-up did not take just its time");
    } else {
      step.checks.require("bot/job"_rule, job == was.job, id,
                          "it handed over where there is nothing to");
    }
  }
  check_consumed(step);
}

void check_new_jobs(const ProcessorStep& step) {
  std::set<RegionId> with_idle_bots;
  for (const auto& [id, bot] : step.after.read<Bots>().all) {
    const std::optional<Job>& old = step.before.read<Bots>().all.at(id).job;
    if (old)
      step.checks.require("bot/job"_rule, bot.job == old, id, "its job was changed");
    else if (bot.job)
      check_job(step, id, *bot.job);
    else
      with_idle_bots.insert(region_of(step.after.read<Navigation>(), bot.cell));
  }
  if (step.processor == ProcessorId::bot_dispatch)
    for (const RegionId region : with_idle_bots) check_no_job_is_left(step, region);
}

}  // namespace floorproof::invariants
