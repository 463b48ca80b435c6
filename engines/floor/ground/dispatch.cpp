// Making jobs (bot/dispatch, bot/rail-priority and bot/sweep).
#include <queue>
#include <utility>

#include "engines/floor/ground/steps.hpp"

namespace floorproof::fast {
namespace {

struct Want {
  Rank rank;
  MachineId machine{};
  bool sweeping = false;
};

/// What a want must outrank to be served from each source.
using RanksToBeat = std::map<MachineId, Rank>;

/// The wants of one kind that are still to be served, and what they may be served from.
struct Queue {
  std::map<Rank, MachineId>::const_iterator next;
  std::map<Rank, MachineId>::const_iterator end;
  const OfferGroups* groups = nullptr;
  const RanksToBeat* ranks_to_beat = nullptr;

  bool operator<(const Queue& other) const { return other.next->first < next->first; }
};

/// The job from the nearest pile, or else the nearest machine, and the region that it is in.
std::optional<std::pair<Job, RegionId>> plan_job(const World& world, const Want& want,
                                                 const OfferGroups& groups,
                                                 const RanksToBeat* ranks_to_beat) {
  const Trader taker = world.machine(want.machine).trader();
  const auto suits = [&](const Source& source) {
    if (ranks_to_beat == nullptr) return source.machine != want.machine;
    return source.machine != want.machine && want.rank < ranks_to_beat->at(source.machine) &&
           world.machine(source.machine).offer(want.rank.kind) >= one_unit;
  };
  std::optional<std::pair<Job, RegionId>> best;
  std::pair<bool, Nearest<Source>::DistanceKey> best_key;
  for (const BotPort& bot_port : world.site.bodies[want.machine].bot_ports) {
    if (!world.ground.idle.contains(bot_port.region)) continue;
    for (auto group = groups.lower_bound({bot_port.region});
         group != groups.end() && group->first.region == bot_port.region; ++group) {
      const std::optional<Trader>& giver = group->first.trader;
      if (giver && (want.sweeping || !giver->may_give_to(taker))) continue;
      const auto [key, source] = group->second.find(bot_port.cell, suits);
      if (source == nullptr || (best && std::pair{giver.has_value(), key} >= best_key)) continue;
      best_key = {giver.has_value(), key};
      best = {{want.rank.kind, false, want.sweeping, *source, want.machine, key.cell, bot_port.cell,
               world.rules().pick_up_time, giver.value_or(Trader{})},
              bot_port.region};
    }
  }
  return best;
}

void serve(World& world, const Want& want, const OfferGroups& groups,
           const RanksToBeat* ranks_to_beat) {
  Ground& ground = world.ground;
  while (want.sweeping || world.machine(want.machine).demand(want.rank.kind) >= one_unit) {
    const auto planned = plan_job(world, want, groups, ranks_to_beat);
    if (!planned) return;
    const auto& [job, region] = *planned;
    Bot& bot = ground.bot(ground.idle.at(region).nearest(job.source_cell));
    unlist(ground, bot);
    bot.stop();
    bot.job = job;
    if (!job.sweeping) book(world, {{job.to}, Flow::in, job.kind}, one_unit);
    book(world, {job.from, Flow::out, job.kind}, one_unit);
    if (!job.from.is_pile()) update_offers(world, job.from.machine);
  }
}

/// In demand order across the kinds, since they compete for the bots.
void serve_all(World& world, std::priority_queue<Queue> queues) {
  while (!queues.empty() && !world.ground.idle.empty()) {
    Queue queue = queues.top();
    queues.pop();
    serve(world, {queue.next->first, queue.next->second}, *queue.groups, queue.ranks_to_beat);
    if (++queue.next != queue.end && !queue.groups->empty()) queues.push(queue);
  }
}

/// Brings the lists up to date. Returns whether any market could make a job.
bool open_markets(World& world) {
  Ground& ground = world.ground;
  if (ground.idle.empty()) return false;
  update_listings(world);
  const bool stirs_all = std::exchange(ground.bot_came_free, false);
  bool any = false;
  for (auto& [kind, market] : ground.markets) {
    market.stirred = market.stirred || stirs_all;
    any = any || market.may_trade();
  }
  return any;
}

/// Sets the bar of each source on the network to the rank of its best customer.
void raise_bars(World& world, const Island& island, NetId net,
                std::map<KindId, RanksToBeat>& ranks_to_beat) {
  std::optional<Customers> customers;
  for (const Dock& dock : island.rails[net].docks) {
    const MachineId id = dock.source.machine;
    if (dock.track == none<TrackId> || !is_served(world, id)) continue;
    const Machine& source = world.machine(id);
    for (const KindId kind : world.ground.listings[id].offers) {
      if (!world.ground.markets.at(kind).may_trade() ||
          !source.uses_port(Flow::out, kind, dock.source.port))
        continue;
      if (!customers) add_customers(world.site.stations, island, net, customers.emplace());
      const auto best =
          std::find_if(customers->begin(), customers->end(), [&](const Customer& one) {
            return one.rank.kind == kind && one.machine != id &&
                   island.rails[net].tiles_beyond(dock.run, one.route) &&
                   source.trader().may_give_to(world.machine(one.machine).trader());
          });
      if (best == customers->end()) continue;
      Rank& bar = ranks_to_beat[kind].try_emplace(id, best->rank).first->second;
      bar = std::min(bar, best->rank);
    }
  }
}

bool is_demanded(const World& world, KindId kind, Market& market) {
  const auto demands = [&](MachineId id) { return world.machine(id).demand(kind) > Amount{}; };
  if (market.demander != none<MachineId> && demands(market.demander)) return true;
  for (const MachineId id : world.site.stations.ids())
    if (demands(id)) return market.demander = id, true;
  return false;
}

void sweep(World& world) {
  Ground& ground = world.ground;
  if (ground.sweepers.empty() || ground.piles.empty() || ground.idle.empty()) return;
  std::vector<Want> wants;
  for (auto& [kind, market] : ground.markets) {
    const std::size_t before = wants.size();
    for (const MachineId id : ground.sweepers) {
      const Machine& sweeper = world.machine(id);
      const Want want{
          {sweeper.settings().priority, never<std::int64_t>, sweeper.serial(), kind}, id, true};
      if (!sweeper.names(kind) && plan_job(world, want, market.groups, nullptr))
        wants.push_back(want);
    }
    if (wants.size() > before && is_demanded(world, kind, market)) wants.resize(before);
  }
  std::ranges::sort(wants, [](const Want& a, const Want& b) { return a.rank < b.rank; });
  for (const Want& want : wants)
    serve(world, want, ground.markets.at(want.rank.kind).groups, nullptr);
}

}  // namespace

void serve_before_rails(World& world) {
  if (world.contested.empty() || !open_markets(world)) return;
  std::map<KindId, RanksToBeat> ranks_to_beat;
  for (const IslandId id : world.contested)
    for (const NetId net : world.islands[id].rails.oldest_first())
      if (world.islands[id].rails[net].contested &&
          world.pass.number >= world.islands[id].rails[net].works_from)
        raise_bars(world, world.islands[id], net, ranks_to_beat);

  std::map<KindId, OfferGroups> groups;
  std::priority_queue<Queue> queues;
  for (const auto& [kind, sources] : ranks_to_beat) {
    const auto& wants = world.ground.markets.at(kind).wants;
    Rank lowest = sources.begin()->second;
    for (const auto& [source, bar] : sources) {
      if (wants.begin()->first < bar) list_offer(world, groups[kind], source);
      lowest = std::max(lowest, bar);
    }
    if (groups.contains(kind))
      queues.push({wants.begin(), wants.lower_bound(lowest), &groups.at(kind), &sources});
  }
  serve_all(world, std::move(queues));
}

void dispatch_bots(World& world) {
  if (open_markets(world)) {
    std::priority_queue<Queue> queues;
    for (const auto& [kind, market] : world.ground.markets)
      if (market.may_trade())
        queues.push({market.wants.begin(), market.wants.end(), &market.groups});
    serve_all(world, std::move(queues));
    for (auto& [kind, market] : world.ground.markets) market.stirred = false;
  }
  sweep(world);
}

}  // namespace floorproof::fast
