// Keeping the markets and the idle bots' lists true.
#include <utility>

#include "engines/floor/ground/steps.hpp"

namespace floorproof::fast {
namespace {

template <class Label, class Thing>
void take_off(std::map<Label, Nearest<Thing>>& lists, const Label& label, Cell cell,
              std::int64_t age) {
  const auto list = lists.find(label);
  if (list == lists.end()) return;
  list->second.remove(cell, age);
  if (list->second.empty()) lists.erase(list);
}

std::int64_t age_of(Id auto id) { return static_cast<std::int64_t>(id); }

bool has(const auto& list, const auto& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

void list_offers(World& world, MachineId id, const SmallVector<KindId, 4>& offers) {
  Listing& listing = world.ground.listings[id];
  for (const KindId kind : listing.offers)
    if (!has(offers, kind))
      for (const BotPort& bot_port : world.site.bodies[id].bot_ports)
        take_off(world.ground.markets[kind].groups, {bot_port.region, listing.trader},
                 bot_port.cell, age_of(world.machine(id).serial()));
  for (const KindId kind : offers) {
    if (has(listing.offers, kind)) continue;
    Market& market = world.ground.markets[kind];
    list_offer(world, market.groups, id);
    market.stirred = true;
  }
  listing.offers = offers;
  listing.trader = world.machine(id).trader();
}

void list_wants(World& world, MachineId id, const SmallVector<Rank, 1>& wants) {
  SmallVector<Rank, 1>& listed = world.ground.listings[id].wants;
  for (const Rank& rank : listed)
    if (!has(wants, rank)) world.ground.markets[rank.kind].wants.erase(rank);
  for (const Rank& rank : wants) {
    Market& market = world.ground.markets[rank.kind];
    if (!has(listed, rank)) market.wants.emplace(rank, id);
    // It may have been met and have come back since it was listed.
    market.stirred = true;
  }
  listed = wants;
}

}  // namespace

bool is_served(const World& world, MachineId id) {
  return world.site.stations[id].has_bot_ports && world.machine(id).settings().bots;
}

void list_offer(const World& world, OfferGroups& groups, MachineId id) {
  const Machine& machine = world.machine(id);
  for (const BotPort& bot_port : world.site.bodies[id].bot_ports)
    groups[{bot_port.region, machine.trader()}].add(bot_port.cell, age_of(machine.serial()), {id});
}

void unlist(World& world, MachineId id) {
  list_offers(world, id, {});
  list_wants(world, id, {});
  world.ground.sweepers.erase(id);
}

void update_offers(World& world, MachineId id) {
  SmallVector<KindId, 4> kinds;
  for (const Lot& lot : world.machine(id).offers(Form::solid))
    if (!has(kinds, lot.kind)) kinds.push_back(lot.kind);
  if (kinds != world.ground.listings[id].offers) list_offers(world, id, kinds);
}

void update_listings(World& world) {
  hear_reports(world);
  for (const MachineId id : world.ground.outdated) {
    world.site.stations[id].outdated = false;
    if (!is_served(world, id)) continue;
    const Machine& machine = world.machine(id);
    update_offers(world, id);
    SmallVector<Rank, 1> wants;
    for (const KindId kind : machine.solids_demanded()) wants.push_back(machine.rank(kind));
    list_wants(world, id, wants);
    if (machine.settings().sweep) world.ground.sweepers.insert(id);
  }
  world.ground.outdated.clear();
}

void unlist(Ground& ground, Bot& bot) {
  if (bot.region != none<RegionId>)
    take_off(ground.idle, std::exchange(bot.region, none<RegionId>), bot.cell, age_of(bot.id));
  bot.resting = false;
}

void relist(Ground& ground, Bot& bot) {
  if (bot.job) return;
  bot.region = ground.terrain.region_of(bot.cell);
  ground.idle[bot.region].add(bot.cell, age_of(bot.id), bot.id);
  ground.bot_came_free = true;
}

void unlist(Ground& ground, PileId id, Pile& pile) {
  if (pile.region != none<RegionId>)
    take_off(ground.markets[pile.lot.kind].groups, {std::exchange(pile.region, none<RegionId>)},
             pile.cell, age_of(id));
}

void relist(Ground& ground, PileId id, Pile& pile) {
  if (!pile.placed || pile.reserved >= pile.lot.amount) return;
  pile.region = ground.terrain.region_of(pile.cell);
  Market& market = ground.markets[pile.lot.kind];
  market.groups[{pile.region}].add(pile.cell, age_of(id), {.pile = id});
  market.stirred = true;
}

}  // namespace floorproof::fast
