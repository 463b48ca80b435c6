// Searching every state of a floor, and what came of it.
#pragma once

#include "model/explore/floors/traces.hpp"
#include "spec/data/verdict.hpp"

namespace floorproof::explore {

struct Finding {
  /// A concern's word, or a condition's operator and path.
  std::string check;
  /// It holds only if the search was complete.
  Evidence evidence{};
  bool skipped = false;
  /// Each thing that is wrong, the counterexample's first.
  std::vector<std::string> faults{};
  std::optional<Counterexample> counterexample{};
  /// The root of each fault that is part of a stoppage, each once, in the order of the faults.
  std::vector<std::string> causes{};
};

/// The one cycle that a floor with no choices ends in.
struct SteadyState {
  std::int64_t lead_in_frames = 0;
  std::int64_t period_frames = 0;
  /// What one period adds.
  Column<KindId, KindTotals> totals{};
  std::map<std::string, std::int64_t> runs{};
};

struct Explored {
  Stop stop = Stop::complete;
  std::size_t states = 0;
  std::size_t transitions = 0;
  std::vector<Finding> findings{};
  std::optional<SteadyState> steady{};
  /// By number.
  std::vector<std::size_t> edits_never_taken{};
};

/// Starts from the floor that the script leaves. Throws BadInput.
Explored explore(const FloorFile& file, const SearchLimits& limits = {},
                 const reference::Mechanics& mechanics = reference::true_mechanics());

}  // namespace floorproof::explore
