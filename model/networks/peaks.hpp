// The most that a floor uses of each thing that an engine must cap.
#pragma once

#include "model/invariants/check.hpp"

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
invariants::CheckPointer peak_meter(invariants::CheckContext& check_context, Peaks& peaks);

}  // namespace floorproof::networks
