// The scripts that one lane is judged on: reading, writing, generating and shrinking them.
#pragma once

#include "fuzz/shrinking/shrinker.hpp"
#include "oracle/protocol/requests.hpp"

namespace floorproof::oracle {

using LaneVerb = LaneRequest::Verb;

struct LaneScript {
  LaneShape shape;
  std::vector<LaneRequest> requests{};
  /// Each `advance` is sent whole, rather than a frame at a time.
  bool whole = false;
};

Json script_json(const LaneScript& script);
/// Throws BadInput, also for what is outside the conditions.
LaneScript read_lane_script(const std::string& path, const LaneConditions& conditions);
/// It rolls dice, so it must run where they are seeded.
LaneScript any_lane_script(const LaneConditions& conditions);
LaneScript shrink(const LaneScript& script, const fuzz::Failure& failure,
                  const fuzz::CheckOf<LaneScript>& check);

}  // namespace floorproof::oracle
