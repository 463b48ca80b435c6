// How to store belts.
#pragma once

#include "tools/sizing/sizing.hpp"
#include "tools/sizing/workload.hpp"

namespace floorproof::tools {

struct BeltCost {
  std::string name;
  /// Why it cannot hold these belts. Empty if it can.
  std::string refusal{};
  /// In nanoseconds: a frame of all the belts, with their loading and unloading; taking one stack
  /// out of the middle of a belt and putting it back; and reading every position.
  double step = 0;
  double insert_and_remove = 0;
  double read = 0;
  /// Zero where the system does not say.
  double bytes = 0;
};

/// Of each representation, on this computer. The simplest come first.
std::vector<BeltCost> time_belts(const Workload& workload);

Sizing size_belts(const Workload& workload, const std::vector<BeltCost>& costs);

}  // namespace floorproof::tools
