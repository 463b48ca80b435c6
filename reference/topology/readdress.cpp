// Cargo with no destination goes to the best machine that it can reach and may go to, or is piled.
#include "reference/bots/navigation.hpp"
#include "reference/machines/booking.hpp"
#include "reference/machines/trade.hpp"
#include "reference/rails/routes.hpp"
#include "reference/topology/stages.hpp"

namespace floorproof::reference::rebuild {
namespace {

void address_to(TopologyView view, MachineId machine, Solid kind, Delivery& delivery,
                Entity carrier) {
  delivery.to = view.machine(machine).address_for(kind);
  book(view, kind, delivery, view.kernels().address_cargo());
  view.fire({"claim/readdress"_rule, carrier, machine, one(kind)});
}

/// Rule claim/abandon (step, assumed, §5.1). Cargo that no such machine wants becomes a pile.
void claim_abandon(TopologyView view, Solid kind, Cell cell, Entity carrier) {
  const PileId pile = view.write<Piles>().add({kind, one_unit, cell});
  view.fire({"claim/abandon"_rule, carrier, pile, one(kind)});
}

/// Each network's customers in demand order, worked out when a stack on it first needs them.
using CustomerLists = std::map<NetworkId, std::vector<Customer>>;

std::optional<MachineId> best_by_rail(TopologyView view, const Stack& stack, CustomerLists& lists) {
  const TileLink& tile = view.read<TileLinks>()[stack.tile];
  const auto [entry, fresh] = lists.try_emplace(tile.network.value());
  std::vector<Customer>& customers = entry->second;
  if (fresh) {
    add_customers(view, view.read<RailNetworks>().all[entry->first], customers);
    demand_order(view.context(), customers);
  }
  for (const Customer& customer : customers)
    if (customer.kind == stack.kind && route_length(*customer.network, tile, customer.route) &&
        view.machine(customer.machine).demand(stack.kind) >= one_unit &&
        may_give(view.context(), stack.delivery.giver, customer.trader))
      return customer.machine;
  return std::nullopt;
}

/// Oldest run first, each from its front.
void readdress_stacks(TopologyView view) {
  CustomerLists lists;
  for (const Lane& lane : view.read<Sections>().rails.lanes)
    for (auto section = lane.sections.rbegin(); section != lane.sections.rend(); ++section) {
      std::vector<Stack>& stacks = view.write<RailCargo>().on_section[*section];
      for (auto stack = stacks.begin(); stack != stacks.end();) {
        if (stack->delivery.claim.addressed) {
          ++stack;
        } else if (const auto machine = best_by_rail(view, *stack, lists)) {
          address_to(view, *machine, stack->kind, stack->delivery, stack->tile);
        } else {
          const Stack lost = *stack;
          stack = stacks.erase(stack);
          claim_abandon(view, lost.kind, view.read<Tiles>()[lost.tile].place.cell, lost.tile);
        }
      }
    }
}

void readdress_bot(TopologyView view, BotId id, Bot& bot, Job& job) {
  const RegionId region = region_of(view.read<Navigation>(), bot.cell);
  std::optional<MachineId> best;
  view.each_machine([&](const auto& machine) {
    if (!machine.served_by_bots() || machine.demand(job.kind) < one_unit ||
        !may_give(view.context(), job.delivery.giver, machine.trader()))
      return;
    if (best &&
        !view.kernels().outranks(machine.rank(job.kind), view.machine(*best).rank(job.kind)))
      return;
    const std::vector<BotPort>& bot_ports = machine.link().bot_ports;
    const auto bot_port = std::ranges::min_element(bot_ports, {}, [&](const BotPort& each) {
      return std::pair{each.region != region, distance(each.cell, bot.cell)};
    });
    if (bot_port->region != region) return;
    best = machine.id();
    job.destination_cell = bot_port->cell;
  });
  if (best) return address_to(view, *best, job.kind, job.delivery, id);
  const Solid kind = job.kind;
  bot.job.reset();
  claim_abandon(view, kind, bot.cell, id);
}

}  // namespace

/// Rule claim/readdress (step, assumed, §5.1). Cargo with no destination goes to the first machine
/// in demand order that it can reach, that demands it, and that the giving rules let its source
/// give to. The source counts as it was when the stack was loaded or the job began, and no giving
/// rule binds a pile. Rail stacks choose first, oldest run first and front first; then bots, oldest
/// first.
void claim_readdress(TopologyView view) {
  readdress_stacks(view);
  for (auto& [id, bot] : view.write<Bots>().all)
    if (bot.job && !bot.job->delivery.claim.addressed) readdress_bot(view, id, bot, *bot.job);
}

}  // namespace floorproof::reference::rebuild
