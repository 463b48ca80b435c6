// What a graph of a floor's states shows of each concern and condition.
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

/// The concerns, and then the conditions. The graph need not be complete.
std::vector<Finding> findings_in(FloorSystem& system, const StateGraph& graph);
/// The graph must be complete, with no frame skipped.
SteadyState steady_state_in(FloorSystem& system, const StateGraph& graph);

}  // namespace floorproof::explore
