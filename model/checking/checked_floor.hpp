// The reference with every check on: the invariants, the network judge and a twin.
#pragma once

#include <functional>
#include "model/checking/twin.hpp"
#include "model/invariants/monitor.hpp"
#include "spec/rules/precedence.hpp"

namespace floorproof::checking {

using invariants::Violation;

struct CheckOptions {
  const reference::Mechanics* mechanics = &reference::true_mechanics();
  bool invariants = true;
  bool networks = true;
  bool orders = true;
  /// With none, there is no twin.
  EnumSet<Variation> variations = all_variations;
  /// The frame to check after every atomic step.
  std::optional<std::int64_t> stepwise_frame{};
  /// Makes a check of the caller's own.
  std::function<invariants::CheckPointer(invariants::CheckContext&)> extra{};
  /// Is told now and then how many frames have ended.
  std::function<void(std::int64_t)> on_frames{};
  /// With the invariants.
  bool step_laws = true;
  /// Whether `verify` then leaves the floor alone, to see what stops.
  bool looks_ahead = false;
};

/// Thrown out of `CheckedFloor::apply`. The floor is of no use afterwards.
struct Violated {
  Violation violation;
};

class CheckedFloor final : public Engine {
 public:
  CheckedFloor(std::shared_ptr<const reference::Setup> setup, const CheckOptions& options,
               const Precedence& precedence = built_in_precedence());

  [[nodiscard]] Reply apply(const Command& command) override { return law_total(command); }
  [[nodiscard]] State observe() const override { return floor_.observe(); }

  /// Call it after the last command. Throws Violated.
  void finish();

  const reference::Floor& floor() const { return floor_; }
  invariants::Monitor& monitor() { return monitor_; }
  /// How many commands have been begun.
  std::size_t commands() const { return commands_; }
  /// Which commands, by number, may be refused. Checking that a refusal changed nothing takes a
  /// copy of the floor, so it is done only for these. By default, all may be.
  void expect_refusals(std::vector<bool> refusable) { refusable_ = std::move(refusable); }

 private:
  Reply law_total(const Command& command);
  Reply edit(const Command& command);
  void step(const Step& step);
  void law_independence();

  reference::Floor floor_;
  invariants::Monitor monitor_;
  std::optional<Twin> twin_;
  std::function<void(std::int64_t)> on_frames_;
  std::vector<bool> refusable_;
  std::size_t commands_ = 0;
};

}  // namespace floorproof::checking
