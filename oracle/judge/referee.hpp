// The reference's side of one floor: it takes each command too, and judges what the engine says.
#pragma once

#include <floorproof/conform.hpp>

#include "oracle/judge/laws.hpp"

namespace floorproof::oracle {

struct Terms {
  /// Throws BadInput for a rule that is unknown or never fires.
  Terms(const ConformOptions& options, const Abilities& abilities);

  Scope scope;
  Tolerances tolerances;
  bool laws = false;
  std::vector<RuleId> waived;
};

class Referee final : private reference::Observer {
 public:
  /// Takes the floor's catalogue, rules and order. The terms must outlive it.
  Referee(const FloorFile& setting, const Terms& terms);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee() override = default;

  const reference::Floor& floor() const { return floor_; }
  std::int64_t frame() const { return floor_.world().read<reference::Clock>().frame; }
  Reply apply(const Command& command);
  /// A waived rule has fired, or the engine has drifted so far that its floor is another one.
  bool has_given_up() const { return given_up_; }

  std::optional<Divergence> judge_reply(const Command& command, const Reply& expected,
                                        const Reply& actual);
  /// It may rewrite the state. `steady` adds the check of rates to that of the laws.
  std::optional<Divergence> judge_state(State& actual, bool steady = false);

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

  const Terms& terms_;
  reference::Floor floor_;
  Laws laws_;
  State expected_;
  /// In the last frame or edit.
  std::vector<std::tuple<RuleId, reference::Entity, reference::Entity>> fired_;
  bool given_up_ = false;
};

}  // namespace floorproof::oracle
