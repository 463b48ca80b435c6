// What the belts processor must have done at ports, merges and splitters.
#include "model/invariants/queues.hpp"
#include "model/invariants/steps/processor_step.hpp"

namespace floorproof::invariants {
namespace {

const Lane& belt_lane(const ProcessorStep& step, LaneId id) {
  return step.after.read<Sections>().belts.lanes[id];
}

const Lane& belt_lane(const ProcessorStep& step, const Entity& tile) {
  return belt_lane(step,
                   step.after.read<Sections>().tile_positions[std::get<TileId>(tile)].lane.value());
}

std::optional<QueueEnds> belt_ends(const ProcessorStep& step, const Lane& lane) {
  return ends_of(step.after, step.after.read<BeltCargo>(), lane);
}

/// The front, if it is at the end and has been there since the stacks advanced.
const Stack* left_waiting(const ProcessorStep& step, const Lane& lane) {
  const std::optional<QueueEnds> ends = belt_ends(step, lane);
  return ends && step.is_quiet(lane) && ends->front.position >= lane.length() ? ends->front.stack
                                                                              : nullptr;
}

bool left_open(const ProcessorStep& step, const Lane& lane) {
  const std::optional<QueueEnds> ends = belt_ends(step, lane);
  return step.is_quiet(lane) && !is_at_stop_line(step.rules(), lane, {}) &&
         (!ends || ends->rear.position >= step.rules().spacing());
}

bool has_port_to(const ProcessorStep& step, const BySide<LaneEnd>& ends, const Entity& machine,
                 KindId kind) {
  return std::ranges::any_of(ends, [&](const LaneEnd& end) {
    const auto* const port = std::get_if<PortLink>(&end);
    return port != nullptr && step.carries(*port, std::get<MachineId>(machine), kind);
  });
}

void check_ports_and_ages(const ProcessorStep& step) {
  // By rule, and for a merge by the run that it joins.
  std::map<std::pair<RuleId, const Lane*>, Serial> last_age;
  for (const Event& event : step.events) {
    const bool loads = event.rule == "belt/load"_rule;
    const bool merges = event.rule == "belt/merge"_rule;
    if (!loads && !merges && event.rule != "belt/deliver"_rule) continue;
    const Lane& run = belt_lane(step, loads ? event.object : event.subject);
    const Entity& other = loads ? event.subject : event.object;
    step.checks.require(
        "machine/port"_rule,
        merges || has_port_to(step, loads ? run.entries : run.exits, other, event.lot.kind), other,
        "a kind went through a port that is not its own");
    if (merges && step.rules().choices.merging == Merging::in_turn) continue;
    const auto serial = [&](TileId tile) { return step.after.read<Tiles>()[tile].serial; };
    const Serial age = serial(std::ranges::min(run.tiles, {}, serial));
    Serial& last = last_age[{event.rule, merges ? &belt_lane(step, other) : nullptr}];
    step.checks.require("belt/oldest-first"_rule, std::exchange(last, age) <= age,
                        run.tiles.front(), "its run had its turn after a newer one");
  }
}

void check_merges(const ProcessorStep& step, const Lane& run) {
  if (is_at_stop_line(step.rules(), run, {})) return;
  for (const Merge& merge : run.merges) {
    if (left_waiting(step, belt_lane(step, merge.from)) == nullptr || !step.is_quiet(run)) continue;
    Micrometres nearest = step.rules().spacing();
    each_on_lane(step.after, step.after.read<BeltCargo>(), run, [&](ObservedStack seen) {
      const Micrometres apart =
          kernel::greatest(seen.position - merge.centre, merge.centre - seen.position);
      nearest =
          kernel::least(nearest, run.ring ? kernel::least(apart, run.length() - apart) : apart);
    });
    step.checks.require("belt/merge"_rule, nearest < step.rules().spacing(),
                        belt_lane(step, merge.from).tiles.back(), "its stack waits beside a gap");
  }
}

void check_splitter_outputs(const ProcessorStep& step, const Lane& splitter) {
  const Stack* const front = left_waiting(step, splitter);
  if (front == nullptr) return;
  for (const LaneEnd& exit : splitter.exits) {
    bool accepts = false;
    if (const auto* const port = std::get_if<PortLink>(&exit)) {
      const MachineId taker = step.machine_at(port->machine).value();
      accepts = step.carries(*port, taker, front->kind.id) && !step.gave(taker) &&
                step.now(taker).room(front->kind.id) >= one_unit;
    } else if (const auto* const next = std::get_if<LaneId>(&exit)) {
      // Where something else feeds it too, the turn may be that one's.
      const Lane& lane = belt_lane(step, *next);
      accepts = std::ranges::count(lane.entries, LaneEnd{}) == 3 && left_open(step, lane);
    }
    step.checks.require("splitter/share"_rule, !accepts, splitter.splitter.value(),
                        "it kept a stack that an output would take");
  }
}

void check_splitter_inputs(const ProcessorStep& step, const Lane& splitter) {
  const auto is_a_splitter = [&](const LaneEnd& entry) {
    return std::holds_alternative<LaneId>(entry) &&
           belt_lane(step, std::get<LaneId>(entry)).splitter;
  };
  if (std::ranges::any_of(splitter.entries, is_a_splitter) || !left_open(step, splitter)) return;
  for (const LaneEnd& entry : splitter.entries) {
    bool waits = false;
    if (const auto* const port = std::get_if<PortLink>(&entry)) {
      const MachineId giver = step.machine_at(port->machine).value();
      waits = std::ranges::any_of(machine_offer(step.now(giver), Form::solid), [&](const Lot& lot) {
        return step.carries(*port, giver, lot.kind);
      });
    } else if (const auto* const run = std::get_if<LaneId>(&entry)) {
      waits = left_waiting(step, belt_lane(step, *run)) != nullptr;
    }
    step.checks.require("splitter/hold"_rule, !waits, splitter.splitter.value(),
                        "it has room, and left an input waiting");
  }
}

}  // namespace

void check_belts(const ProcessorStep& step) {
  check_ports_and_ages(step);
  for (const Lane& lane : step.after.read<Sections>().belts.lanes) {
    check_merges(step, lane);
    if (!lane.splitter) continue;
    check_splitter_outputs(step, lane);
    check_splitter_inputs(step, lane);
  }
}

}  // namespace floorproof::invariants
