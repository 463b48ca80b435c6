// Slips that an engine's programmer could make, each against a sentence of the design.
#pragma once

#include "reference/floor.hpp"
#include "reference/machines/machine.hpp"
#include "spec/data/candidate.hpp"

namespace floorproof::faults {

using namespace reference;
using P = ProcessorId;

/// A floor in the middle of a processor or an edit.
struct CheckContext {
  World& world;
  /// As it was before that began.
  const World& old;
  const Context& context;

  Machine machine(MachineId id) const { return machine_of(world, context, id); }
};

/// How an engine differs from the reference. Most set one member after the name.
struct Fault {
  /// The rule that it must be blamed on.
  RuleId rule;
  std::string_view name;

  /// The rule whose probes show it, if those of its own do not. It only saves the test time.
  std::optional<RuleId> shown_by{};
  /// One of `fuzz::plants`.
  std::string_view plant{};
  void (*kernels)(Kernels&) = nullptr;
  void (*rules)(FloorRules&) = nullptr;
  void (*catalogue)(Catalogue&) = nullptr;
  void (*type)(MachineType&) = nullptr;
  void (*layout)(TypeLayout&) = nullptr;
  /// These processors trade places so as to run in this order.
  std::vector<ProcessorId> order{};

  /// Rewrites the settings that a machine is placed with or asked for.
  void (*request)(SettingsChange&) = nullptr;
  void (*command)(Command&) = nullptr;
  bool (*refuses)(const World&, const Command&) = nullptr;
  /// After each edit that is accepted.
  void (*edited)(const CheckContext&, const Command&) = nullptr;
  /// What a reload does to each machine's settings, given those of a new machine.
  void (*reloaded)(Settings&, const Settings& fresh) = nullptr;

  /// The processors that the next four apply to.
  EnumSet<ProcessorId> in{};
  /// The settings as those processors see them.
  void (*misread)(Settings&, const Machine&) = nullptr;
  void (*before)(const CheckContext&) = nullptr;
  void (*after)(const CheckContext&) = nullptr;
  /// What `before` changed only for the processor's eyes.
  Fragments restored{};

  /// Rewrites a state, given the last one that was shown.
  void (*state)(State&, const State& last) = nullptr;
  bool has_no_totals = false;
  /// `order` holds only after every second reset.
  bool is_fitful = false;
};

using Faults = std::vector<Fault>;

Faults building_faults();
Faults editing_faults();
Faults machine_faults();
Faults run_faults();
Faults stock_faults();
Faults giving_faults();
Faults carrier_faults();
Faults bot_faults();

/// The fault must outlive it.
std::unique_ptr<Candidate> engine_with(const Fault& fault);

/// What each machine holds more of than it did.
std::vector<std::pair<MachineId, Lot>> gains(const CheckContext& scene);

}  // namespace floorproof::faults
