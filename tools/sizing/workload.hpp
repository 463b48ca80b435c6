// The belts of a floor or a lane script, as work for a representation.
#pragma once

#include "spec/data/candidate.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::tools {

struct BeltUse {
  /// Front first, as it was last seen.
  std::vector<Micrometres> stacks{};
  /// How many came on to it while it was watched.
  std::int64_t arrivals = 0;
};

struct Workload {
  /// Belts of one shape are kept together.
  struct Group {
    LaneShape shape;
    std::vector<BeltUse> belts{};
  };
  std::vector<Group> groups{};
  /// It was watched for so many steps, of which a frame has some.
  std::int64_t steps = 1;
  std::int64_t steps_a_frame = 1;
  std::int64_t ticks_per_second = 30;
  /// How often a frame has a stack put in from the side, and has every position read.
  double merges_a_frame = 0;
  double reads_a_frame = 0;
  std::size_t rings = 0;

  std::int64_t belts() const;
  std::int64_t stacks() const;
};

/// Each belt run of the floor that the script leaves, watched for so many frames more.
Workload workload_of(const FloorFile& floor, std::int64_t frames);
/// The lane as its script leaves it. Throws BadInput.
Workload workload_of_lane(const std::string& path);

}  // namespace floorproof::tools
