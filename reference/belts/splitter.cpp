// A splitter is one lane, a cell long, that takes and gives in turn.
#include "reference/belts/belt_lanes.hpp"
#include "reference/machines/trade.hpp"

namespace floorproof::reference {
namespace {

/// belt/load: a run loads from the oldest that has something for it, and machines load last.
bool kept_for_older_port(const BeltLanes& belts, LaneId run, LaneId splitter) {
  for (const LaneEnd& loader : belts.set().lanes[run].loaders) {
    if (loader == LaneEnd{splitter}) break;
    if (const auto* const port = std::get_if<PortLink>(&loader); port && belts.offered(*port))
      return true;
  }
  return false;
}

EnumSet<Side> waiting_inputs(const BeltLanes& belts, LaneId splitter) {
  EnumSet<Side> waiting;
  for (const Side side : all_sides) {
    const LaneEnd& entry = belts.set().lanes[splitter].entries[side];
    const auto* const port = std::get_if<PortLink>(&entry);
    const auto* const run = std::get_if<LaneId>(&entry);
    if ((port != nullptr && belts.offered(*port)) || (run != nullptr && belts.waiting(*run)))
      waiting.add(side);
  }
  return waiting;
}

Splitter& turns_of(const BeltLanes& belts, LaneId splitter) {
  return belts.view().write<BeltCargo>().splitters[belts.set().lanes[splitter].splitter.value()];
}

/// Whether the lane past this side of the splitter would take from it before any other input.
bool is_next_input(const BeltLanes& belts, LaneId splitter, Side side, LaneId next) {
  if (!belts.set().lanes[next].splitter) return !kept_for_older_port(belts, next, splitter);
  return next_in_turn(belts.view().context(), turns_of(belts, next).last_taken,
                      waiting_inputs(belts, next)) == opposite(side);
}

EnumSet<Side> accepting_outputs(const BeltLanes& belts, LaneId splitter, const MovingStack& front) {
  EnumSet<Side> accepting;
  for (const Side side : all_sides) {
    const LaneEnd& exit = belts.set().lanes[splitter].exits[side];
    if (const auto* const port = std::get_if<PortLink>(&exit))
      if (belts.has_room(*port, front.stack.kind)) accepting.add(side);
    if (const auto* const next = std::get_if<LaneId>(&exit))
      if (belts.landing(*next, front.motion.budget) && is_next_input(belts, splitter, side, *next))
        accepting.add(side);
  }
  return accepting;
}

/// splitter/touching: one hand-over uses a turn of the giver's and a turn of the taker's.
void pass_to_splitter(BeltLanes& belts, LaneId giver, LaneId taker, const Event& giving) {
  const Event taking{"splitter/take"_rule, giving.subject,        giving.object,
                     giving.lot,           opposite(giving.side), waiting_inputs(belts, taker)};
  turns_of(belts, taker).last_taken = taking.side;
  belts.pass(giver, taker, giving);
  belts.view().fire(taking);
}

}  // namespace

void splitter_gives(BeltLanes& belts, LaneId splitter) {
  const Lane& lane = belts.set().lanes[splitter];
  const MachineId id = lane.splitter.value();
  const std::optional<Side> favourite = belts.view().read<AllSettings>()[id].priority_side;
  Side& last = turns_of(belts, splitter).last_given;
  while (const MovingStack* const front = belts.waiting(splitter)) {
    const EnumSet<Side> accepting = accepting_outputs(belts, splitter, *front);
    // The priority side is outside the round, so that the others share what overflows evenly.
    const bool favoured = favourite && accepting.has(*favourite);
    const auto side = favoured ? favourite : next_in_turn(belts.view().context(), last, accepting);
    if (!side) return;
    if (!favoured) last = *side;

    Event event{favoured ? "splitter/priority"_rule : "splitter/give"_rule,
                id,
                {},
                one(front->stack.kind),
                *side,
                accepting};
    if (const auto* const next = std::get_if<LaneId>(&lane.exits[*side])) {
      event.object = entity_of(belts.set().lanes[*next]);
      if (belts.set().lanes[*next].splitter)
        pass_to_splitter(belts, splitter, *next, event);
      else
        belts.pass(splitter, *next, event);
    } else {
      belts.deliver(splitter, std::get<PortLink>(lane.exits[*side]), event);
    }
  }
}

void splitter_takes(BeltLanes& belts, LaneId splitter, bool machines_load) {
  const Lane& lane = belts.set().lanes[splitter];
  const MachineId id = lane.splitter.value();
  Side& last = turns_of(belts, splitter).last_taken;
  while (belts.landing(splitter, {})) {
    const EnumSet<Side> waiting = waiting_inputs(belts, splitter);
    const std::optional<Side> side = next_in_turn(belts.view().context(), last, waiting);
    if (!side) return;
    const auto* const run = std::get_if<LaneId>(&lane.entries[*side]);
    if (run == nullptr && !machines_load) return;
    // A splitter that touches it has turns of its own to keep, so it is left to give.
    if (run != nullptr && belts.set().lanes[*run].splitter) return;
    last = *side;

    Event event{"splitter/take"_rule, {}, id, {}, *side, waiting};
    if (run != nullptr) {
      event.subject = belts.set().lanes[*run].tiles.back();
      event.lot = one(belts.waiting(*run)->stack.kind);
      belts.pass(*run, splitter, event);
    } else {
      belts.load(std::get<PortLink>(lane.entries[*side]), splitter, event);
    }
  }
}

}  // namespace floorproof::reference
