// The design's laws for one lane, on an engine's own states.
#pragma once

#include "spec/data/candidate.hpp"
#include "spec/laws/findings.hpp"

namespace floorproof::laws {

/// Each method takes the engine's answer to one request, and its state after it, front first.
class LaneJudge {
 public:
  LaneJudge(const LaneShape& shape, Findings& findings) : shape_{shape}, findings_{findings} {}

  void insert(LaneStack stack, bool is_accepted, const LaneState& after);
  void advance(std::int64_t frames, const LaneState& after);
  void block(bool is_blocked, const LaneState& after);
  void unload(bool is_accepted, const LaneState& after);
  void remove(std::size_t place, bool is_accepted, const LaneState& after);

 private:
  Micrometres slack(std::int64_t frames = 0) const;
  /// The state is `due`, but for rounding.
  void require_state(RuleId rule, const LaneState& due, const LaneState& after);
  Micrometres least_place(std::size_t stack, std::int64_t frames) const;
  void check_travel(std::int64_t frames, std::size_t gone, const LaneState& after);
  void accept(const LaneState& after);

  LaneShape shape_;
  Findings& findings_;
  LaneState before_;
  bool is_blocked_ = true;
};

}  // namespace floorproof::laws
