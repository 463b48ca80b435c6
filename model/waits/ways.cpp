#include "model/waits/ways.hpp"

#include "reference/bots/navigation.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::waits {

Ways::Ways(const World& world, const Context& context) : world_{world}, context_{context} {
  const std::size_t machines = world.read<Buffers>().size();
  belts_in_.resize(machines);
  belts_out_.resize(machines);
  links_in_.resize(machines);
  links_out_.resize(machines);
  const auto& lanes = world.read<Sections>().belts.lanes;
  for (const LaneId lane : lanes.ids())
    for (const Side side : all_sides) {
      if (const auto* const port = std::get_if<PortLink>(&lanes[lane].exits[side]))
        belts_in_[machine_at(port->machine)].push_back({lane, port->port});
      if (const auto* const port = std::get_if<PortLink>(&lanes[lane].entries[side]))
        belts_out_[machine_at(port->machine)].push_back({lane, port->port});
    }
  for (const auto& [out, in] : world.read<MachineLinks>().direct)
    add({{Mover::direct, machine_at(out.machine), machine_at(in.machine)}, out.port, in.port});
  for (const NetworkId id : world.read<PipeNetworks>().oldest_first)
    if (const PipeNetwork& network = world.read<PipeNetworks>().all[id]; network.fluid)
      for (const PortLink& out : network.givers)
        for (const PortLink& in : network.takers)
          add({{Mover::pipe, machine_at(out.machine), machine_at(in.machine)},
               out.port,
               in.port,
               network.fluid->id});
  for (const NetworkId id : world.read<RailNetworks>().oldest_first)
    add_rails(world.read<RailNetworks>().all[id]);
  for (const auto& [id, bot] : world.read<Bots>().all)
    by_region_.try_emplace(region_of(world.read<Navigation>(), bot.cell));
  for (const MachineId id : world.read<Bodies>())
    for (const RegionId region : served_regions(id)) by_region_[region].push_back(id);
}

void Ways::add(const Link& link) {
  links_out_[link.trade.giver].push_back(link);
  links_in_[link.trade.taker].push_back(link);
}

void Ways::add_rails(const RailNetwork& network) {
  for (const RailLoader& loader : network.loaders)
    for (const auto& [target, route] : network.routes)
      if (route_length(network, world_.read<TileLinks>()[loader.tile], route))
        add({{Mover::rail, machine_at(loader.port.machine), machine_at(target.machine),
              world_.read<Sections>().tile_positions[loader.tile].lane},
             loader.port.port,
             target.port});
}

std::vector<RegionId> Ways::served_regions(MachineId id) const {
  std::vector<RegionId> regions;
  for (const BotPort& port : world_.read<MachineLinks>().of[id].bot_ports)
    if (machine(id).settings.bots && by_region_.contains(port.region))
      regions.push_back(port.region);
  return regions;
}

bool Ways::accepts(MachineId id, KindId kind) const {
  const Machine taker = machine(id);
  if (taker.layout.has_stock())
    return taker.takes() && taker.layout.forms.has(context_.setup.form_of(kind)) &&
           (!taker.settings.kinds || taker.names(kind));
  const KindLayout* const entry = taker.layout.find(Flow::in, kind);
  return entry != nullptr && std::ranges::any_of(entry->rows, [&](const RowSpec& row) {
           return taker.settings.on.has(row.slot);
         });
}

bool Ways::asks_for(MachineId id, KindId kind) const {
  return accepts(id, kind) && (!machine(id).layout.has_stock() || machine(id).names(kind));
}

bool Ways::carries(const Link& link, KindId kind) const {
  const auto [mover, giver, taker, rail] = link.trade;
  if (giver == taker && mover != Mover::direct) return false;
  if (!accepts(taker, kind) || (link.out && !machine(giver).uses_port(kind, *link.out)) ||
      (link.in && !machine(taker).uses_port(kind, *link.in)))
    return false;
  if (mover == Mover::pipe) return link.fluid == kind;
  const auto trader = [&](MachineId id) {
    const TradeFlags flags = world_.read<MachineLinks>().of[id].flags;
    return Trader{static_cast<std::int64_t>(machine(id).settings.priority), flags.takes_and_gives,
                  flags.supplied, flags.refuses_supply};
  };
  return kernel::may_give(trader(giver), trader(taker)) &&
         (mover == Mover::direct || (asks_for(taker, kind) && !machine(taker).is_fluid(kind)));
}

std::vector<Trade> Ways::trades(MachineId id, Flow flow, KindId kind) const {
  std::vector<Trade> found;
  const auto consider = [&](const Link& link) {
    if (carries(link, kind)) found.push_back(link.trade);
  };
  for (const Link& link : flow == Flow::in ? links_in_[id] : links_out_[id]) consider(link);
  if (flow == Flow::in && !asks_for(id, kind)) return found;
  for (const RegionId region : served_regions(id))
    for (const MachineId other : by_region_.at(region))
      consider({flow == Flow::in ? Trade{Mover::bot, other, id} : Trade{Mover::bot, id, other}});
  return found;
}

bool Ways::bots_can_fetch_pile(MachineId taker, KindId kind) const {
  const std::vector<RegionId> regions = served_regions(taker);
  return asks_for(taker, kind) &&
         std::ranges::any_of(world_.read<Piles>().all, [&](const auto& entry) {
           return entry.second.kind.id == kind &&
                  std::ranges::count(regions,
                                     region_of(world_.read<Navigation>(), entry.second.cell)) > 0;
         });
}

}  // namespace floorproof::waits
