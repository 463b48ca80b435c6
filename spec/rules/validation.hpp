// Whether a catalogue's entries agree with each other and keep within the caps.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/data/catalogue.hpp"

namespace floorproof {

struct CatalogueFault {
  /// The keys that lead to the entry in a catalogue file.
  std::vector<std::string> path;
  std::string cause;
};

std::optional<CatalogueFault> validate(const Catalogue& catalogue);

}  // namespace floorproof
