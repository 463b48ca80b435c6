// Whether a catalogue's entries agree with each other and keep within the caps.
#pragma once

#include <string>
#include <vector>

#include "spec/data/catalogue.hpp"

namespace floorproof {

struct CatalogueFault {
  /// The keys that lead to the entry in a catalogue file.
  std::vector<std::string> path;
  std::string cause;
};

/// One for each recipe, type and port that is at fault.
std::vector<CatalogueFault> validate(const Catalogue& catalogue);

}  // namespace floorproof
