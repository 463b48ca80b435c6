// Runs every invariant on a floor as it goes, and says where one broke.
#pragma once

#include "model/invariants/check.hpp"

namespace floorproof::invariants {

struct Violation {
  /// The rule or law that was broken.
  RuleId rule{};
  /// How many frames had ended.
  std::int64_t frame = 0;
  /// A processor's name, or `edit`, `cut`, `flush` or `clock`.
  std::string processor{};
  /// The atomic step that broke it, where one did.
  std::optional<RuleId> step{};
  std::string entity{};
  std::string detail{};
  /// For law/orders, the two processors.
  std::optional<RacingPair> racing{};
  /// An order in which the first of them goes first, and one in which it goes second.
  std::array<Order, 2> racing_orders{};
  /// Where the entity is, if it has a place.
  std::optional<Cell> cell{};
  /// The last to have begun, as the clock counts them.
  std::int64_t pass = 0;

  std::string text() const;
  std::string text_without_frame() const;
};

std::string describe(const World& world, const Entity& entity);

using RuleCounts = std::array<std::int64_t, rule_count>;

class Monitor final : public Observer {
 public:
  Monitor(const Setup& setup, const Mechanics& mechanics);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor() override = default;

  CheckContext& check_context() { return check_context_; }
  void add_invariants();
  /// What each processor and edit must have done. These cost twice as much as the invariants.
  void add_step_laws();
  void add(CheckPointer check) { checks_.push_back(std::move(check)); }
  /// In this frame, and the edits before it, the state is checked after every atomic step.
  void go_stepwise_in(std::int64_t frame) { stepwise_frame_ = frame; }

  /// Forgets the past, and goes on from this world, which is between two frames.
  void resume(const World& world);

  /// Checks the whole floor, if edits have been made since it last was.
  void check_edits_made(const World& world);

  /// How often each rule fired, and each law was checked.
  RuleCounts counts() const;
  /// Call it with the world as the breach left it.
  Violation explain(const World& world, const Breach& breach) const;

  void on_event(const World& world, const Event& event) override;
  void on_note(RuleId rule) override { ++fired_[number(rule)]; }
  void before_edit(const World& world, const Command& command) override;
  void after_edit(const World& world, const Command& command, const Reply& reply) override;
  void before_frame(const World& world, std::optional<Microseconds> length) override;
  void before_pass(const World& world, const Context& context) override;
  void before_processor(const World& world, ProcessorId processor) override;
  void after_processor(const World& world, ProcessorId processor) override;
  void after_pass(const World& world) override;
  void after_frame(const World& world) override;

 private:
  void check_state(const World& world) const;
  bool is_stepwise(const World& world) const {
    return world.read<Clock>().frame == stepwise_frame_;
  }

  CheckContext check_context_;
  std::vector<CheckPointer> checks_;
  RuleCounts fired_{};
  std::int64_t stepwise_frame_ = -1;
  bool has_unchecked_edits_ = false;
  /// Then what comes next may be of another world, so no check can wait for it.
  bool is_resumed_ = false;
  std::string_view stage_;
  /// The event that is being checked.
  std::optional<Event> event_;
};

}  // namespace floorproof::invariants
