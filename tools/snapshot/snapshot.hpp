// A snapshot: the reference's whole state in a file, from which a run goes on bit for bit.
#pragma once

#include "reference/state/world.hpp"
#include "spec/format/floor_file.hpp"
#include "spec/format/node.hpp"

namespace floorproof::tools {

struct Snapshot {
  /// With no script.
  FloorFile setting;
  reference::World world;
  /// What `--order` was.
  std::vector<ProcessorId> order{};
};

void write_snapshot(const std::string& path, const FloorFile& floor, const reference::World& world,
                    const std::vector<ProcessorId>& order);
/// Throws BadInput if it is damaged or has been edited.
Snapshot read_snapshot(const std::string& path);

/// A floor to play on from a snapshot. It may leave out its rules, catalogue and schedule; any that
/// it has must be the snapshot's. Throws BadInput.
FloorFile read_sequel(const std::string& path, const FloorFile& setting);

Json fragments_json(const reference::World& world);
/// Checks each value's type and range, but not that the values agree. Throws BadInput.
reference::World read_fragments(const Node& fragments);

/// A number, or its digits as text if a tool that reads numbers as doubles would round it.
Json exact_json(std::int64_t whole);

/// The same snapshot in format 2, with no checksum. Throws BadInput if it is damaged or edited.
Json from_format_1(const Node& snapshot);

}  // namespace floorproof::tools
