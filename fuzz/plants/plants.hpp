// Planted faults: the reference with one kernel, processor or edit replaced by a wrong one.
// They show that the checks can fail, and that the fuzzer gets to them.
#pragma once

#include <algorithm>

#include "reference/mechanics.hpp"

namespace floorproof::fuzz {

struct Plant {
  std::string_view name;
  std::string_view fault;
  void (*install)(reference::Mechanics&);

  reference::Mechanics mechanics() const;
};

using Plants = std::vector<Plant>;

const Plants& plants();

Plants buffer_plants();
Plants carrier_plants();
Plants edit_plants();
Plants processor_plants();

}  // namespace floorproof::fuzz
