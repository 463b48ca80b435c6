// Playing a floor file with every check on.
#pragma once

#include "model/checking/checked_floor.hpp"
#include "model/networks/advice.hpp"
#include "model/waits/stoppages.hpp"
#include "spec/format/play.hpp"

namespace floorproof::checking {

struct Verification {
  Playback playback{};
  /// The script stops at the first.
  std::optional<Violation> violation{};
  /// The commands that lead to the violation, as a floor that fails by itself.
  FloorFile counterexample{};
  std::int64_t frames = 0;
  invariants::RuleCounts counts{};
  /// How many things each rule was checked on.
  invariants::RuleCounts checked{};
  networks::Peaks peaks{};
  /// For the floor as the script leaves it, once settled. None after a violation.
  std::optional<networks::Advice> advice{};
  /// Likewise, if it was asked for.
  waits::Outlook outlook{};
};

/// A race that the floor names is looked for first. Throws BadInput as `play` does.
Verification verify(const FloorFile& floor, const CheckOptions& options = {});

/// The first `commands` commands, with the last step cut short after `frame`.
FloorFile up_to(const FloorFile& floor, std::size_t commands, std::int64_t frame);

/// For each command, whether the script says that it is refused.
std::vector<bool> refusable_commands(const FloorFile& floor);

}  // namespace floorproof::checking
