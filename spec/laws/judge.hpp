// Judging one floor of an engine by the design, from its commands and its own states.
#pragma once

#include "spec/laws/checks/interval.hpp"

namespace floorproof::laws {

class Judge {
 public:
  /// The floor starts empty. `promised` are the fields that the engine says it reports.
  Judge(const Catalogue& catalogue, const FloorRules& rules, Fields promised);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  ~Judge() = default;

  /// A command that the engine accepted. False if it does not fit what is built, or if the design
  /// does not say what floor it leaves.
  bool take(const Command& command);
  /// Each state is judged against the one before it, so a small difference never grows.
  /// It leaves the state canonical, with names spelt as they were built.
  void observe(State& state);
  /// The engine is now known to report these, even where they are empty.
  void rely_on(Fields fields) { fields_ = fields_ | fields; }

  /// The floor was built and running before the next state, which is its first.
  void join_running_floor();
  /// Something happened that is not known, so the next state is judged by itself.
  void forget_last_state() { before_.reset(); }

  const Config& config() const { return config_; }
  Fields fields() const { return fields_; }
  const History& history() const { return history_; }
  const Findings& findings() const { return findings_; }
  Findings& findings() { return findings_; }

 private:
  void respell(State& state) const;
  void check_interval(const Observation& seen);
  void check_once(const Interval& interval, Findings& findings) const;
  void find_crowded_runs(const Observation& seen);
  void check_settled_state(const Observation& seen);
  void follow_jobs(const State& after);

  Config config_;
  History history_{config_};
  Fields fields_;
  Findings findings_;

  std::optional<State> before_;
  Moment last_seen_{};
  Puts puts_;
  Microseconds longest_uneven_frame_{};
  Microseconds rounding_{};

  /// What the engine's states so far leave possible.
  std::vector<InputsLeave> inputs_leave_{InputsLeave::at_start, InputsLeave::at_end};
  std::set<std::string> bots_with_old_jobs_;
  std::set<Place> crowded_;
  /// An edit may have left two stacks too close, and no state since has had them all apart.
  bool may_be_close_ = false;
  bool has_joined_loaded_runs_ = false;
};

}  // namespace floorproof::laws
