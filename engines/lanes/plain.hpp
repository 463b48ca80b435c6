// Belts that move every stack in every frame: what the others are measured against.
#pragma once

#include "engines/lanes/belts.hpp"

namespace floorproof::lanes {

class PlainBelts {
 public:
  PlainBelts(const LaneShape& shape, std::size_t count) : shape_{checked(shape)}, belts_(count) {}

  bool load(BeltId id, KindId kind) { return insert(id, kind, {}); }
  bool insert(BeltId id, KindId kind, Micrometres at);
  void advance(std::int64_t frames);
  void block(BeltId id, bool blocked) { belts_.at(number(id)).blocked = blocked; }
  bool unload(BeltId id);
  bool remove(BeltId id, std::size_t place);
  LaneState observe(BeltId id) const;

 private:
  /// The positions lie apart from the kinds, so that a frame reads nothing else.
  struct Belt {
    std::vector<Micrometres> positions;
    std::vector<KindId> kinds;
    std::int64_t left = 0;
    bool blocked = true;
  };

  LaneShape shape_;
  Pace pace_{shape_.travel, shape_.length};
  std::vector<Belt> belts_;
};

}  // namespace floorproof::lanes
