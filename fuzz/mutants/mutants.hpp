// Planted faults: the reference with one kernel, processor or edit replaced by a wrong one.
// They show that the checks can fail, and that the fuzzer gets to them.
#pragma once

#include <algorithm>

#include "reference/mechanics.hpp"

namespace floorproof::fuzz {

struct Mutant {
  std::string_view name;
  std::string_view fault;
  void (*install)(reference::Mechanics&);

  reference::Mechanics mechanics() const;
};

using Mutants = std::vector<Mutant>;

const Mutants& mutants();

Mutants buffer_mutants();
Mutants carrier_mutants();
Mutants edit_mutants();
Mutants processor_mutants();

}  // namespace floorproof::fuzz
