// The most that a floor uses of each thing that an engine must cap.
#pragma once

#include "reference/checks/check.hpp"

namespace floorproof::networks {

struct Peak {
  std::int64_t most = 0;
  /// Where it was first reached.
  std::string at{};
};

struct Peaks {
  Peak stacks_on_section;
  Peak links_on_machine;
  Peak rows;
  Peak queue;
};

/// Keeps `peaks` up to date after every processor.
reference::CheckPointer peak_meter(reference::Scene& scene, Peaks& peaks);

}  // namespace floorproof::networks
