// Searching the states of a floor, and what came of it.
#pragma once

#include "model/explore/floors/findings.hpp"

namespace floorproof::explore {

struct Explored {
  Stop stop = Stop::complete;
  /// Those that were stored.
  std::size_t states = 0;
  std::size_t transitions = 0;
  /// Each edit and frame that was run and checked.
  std::int64_t frames = 0;
  /// Every run of up to so many moves was among them.
  std::size_t depth = 0;
  std::uint64_t random_runs = 0;
  std::vector<Finding> findings{};
  std::optional<SteadyState> steady{};
  /// By number.
  std::vector<std::size_t> edits_never_taken{};

  bool has_failed() const;
};

struct Strategy {
  /// So much of `FloorSystem::work` is searched state by state, whatever fails. Past it, frames
  /// with nothing to choose are not stored, random runs look ahead, and a failure ends the search.
  std::int64_t small_search = 4'000'000;
  /// Go on after a failure, and so make no random runs.
  bool keeps_going = false;
};

/// Starts from the floor that the script leaves. Throws BadInput.
Explored explore(const FloorFile& file, const SearchLimits& limits = {},
                 const reference::Mechanics& mechanics = reference::true_mechanics(),
                 const Strategy& strategy = {});

/// Of the runs numbered below `count`, those that leave `shard` when divided by `shards`.
struct RandomRuns {
  std::uint64_t seed = 1;
  std::uint64_t count = 0;
  std::uint64_t shard = 0;
  std::uint64_t shards = 1;
};

/// It ends at the first run that fails. Nothing ever holds. Each run has the limits to itself, and
/// `go_on` may be asked on any thread.
Explored explore_randomly(const FloorFile& file, const RandomRuns& runs,
                          const SearchLimits& limits = {},
                          const reference::Mechanics& mechanics = reference::true_mechanics());

}  // namespace floorproof::explore
