// What the invariant checks share. There is one check for each concern.
#pragma once

#include <stdexcept>

#include "reference/machines/machine.hpp"
#include "reference/mechanics.hpp"

namespace floorproof::reference {

/// Thrown by a check, which stops the floor where it stands.
class Breach : public std::runtime_error {
 public:
  Breach(RuleId broken, Entity where, const std::string& detail)
      : std::runtime_error{detail}, rule{broken}, entity{where} {}

  RuleId rule;
  Entity entity;
  /// For law/orders.
  std::optional<std::pair<ProcessorId, ProcessorId>> racing;
  std::array<Order, 2> racing_orders{};
};

/// What every check is told.
struct Scene {
  const Setup& setup;
  /// Those of the floor being checked.
  const Mechanics& mechanics;
  /// With the true kernels, so that a planted one cannot vouch for itself.
  Context context{setup, true_mechanics().kernels};
  /// How many things each rule has been checked on.
  std::array<std::int64_t, rule_count> checked{};

  Machine machine(const World& world, MachineId id) const { return machine_of(world, context, id); }
  std::string kind_name(KindId kind) const { return quote(setup.catalogue.kinds[kind].name); }
  void count(RuleId rule, std::int64_t things = 1) { checked[number(rule)] += things; }
};

class Check : public Observer {
 public:
  explicit Check(Scene& scene) : scene_{scene} {}

  /// Checks what must be true between any two atomic steps.
  virtual void check_state(const World&) {}
  /// Forgets the past, and goes on from this world, which is between two frames.
  virtual void resume(const World&) {}

 protected:
  Scene& scene() const { return scene_; }
  const FloorRules& rules() const { return scene_.setup.rules; }
  const Span& span() const { return scene_.context.span; }

 private:
  Scene& scene_;
};

using CheckPointer = std::unique_ptr<Check>;

CheckPointer check_conservation(Scene& scene);
CheckPointer check_buffers(Scene& scene);
CheckPointer check_room(Scene& scene);
CheckPointer check_trade(Scene& scene);
CheckPointer check_turns(Scene& scene);
CheckPointer check_motion(Scene& scene);
CheckPointer check_stillness(Scene& scene);
CheckPointer check_flow(Scene& scene);
CheckPointer check_clock(Scene& scene);
CheckPointer check_work(Scene& scene);
CheckPointer check_reservations(Scene& scene);
CheckPointer check_settled(Scene& scene);
CheckPointer check_ground(Scene& scene);

/// law/shares, on a settled floor.
void check_shares(Scene& scene, const World& world);

}  // namespace floorproof::reference
