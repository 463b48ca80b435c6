// Belts that store the gaps between stacks, of which a frame narrows only one.
#pragma once

#include "engines/lanes/scan.hpp"

namespace floorproof::lanes {

/// For the examples that the oracle rejects.
enum class GapFlaw : std::uint8_t { none, index_moves_one_way, leftover_dropped };

class GapBelts {
 public:
  GapBelts(const LaneShape& shape, std::size_t count, GapFlaw flaw = GapFlaw::none,
           CpuPath path = cpu_paths().back());

  bool load(BeltId id, KindId kind);
  bool insert(BeltId id, KindId kind, Micrometres at);
  void advance(std::int64_t frames);
  void block(BeltId id, bool blocked);
  bool unload(BeltId id);
  bool remove(BeltId id, std::size_t place);
  LaneState observe(BeltId id) const;

 private:
  struct Belt {
    /// With their gaps. That at the cached index is out of date.
    Queue<PackedStack> stacks{};
    /// Every gap before it is zero. While the end is open it is zero itself.
    std::size_t index = 0;
    /// The rear's distance to the end, less the cached gap.
    Micrometres span;
    std::int64_t left = 0;
    bool blocked = true;
  };

  /// An edit puts the cached gap back among the others, and takes one out when it is done.
  static void uncache(Belt& belt, Micrometres cached);
  static Micrometres cache(Belt& belt);
  /// Each is given a cached gap that has shut, and returns the next.
  Micrometres pack(Belt& belt, Micrometres shut) const;
  Micrometres drain(Belt& belt, Micrometres shut) const;

  LaneShape shape_;
  Pace pace_{shape_.travel, shape_.length};
  GapFlaw flaw_;
  Scans scans_;
  std::vector<Belt> belts_;
  /// Each belt's gap at its cached index. On most frames nothing else is read.
  std::vector<Micrometres> cached_;
  /// Room for a frame to list belts in.
  std::vector<BeltId> shut_;
};

}  // namespace floorproof::lanes
