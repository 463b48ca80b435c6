// Looking for small floors on which two processors race.
#pragma once

#include "model/schedule/analysis.hpp"

namespace floorproof::fuzz {

struct WitnessOptions {
  /// If it has no solid or no fluid, the floors get one.
  Catalogue catalogue;
  Profile profile = Profile::repaired;
  /// The search ends after this many floors, so that its answer does not depend on the machine.
  std::uint64_t cases = 1024;
  unsigned jobs = 1;
  /// Told how many floors were tried and how many requests are open.
  std::function<void(std::uint64_t, std::size_t)> on_progress = [](std::uint64_t, std::size_t) {};
};

std::vector<std::optional<schedule::Witness>> find_witnesses(
    const std::vector<schedule::Suspects>& requests, schedule::Sought sought,
    const WitnessOptions& options);

}  // namespace floorproof::fuzz
