// The requests that are no command of a script.
#pragma once

#include <functional>

#include "spec/data/candidate.hpp"
#include "spec/format/node.hpp"

namespace floorproof::oracle {

inline constexpr std::string_view hello_request = R"({"do": "hello"})";
inline constexpr std::string_view observe_request = R"({"do": "observe"})";

/// It leaves nothing to defaults, so that an engine need not know ours.
Json reset_request(const Catalogue& catalogue, const FloorRules& rules);

/// A request that Unreal's JSON converter wrote, in the protocol's own spelling. Any other text is
/// returned as it is. `none_is_a_name` is asked only if a machine is placed as "None".
std::string plain_request(std::string text, const std::function<bool()>& none_is_a_name);

struct LaneRequest {
  enum class Verb : std::uint8_t { load, insert, advance, block, unload, remove };
  Verb verb{};
  /// The kind, the frames, whether to block or the place.
  std::int64_t number = 0;
  Micrometres at{};
};
constexpr auto words_for(LaneRequest::Verb) {
  return word_list("load", "insert", "advance", "block", "unload", "remove");
}

Reply perform(LaneEngine& lane, const LaneRequest& request);

Json to_json(const LaneShape& shape);
Json to_json(const LaneRequest& request);
Json to_json(const LaneState& state);
/// These throw BadInput, also for what is outside the conditions.
LaneShape read_lane_shape(const Node& node, const LaneConditions& conditions = {});
LaneRequest read_lane_request(const Node& node, const LaneShape& shape,
                              const LaneConditions& conditions = {});

}  // namespace floorproof::oracle
