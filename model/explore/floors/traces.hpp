// A path through the state graph, as a floor file and as an ITF trace.
#pragma once

#include "model/explore/cycles.hpp"
#include "model/explore/floors/floor_system.hpp"

namespace floorproof::explore {

struct Counterexample {
  /// The script's commands, the moves, and an `expect` that they leave unmet if no check would.
  FloorFile floor;
  /// The Informal Trace Format of Apalache and Quint.
  std::string itf;
  std::size_t stem_moves = 0;
  /// Zero if it is not a lasso.
  std::size_t loop_frames = 0;
};

struct Ending {
  std::string about;
  /// A move that has no transition, since it is the one that fails.
  std::optional<MoveId> last_move{};
  std::optional<Expect> expect{};
  /// Whether the expectation counts from the loop's start, rather than the search's.
  bool marks_loop = false;
};

Counterexample write_up(const FloorSystem& system, const Lasso& lasso, const Ending& ending);

}  // namespace floorproof::explore
