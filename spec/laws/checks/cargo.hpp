// Where a stack or a bot may take a component of one kind in an interval.
#pragma once

#include "spec/laws/checks/reach.hpp"
#include "spec/laws/checks/transfers.hpp"

namespace floorproof::laws {

/// A giver that is null is the ground.
class CargoRules {
 public:
  /// The interval and the findings must outlive it.
  CargoRules(const Interval& interval, KindId kind, Findings& findings);

  Ruling may_become(const StackState& stack, const StackState& later) const;
  Ruling may_enter(const StackState& stack, const MachinePort& port) const;
  Ruling may_fall(const StackState& stack, const Reach& reach) const;
  /// On to a rail.
  Ruling may_load(const Machine& giver, const StackState& later) const;
  /// By a rail or a bot.
  Ruling may_send(const Machine* giver, const Machine& taker) const;

  bool has_piles() const { return !piles_.empty(); }
  bool has_old_job(const std::string& bot) const;
  /// The bot is as the second state has it, or null if that does not list it. With no machine, it
  /// is a pile of the kind that is visited.
  bool can_visit(const BotState* bot, const Machine* machine) const;
  static Ruling may_serve(const Machine& machine);
  /// Whether a bot may have a job that brings the kind to the taker.
  Ruling may_fetch(const Machine* giver, const Machine& taker) const;
  /// A swept component is consumed, so it is not one that the stock takes.
  Ruling may_keep(const Machine& taker) const;

 private:
  bool leads(const StackState& stack, Certainty certainty) const;
  bool can_get_to(const BotState& bot, Cell cell) const;

  const Interval& interval_;
  KindId kind_;
  Findings& findings_;
  std::vector<Cell> piles_;
};

}  // namespace floorproof::laws
