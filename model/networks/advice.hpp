// What a designer would want to know of a floor. None of it is a failure.
#pragma once

#include "model/invariants/check.hpp"
#include "model/networks/tile_graph.hpp"

namespace floorproof::networks {

struct Advice {
  /// Pipe and rail tiles whose removal cuts their network in two.
  std::vector<std::string> cut_tiles;
  std::vector<std::string> loose_ports;
  std::vector<std::string> dead_ends;
  /// They touch, and neither is further from an input, so nothing passes between them.
  std::vector<std::string> unlinked_splitters;
  std::vector<std::string> mixed_networks;
  /// They have a giver and a taker, and no fluid fits.
  std::vector<std::string> dry_networks;
  std::vector<std::string> unreachable_demand;
};

/// The floor must be settled.
Advice advise(const World& world, const Setup& setup);

/// Each machine and kind that it asks for, where no carrier leads from anything that has the kind.
std::vector<std::string> unreachable_demand(const World& world, const Setup& setup);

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
