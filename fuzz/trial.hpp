// Running one case with the checks on.
#pragma once

#include "fuzz/shrinking/floors.hpp"
#include "model/checking/checked_floor.hpp"

namespace floorproof::fuzz {

/// The signature of a race between fluid and solids, on a catalogue that the theorem does not
/// cover.
inline constexpr std::string_view known_race = "a known race";

struct Trial {
  std::optional<Failure> failure{};
  std::int64_t frames = 0;
  invariants::RuleCounts counts{};
};

/// A refusal is no error here: each command is marked with what became of it, so that the floor
/// replays. After a violation the script is cut short there. `expect` lines are not judged.
Trial try_floor(FloorFile& floor, const checking::CheckOptions& options);

/// Fails on a violation, or else on the first unmet expectation.
FloorCheck check_with(const checking::CheckOptions& options);

}  // namespace floorproof::fuzz
