// What one run of one processor must have done, said apart from how the reference does it.
#pragma once

#include "model/invariants/check.hpp"

namespace floorproof::invariants {

struct ProcessorStep {
  CheckContext& checks;
  ProcessorId processor;
  const World& before;
  const World& after;
  /// Those that moved or promised something.
  const std::vector<Event>& events;

  const FloorRules& rules() const { return checks.setup.rules; }
  const PassBudget& budget() const { return checks.context.pass_budget; }
  Machine was(MachineId id) const { return checks.machine(before, id); }
  Machine now(MachineId id) const { return checks.machine(after, id); }
  std::optional<MachineId> machine_at(FloorIndex index) const {
    return after.read<Indexes>().machine_at(index);
  }
  bool gave(Entity entity) const { return std::ranges::count(events, entity, &Event::subject) > 0; }
  bool took(Entity entity) const { return std::ranges::count(events, entity, &Event::object) > 0; }
  /// By the flags of the last rebuild.
  bool may_give(MachineId giver, MachineId taker) const;
  /// Whether the port is the machine's, and the kind goes through it.
  bool carries(PortLink port, MachineId machine, KindId kind) const {
    return machine_at(port.machine) == machine && now(machine).uses_port(kind, port.port);
  }
  /// Whether no stack came on to the lane or left it.
  bool is_quiet(const Lane& lane) const;
};

void check_direct(const ProcessorStep& step);
void check_pipes(const ProcessorStep& step);
void check_recipes(const ProcessorStep& step);
void check_settings(const ProcessorStep& step);
void check_belts(const ProcessorStep& step);
void check_rail_advance(const ProcessorStep& step);
void check_rail_load(const ProcessorStep& step);
void check_walks(const ProcessorStep& step);
void check_hand_offs(const ProcessorStep& step);
void check_new_jobs(const ProcessorStep& step);
void check_rebuild(const ProcessorStep& step);
/// What is consumed is counted as that, and by the machine that consumed it.
void check_consumed(const ProcessorStep& step);

/// Its room, demand and offers are what the rules' words make them.
void check_definitions(CheckContext& checks, const World& world, MachineId id);
/// Its rows, ports and run lengths are what its type's recipes make them.
void check_layout(CheckContext& checks, const World& world, MachineId id);

}  // namespace floorproof::invariants
