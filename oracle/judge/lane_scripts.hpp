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
/// It picks at random, so it must run where they are seeded. With no shapes, any will do.
LaneScript any_lane_script(const LaneConditions& conditions,
                           const std::vector<LaneShape>& shapes = {});
/// Those that meet the conditions. Throws BadInput if there are some, and none does.
std::vector<LaneShape> shapes_within(const LaneConditions& conditions,
                                     std::vector<LaneShape> shapes);
/// The highest kinds, the longest lane and over a thousand stacks. Any engine's conditions allow
/// them.
std::vector<LaneScript> lane_scripts_at_limits();

/// One `advance` of so many frames. From 2^16 on, a power of two times its travel wraps to 0 in 32
/// bits, whatever the unit of length.
LaneScript long_advance(std::int64_t frames);

LaneScript shrink(const LaneScript& script, const fuzz::Failure& failure,
                  const fuzz::CheckOf<LaneScript>& check);

}  // namespace floorproof::oracle
