// What a law looks at: two states in a row, and what happened between them.
#pragma once

#include "spec/laws/built/history.hpp"
#include "spec/laws/checks/slack.hpp"
#include "spec/laws/fields.hpp"
#include "spec/laws/findings.hpp"

namespace floorproof::laws {

/// The design does not say when a run's inputs leave the buffer.
enum class InputsLeave : std::uint8_t { at_start, at_end };

struct Puts {
  std::vector<PutIn> in_machines;
  std::vector<PutAt> on_carriers;
  std::vector<PutAt> on_ground;
  bool empty() const { return in_machines.empty() && on_carriers.empty() && on_ground.empty(); }
};

/// One state, and the floor that it is of.
struct Observation {
  const Config& config;
  const History& history;
  /// Those that the engine is known to report.
  Fields fields;
  Slack slack;
  /// Canonical.
  const State& after;

  const Version& latest() const { return history.versions().back(); }
  const Built& built() const { return latest().built; }
  /// No edit is so recent that the engine may still be acting on it.
  bool is_settled() const { return history.edits().empty(); }
  bool has_recent(Edit::Sort sort) const { return history.has(sort); }
  Microseconds tick() const { return Microseconds{million / config.rules.ticks_per_second + 1}; }
  Micrometres speed_on(Bearer bearer) const {
    return bearer == Bearer::rail ? config.rules.rail_per_second : config.rules.belt_per_second;
  }
  /// Of a stack's place. An engine's run may be longer than the lane, but not than all the lanes.
  Micrometres position_slack(Bearer bearer) const {
    return slack.position(cell_length * std::ssize(latest().ways.pieces), speed_on(bearer));
  }
  /// None for a solid.
  Amount amount_slack(KindId kind, Amount amount) const {
    return config.is_solid(kind) ? Amount{} : slack.fluid(amount) + config.rules.fluid_tolerance;
  }
};

struct Interval : Observation {
  const State& before;
  const Puts& puts;
  Microseconds time;
  /// No shorter than a tick.
  Microseconds longest_frame;
  InputsLeave inputs_leave;
  /// The bots whose jobs may be older than the floor's settings.
  const std::set<std::string>& bots_with_old_jobs;
  /// The tiles of runs that an edit has joined where their stacks may be too close.
  const std::set<Place>& crowded;
};

/// Null if the state does not list it.
const MachineState* find_machine(const State& state, const std::string& name);
/// One that holds nothing, if the state does not list it.
const MachineState& machine_in(const State& state, const std::string& name);

/// Such as `[3, 0] + 12.5 cm`.
std::string place_of(const StackState& stack);

}  // namespace floorproof::laws
