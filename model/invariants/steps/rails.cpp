// What the rail processors must have done: no front stops, and no port waits, without a cause.
#include "model/invariants/queues.hpp"
#include "model/invariants/steps/processor_step.hpp"
#include "reference/rails/rail_lanes.hpp"
#include "reference/rails/routes.hpp"

namespace floorproof::invariants {
namespace {

const Lane& rail_lane(const ProcessorStep& step, LaneId id) {
  return step.after.read<Sections>().rails.lanes[id];
}

std::optional<QueueEnds> rail_ends(const World& world, const Lane& lane) {
  return ends_of(world, world.read<RailCargo>(), lane);
}

const RailNetwork& network_under(const World& world, TileId tile) {
  return world.read<RailNetworks>().all[world.read<TileLinks>()[tile].network.value()];
}

std::optional<Side> way_of(const World& world, const Lane& lane, const Stack& stack) {
  return rail_branch(network_under(world, lane.tiles.back()),
                     world.read<TileLinks>()[lane.tiles.back()], stack.delivery);
}

/// Another entry has the turn, and a stack at its own line to use it.
bool must_give_way(const ProcessorStep& step, const Lane& join, Side entry) {
  const Turn turn = step.after.read<RailCargo>().turns[join.tiles.front()];
  const auto* const holder = std::get_if<LaneId>(&join.entries[turn.last]);
  if (!turn.held || turn.last == entry || holder == nullptr) return false;
  const Lane& lane = rail_lane(step, *holder);
  const std::optional<QueueEnds> ends = rail_ends(step.after, lane);
  return ends && ends->front.position >= lane.length() - step.rules().spacing();
}

bool is_held_up(const ProcessorStep& step, const Lane& lane, ObservedStack front) {
  const Micrometres to_end = lane.length() - front.position;
  const std::optional<Side> way = way_of(step.after, lane, *front.stack);
  const TileId last = lane.tiles.back();
  const bool has_route =
      route_length(network_under(step.after, last), step.after.read<TileLinks>()[last],
                   front.stack->delivery.to.target)
          .has_value();
  const bool is_cut_off =
      way ? lane.exits[*way] == LaneEnd{} : !has_route || !is_settled(step.after);
  if (is_cut_off && to_end == Micrometres{}) return true;
  for (const Side side : all_sides) {
    const auto* const exit = std::get_if<LaneId>(&lane.exits[side]);
    if (exit == nullptr) continue;
    const Lane& next = rail_lane(step, *exit);
    // In a loop, some lane is visited before the one ahead of it has moved.
    const std::optional<QueueEnds> beyond = rail_ends(step.before, next);
    if (!step.is_quiet(next) ||
        (beyond && to_end + beyond->rear.position <= step.rules().spacing()))
      return true;
    if (way == side && is_join(next) && to_end <= step.rules().spacing() &&
        must_give_way(step, next, opposite(side)))
      return true;
  }
  return false;
}

/// A new turn goes to an entry with a stack at its line, and lasts for one stack.
void check_turn(const ProcessorStep& step, const Lane& join) {
  const Turn turn = step.after.read<RailCargo>().turns[join.tiles.front()];
  const auto* const holder = std::get_if<LaneId>(&join.entries[turn.last]);
  if (!turn.held || holder == nullptr) return;
  const auto waits = [&](const World& world, const Lane& lane, Side entry) {
    const std::optional<QueueEnds> ends = rail_ends(world, lane);
    return ends && way_of(world, lane, *ends->front.stack) == opposite(entry) &&
           ends->front.position >= lane.length() - step.rules().spacing();
  };
  const Lane& held_by = rail_lane(step, *holder);
  step.checks.require("rail/join"_rule,
                      turn == step.before.read<RailCargo>().turns[join.tiles.front()] ||
                          waits(step.after, held_by, turn.last),
                      join.tiles.front(), "its turn went to an entry with no stack at the line");
  if (std::ranges::none_of(step.events, [&](const Event& event) {
        return event.subject == Entity{held_by.tiles.back()} &&
               event.object == Entity{join.tiles.front()};
      }))
    return;
  for (const Side side : all_sides)
    if (const auto* const other = std::get_if<LaneId>(&join.entries[side]);
        other && side != turn.last)
      step.checks.require("rail/join"_rule,
                          !step.is_quiet(rail_lane(step, *other)) ||
                              !waits(step.before, rail_lane(step, *other), side),
                          join.tiles.front(), "one entry kept the turn while another waited");
}

/// No stack is on the lane or next to it, or was as the frame's loading began.
bool is_clear(const ProcessorStep& step, LaneId id) {
  const Lane& lane = rail_lane(step, id);
  const auto is_empty = [&](const LaneEnd& end) {
    return !std::holds_alternative<LaneId>(end) ||
           !rail_ends(step.after, rail_lane(step, std::get<LaneId>(end)));
  };
  return !step.before.read<RailCargo>().moving[id].departed && is_empty(id) &&
         std::ranges::all_of(lane.entries, is_empty) && std::ranges::all_of(lane.exits, is_empty);
}

void check_loader(const ProcessorStep& step, const RailNetwork& network, const RailLoader& loader) {
  const std::optional<MachineId> giver = step.machine_at(loader.port.machine);
  const TileLink& tile = step.after.read<TileLinks>()[loader.tile];
  // Under `rail/admit`, a clear rail may wait for a loop further on.
  const auto is_loaded = [](const std::vector<Stack>& stacks) { return !stacks.empty(); };
  if (!network.loops.empty() &&
      std::ranges::any_of(step.after.read<RailCargo>().on_section, is_loaded))
    return;
  if (!giver || !tile.linked ||
      !is_clear(step, step.after.read<Sections>().tile_positions[loader.tile].lane.value()))
    return;
  for (const Lot& lot : machine_offer(step.now(*giver), Form::solid))
    for (const auto& [target, route] : network.routes) {
      const std::optional<MachineId> taker = step.machine_at(target.machine);
      if (taker && step.carries(loader.port, *giver, lot.kind) &&
          route_length(network, tile, route) && step.may_give(*giver, *taker) &&
          !step.gave(*taker) &&
          (!target.port || step.now(*taker).uses_port(lot.kind, *target.port)))
        step.checks.require("rail/load"_rule, step.now(*taker).demand(lot.kind) < one_unit, *taker,
                            "it demands what a clear rail could bring");
    }
}

}  // namespace

void check_rail_advance(const ProcessorStep& step) {
  for (const Event& event : step.events)
    if (const auto* const taker = std::get_if<MachineId>(&event.object)) {
      const auto coming = [](const Machine& machine) {
        return kernel::count_rows(machine.buffer.rows, no_kind).solids_coming;
      };
      step.checks.require("rail/deliver"_rule, coming(step.now(*taker)) < coming(step.was(*taker)),
                          *taker, "a stack entered that was bound elsewhere");
    }
  for (const Lane& lane : step.after.read<Sections>().rails.lanes) {
    if (is_join(lane)) check_turn(step, lane);
    const std::optional<QueueEnds> was = rail_ends(step.before, lane);
    if (!was || network_under(step.after, lane.tiles.back()).life != Life::working ||
        !step.is_quiet(lane))
      continue;
    const ObservedStack front = rail_ends(step.after, lane).value().front;
    const bool went_on = front.position - was->front.position == step.budget().rail &&
                         front.position < lane.length();
    step.checks.require("rail/speed"_rule, went_on || is_held_up(step, lane, front),
                        front.stack->tile, "a stack stopped with nothing in its way");
  }
}

void check_rail_load(const ProcessorStep& step) {
  const RailNetworks& networks = step.after.read<RailNetworks>();
  Serial last{};
  for (const Event& event : step.events) {
    // By its list of tiles, since the oldest may have been removed.
    const auto first_tile = [&](NetworkId id) { return networks.all[id].tiles.front(); };
    const RailNetwork& network =
        networks.all[*std::ranges::find(networks.oldest_first, event.via.value(), first_tile)];
    const auto taker = std::get<MachineId>(event.object);
    step.checks.require("rail/load"_rule,
                        step.gave(taker) || step.was(taker).demand(event.lot.kind) >= one_unit,
                        taker, "a rail loaded what it does not demand");
    if (step.rules().choices.rail_order != RailOrder::by_network) continue;
    step.checks.require(
        "rail/load"_rule,
        network.life == Life::working && std::exchange(last, network.oldest) <= network.oldest,
        taker, "a network loaded for it out of turn");
    step.checks.require("machine/port"_rule,
                        std::ranges::any_of(network.loaders,
                                            [&](const RailLoader& loader) {
                                              return step.carries(
                                                  loader.port, std::get<MachineId>(event.subject),
                                                  event.lot.kind);
                                            }),
                        event.subject, "a kind left by a port that is not its own");
  }

  for (const NetworkId id : networks.oldest_first)
    if (networks.all[id].life == Life::working)
      for (const RailLoader& loader : networks.all[id].loaders)
        check_loader(step, networks.all[id], loader);
}

}  // namespace floorproof::invariants
