// Playing one floor on an engine and on the reference together.
#pragma once

#include "oracle/judge/comparator.hpp"

namespace floorproof::oracle {

enum class Pace : std::uint8_t {
  /// Each step is sent a frame at a time, and the state is judged after each.
  by_frame,
  /// Each step is sent whole.
  by_step,
};

struct Round {
  std::optional<Divergence> failure{};
  std::int64_t frames = 0;
  std::int64_t states = 0;
  bool has_seen_contents = false;
  bool set_aside = false;
};

/// Leaves in the floor's script only what was sent, up to a failure, with each refusal marked.
Round play_both(FloorFile& floor, Candidate& engine, const Criteria& criteria, Pace pace);

/// The first line that the engine cannot be sent, or null.
const Line* first_misfit(const FloorFile& floor, const Scope& scope);

/// Call it while handling what an engine threw.
Divergence breakage();

}  // namespace floorproof::oracle
