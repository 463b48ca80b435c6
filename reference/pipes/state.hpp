// Pipe networks. A pipe holds nothing.
#pragma once

#include <optional>
#include <vector>

#include "reference/carriers/networks.hpp"

namespace floorproof::reference {

struct PipeNetwork : Network {
  /// By the machine's age, then its port.
  std::vector<PortLink> givers{};
  std::vector<PortLink> takers{};
  std::optional<Fluid> fluid{};
  bool mixed = false;
  bool operator==(const PipeNetwork&) const = default;
};

using PipeNetworks = Networks<PipeNetwork, Fragment::pipe_networks>;

}  // namespace floorproof::reference
