// The pipe and rail networks of what is built, and the fluid that each pipe network may carry.
#pragma once

#include "spec/laws/built/neighbours.hpp"

namespace floorproof::laws {

/// What a pipe network carries: a fluid, none, or none because it is mixed.
struct Carried {
  std::optional<KindId> fluid{};
  bool is_mixed = false;
  auto operator<=>(const Carried&) const = default;
};

/// Tiles that touch. An engine that joins fewer may make several networks of them.
struct Network {
  Carrier carrier{};
  Serial oldest{};
  std::int64_t tiles = 0;
  /// Every reading makes one network of them.
  bool is_certain = true;
  /// For pipes, every port that may be on it.
  std::vector<MachinePort> ports{};
  /// pipe/fluid and pipe/mixed, under each reading. Empty if it could be anything.
  std::set<Carried> carried{};

  bool may_carry(KindId fluid) const { return carried.empty() || carried.contains({fluid}); }
};

/// Oldest first. What is built must outlive them.
std::vector<Network> networks_of(const Built& built, const Config& config);

}  // namespace floorproof::laws
