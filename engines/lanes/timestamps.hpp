// Belts that store when each stack arrives, so that a frame writes nothing but the clock.
#pragma once

#include "engines/lanes/kernels/timestamps.hpp"
#include "engines/lanes/scan.hpp"

namespace floorproof::lanes {

struct StampOptions {
  /// How far the belts run before the clock wraps: from 1 to the default.
  Micrometres period{stamp::longest_period};
  /// The example that the oracle rejects: a queue's places always start at the end.
  bool as_written = false;
  CpuPath path = cpu_paths().back();
};

class StampBelts {
 public:
  StampBelts(const LaneShape& shape, std::size_t count, const StampOptions& options = {});

  bool load(BeltId id, KindId kind);
  bool insert(BeltId id, KindId kind, Micrometres at);
  void advance(std::int64_t frames);
  void block(BeltId id, bool blocked);
  bool unload(BeltId id);
  bool remove(BeltId id, std::size_t place);
  LaneState observe(BeltId id) const;

  /// Each lengthens one belt at that side, or shortens it if `by` is below zero, and returns the
  /// stacks that are cut off, front first. The others stay where they are on the ground, and are
  /// not visited. A length out of range throws std::invalid_argument, and changes nothing.
  std::vector<KindId> move_end(BeltId id, Micrometres by);
  std::vector<KindId> move_start(BeltId id, Micrometres by);

  std::int64_t wraps() const { return wraps_; }

 private:
  struct Belt {
    /// With their arrivals.
    Queue<PackedStack> stacks{};
    Micrometres head{};
    /// Its own clock is this far ahead of the shared one.
    Micrometres offset{};
    Micrometres length;
    std::int64_t left = 0;
    bool blocked = true;
  };

  Micrometres now_of(const Belt& belt) const { return clock_ + belt.offset; }
  Micrometres distance_of(const Belt& belt, std::size_t place) const;
  Micrometres due_of(const Belt& belt) const;
  void pop_front(Belt& belt) const;
  /// Makes the stamps from this place back independent of the queue.
  void restamp(Belt& belt, std::size_t first) const;
  /// Sets the belt's own clock to zero.
  void rebase(Belt& belt) const;
  void wrap();
  void resize(Belt& belt, Micrometres by);

  /// With the greatest length that any belt has had.
  LaneShape shape_;
  Pace pace_{shape_.travel, shape_.length};
  StampOptions options_;
  Scans scans_ = scans_for(options_.path);
  Micrometres clock_;
  std::int64_t wraps_ = 0;
  std::vector<Belt> belts_;
  /// When each belt's front leaves, on the shared clock. On most frames nothing else is read.
  std::vector<Micrometres> due_;
  /// Room for a frame to list belts in.
  std::vector<BeltId> leaving_;
};

}  // namespace floorproof::lanes
