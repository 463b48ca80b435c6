// What a step is given besides the state, and how it tells an observer what it did.
#pragma once

#include "reference/kernels.hpp"
#include "reference/state/world.hpp"
#include "spec/data/floor_rules.hpp"
#include "spec/rules/rule_id.hpp"

namespace floorproof::reference {

/// What never changes in a floor's life.
struct Setup {
  /// The catalogue must be valid.
  Setup(Catalogue valid_catalogue, const FloorRules& its_rules);

  Catalogue catalogue;
  FloorRules rules;
  Column<TypeId, TypeLayout> layouts;

  Form form_of(KindId kind) const { return catalogue.kinds[kind].form; }
};

/// What one pass of the chain is worth at each of the floor's rates.
struct PassBudget {
  Microseconds time;
  Micrometres belt;
  Micrometres rail;
  Micrometres bot;
  Amount pipe;
};

/// With no value, the floor itself.
using Entity = std::variant<std::monostate, MachineId, TileId, BotId, PileId>;

/// One atomic step. In a transfer the subject gives and the object takes.
struct Event {
  RuleId rule{};
  Entity subject{};
  Entity object{};
  Lot lot{};
  /// In a turn: the side that got it, and all that were waiting.
  Side side = Side::north;
  EnumSet<Side> waiting{};
  /// The oldest tile of the network that carries it.
  std::optional<TileId> via{};
};

struct Context;

/// Sees everything and changes nothing. It may throw, to stop the floor where it stands.
class Observer {
 public:
  virtual ~Observer() = default;
  /// After each atomic step.
  virtual void on_event(const World&, const Event&) {}
  /// A rule decided something within a step.
  virtual void on_note(RuleId) {}
  virtual void before_edit(const World&, const Command&) {}
  virtual void after_edit(const World&, const Command&, const Reply&) {}
  /// `length` is none for a frame of one tick.
  virtual void before_frame(const World&, std::optional<Microseconds> /*length*/) {}
  virtual void before_pass(const World&, const Context&) {}
  /// Not for a processor that has no work.
  virtual void before_processor(const World&, ProcessorId) {}
  virtual void after_processor(const World&, ProcessorId) {}
  /// After the flush.
  virtual void after_pass(const World&) {}
  virtual void after_frame(const World&) {}
};

struct Context {
  const Setup& setup;
  const Kernels& kernels;
  Observer* observer = nullptr;
  PassBudget pass_budget{};
  ProcessorId processor{};

  void note(RuleId rule) const {
    if (observer != nullptr) observer->on_note(rule);
  }
};

/// Rule floor/rules (definition, stated, §4.11). One set of floor rules holds for the whole floor,
/// and never changes. No type has a belt speed, a stack radius or a headroom of its own.
inline const FloorRules& floor_rules(const Context& context) { return context.setup.rules; }

}  // namespace floorproof::reference
