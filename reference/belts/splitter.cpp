// A splitter is one lane, a cell long, that takes and gives in turn.
#include "reference/belts/belt_lanes.hpp"

namespace floorproof::reference {
namespace {

/// A run loads from the oldest that has something for it, and machines load last.
bool kept_for_older_port(const BeltLanes& belts, LaneId run, LaneId splitter) {
  for (const LaneEnd& loader : belts[run].loaders) {
    if (loader == LaneEnd{splitter}) break;
    if (const auto* const port = std::get_if<PortLink>(&loader); port && belts.offered(*port))
      return true;
  }
  return false;
}

EnumSet<Side> waiting_inputs(const BeltLanes& belts, LaneId splitter) {
  EnumSet<Side> waiting;
  for (const Side side : all_sides) {
    const LaneEnd& entry = belts[splitter].entries[side];
    const auto* const port = std::get_if<PortLink>(&entry);
    const auto* const run = std::get_if<LaneId>(&entry);
    if ((port != nullptr && belts.offered(*port)) || (run != nullptr && belts.waiting(*run)))
      waiting.add(side);
  }
  return waiting;
}

Splitter& turns_of(const BeltLanes& belts, LaneId splitter) {
  return belts.view().write<BeltCargo>().splitters[belts[splitter].splitter.value()];
}

/// Whether the lane past this side of the splitter would take from it before any other input.
bool is_next_input(const BeltLanes& belts, LaneId splitter, Side side, LaneId next) {
  if (!belts[next].splitter) return !kept_for_older_port(belts, next, splitter);
  return next_in_turn(belts.view().context(), turns_of(belts, next).last_taken,
                      waiting_inputs(belts, next)) == opposite(side);
}

EnumSet<Side> accepting_outputs(const BeltLanes& belts, LaneId splitter, const MovingStack& front) {
  EnumSet<Side> accepting;
  for (const Side side : all_sides) {
    const LaneEnd& exit = belts[splitter].exits[side];
    if (const auto* const port = std::get_if<PortLink>(&exit))
      if (belts.has_room(*port, front.stack.kind)) accepting.add(side);
    if (const auto* const next = std::get_if<LaneId>(&exit))
      if (belts.landing(*next, front.motion.budget) && is_next_input(belts, splitter, side, *next))
        accepting.add(side);
  }
  return accepting;
}

/// Moves the front out by the side that `rule` chose.
void send(const BeltLanes& belts, LaneId splitter, RuleId rule, Side side,
          EnumSet<Side> accepting) {
  const MachineId id = belts[splitter].splitter.value();
  if (const auto* const port = std::get_if<PortLink>(&belts[splitter].exits[side])) {
    const Lot lot = belts.deliver(splitter, *port);
    belts.view().fire({rule, id, belts.machine_at(*port), lot, side, accepting});
    return belt_advance(belts, splitter);
  }
  const LaneId next = std::get<LaneId>(belts[splitter].exits[side]);
  // Between two splitters, one hand-over uses a turn of the taker's too.
  const std::optional<MachineId> taker = belts[next].splitter;
  const EnumSet<Side> waiting = taker ? waiting_inputs(belts, next) : EnumSet<Side>{};
  if (taker) turns_of(belts, next).last_taken = opposite(side);
  const Lot lot = belts.pass(splitter, next);
  belts.view().fire({rule, id, entity_of(belts[next]), lot, side, accepting});
  belt_advance(belts, splitter);
  if (taker) belts.view().fire({"splitter/take"_rule, id, *taker, lot, opposite(side), waiting});
}

/// Rule splitter/hold (definition, stated, §4.7). A splitter holds as many stacks as fit across it,
/// and keeps them a spacing apart.
bool splitter_hold(const BeltLanes& belts, LaneId splitter) {
  // Its lane is a cell long, and takes another stack once the last is a spacing in.
  return belts.accepts(splitter);
}

/// Rule splitter/priority (step, assumed, §4.7). The priority side gets every stack that it
/// accepts, without using up a turn. It is a side of the compass, whichever way the splitter faces.
std::optional<Side> splitter_priority(const BeltLanes& belts, LaneId splitter,
                                      EnumSet<Side> accepting) {
  const std::optional<Side> side =
      belts.view().read<AllSettings>()[belts[splitter].splitter.value()].priority_side;
  return side && accepting.has(*side) ? side : std::nullopt;
}

/// Rule splitter/give (step, assumed, §4.7). A splitter gives to the next output that accepts,
/// clockwise from the last one used in turn, north first. A run does not accept from it while an
/// older machine that loads that run has a stack to give.
std::optional<Side> splitter_give(const BeltLanes& belts, LaneId splitter,
                                  EnumSet<Side> accepting) {
  Side& last = turns_of(belts, splitter).last_given;
  const std::optional<Side> next = next_in_turn(belts.view().context(), last, accepting);
  last = next.value_or(last);
  return next;
}

}  // namespace

/// Rule splitter/share (definition, stated, §4.7). A splitter sends the stacks that come in at its
/// inputs out by all its outputs. A player can give one side priority.
void splitter_share(const BeltLanes& belts, LaneId splitter) {
  while (const MovingStack* const front = belts.waiting(splitter)) {
    const EnumSet<Side> accepting = accepting_outputs(belts, splitter, *front);
    if (const std::optional<Side> first = splitter_priority(belts, splitter, accepting))
      send(belts, splitter, "splitter/priority"_rule, *first, accepting);
    else if (const std::optional<Side> next = splitter_give(belts, splitter, accepting))
      send(belts, splitter, "splitter/give"_rule, *next, accepting);
    else
      return;
  }
}

/// Rule splitter/take (step, assumed, §4.7). A splitter is one first-in first-out lane, a cell
/// long. It takes its waiting inputs in turn, clockwise from the last, north first. A machine's
/// turn waits until machines load.
void splitter_take(const BeltLanes& belts, LaneId splitter, Inputs inputs) {
  const MachineId id = belts[splitter].splitter.value();
  Side& last = turns_of(belts, splitter).last_taken;
  while (splitter_hold(belts, splitter)) {
    const EnumSet<Side> waiting = waiting_inputs(belts, splitter);
    const std::optional<Side> side = next_in_turn(belts.view().context(), last, waiting);
    if (!side) return;
    if (const auto* const port = std::get_if<PortLink>(&belts[splitter].entries[*side])) {
      if (inputs == Inputs::lanes) return;
      last = *side;
      const Lot lot = belts.load(*port, splitter);
      belts.view().fire({"splitter/take"_rule, belts.machine_at(*port), id, lot, *side, waiting});
      continue;
    }
    const LaneId run = std::get<LaneId>(belts[splitter].entries[*side]);
    // A splitter that touches it has turns of its own to keep, so it is left to give.
    if (belts[run].splitter) return;
    last = *side;
    const Lot lot = belts.pass(run, splitter);
    belts.view().fire({"splitter/take"_rule, belts[run].tiles.back(), id, lot, *side, waiting});
    belt_advance(belts, run);
  }
}

}  // namespace floorproof::reference
