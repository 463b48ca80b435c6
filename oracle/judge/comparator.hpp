// The reference's side of one floor: it takes each command too, and judges what the engine says.
#pragma once

#include <floorproof/conform.hpp>
#include "oracle/judge/criteria.hpp"
#include "reference/floor.hpp"

namespace floorproof::oracle {

/// The rules of ours that may lie behind a difference which broke no rule of the design.
std::vector<std::string> choices_behind(const Divergence& difference);

/// Two empty states are equal, which says nothing of an engine.
inline bool has_something_to_compare(const State& state) {
  return laws::has_contents(state) || !state.machines.empty();
}

class Comparator final : private reference::Observer {
 public:
  /// Takes the floor's catalogue, rules and order. The terms must outlive it.
  Comparator(const FloorFile& setting, const Criteria& criteria);
  Comparator(const Comparator&) = delete;
  Comparator& operator=(const Comparator&) = delete;
  ~Comparator() override = default;

  const reference::Floor& floor() const { return floor_; }
  std::int64_t frame() const { return floor_.world().read<reference::Clock>().frame; }
  Reply apply(const Command& command);
  /// A waived rule has fired, or its floor is no longer the engine's.
  bool has_given_up() const { return given_up_; }
  void give_up() { given_up_ = true; }

  std::optional<Divergence> judge_reply(const Command& command, const Reply& expected,
                                        const Reply& actual);
  /// It may rewrite the state.
  std::optional<Divergence> judge_state(State& actual);

 private:
  void on_event(const reference::World& world, const reference::Event& event) override;
  void on_note(RuleId rule) override { on_event(floor_.world(), {rule}); }
  void before_frame(const reference::World&, std::optional<Microseconds>) override {
    fired_.clear();
  }

  /// Adds the frame, the rules and the drawing.
  Divergence located(Divergence divergence, std::optional<Place> place,
                     const std::string& bot = "") const;
  Divergence explain(const State& expected, const State& actual) const;

  const Criteria& criteria_;
  reference::Floor floor_;
  State expected_;
  /// In the last frame or edit.
  std::vector<std::tuple<RuleId, reference::Entity, reference::Entity>> fired_;
  bool given_up_ = false;
};

/// Each value of `actual` that is near enough becomes the expected one. Both must be canonical,
/// and `actual` stays so. `floor` says which tile follows which.
void absorb(State& actual, const State& expected, const Tolerances& tolerances,
            const reference::Floor& floor);

}  // namespace floorproof::oracle
