// Belts that store one bit for each slot. They stand only for lanes that move a slot a frame.
#pragma once

#include "engines/lanes/belts.hpp"
#include "engines/lanes/sweep.hpp"

namespace floorproof::lanes {

class BitmapBelts {
 public:
  /// A shape or a place outside them throws std::invalid_argument.
  static constexpr LaneConditions conditions{.travel_is_spacing = true, .whole_spacings = true};
  static constexpr std::int64_t most_slots = std::int64_t{1} << 24;

  BitmapBelts(const LaneShape& shape, std::size_t count,
              Sweep sweep = sweep_for(cpu_paths().back()));

  bool load(BeltId id, KindId kind);
  bool insert(BeltId id, KindId kind, Micrometres at);
  void advance(std::int64_t frames);
  void block(BeltId id, bool blocked);
  bool unload(BeltId id);
  bool remove(BeltId id, std::size_t place);
  LaneState observe(BeltId id) const;

 private:
  /// A frame does not touch it: the kinds that have no bit any more are those that have left.
  struct Belt {
    Queue<KindId> kinds;
    std::int64_t left = 0;
  };

  std::size_t word_at(BeltId id, std::size_t slot) const;
  bool holds(BeltId id, std::size_t slot) const;
  std::size_t stacks_before(BeltId id, std::size_t slot) const;
  /// The slots that hold a stack, front first.
  std::vector<std::size_t> occupied(BeltId id) const;
  /// Drops the kinds that have left.
  Belt& caught_up(BeltId id);
  void make_room_for_loads(BeltId id);
  bool take(BeltId id, std::size_t slot, std::size_t place);

  LaneShape shape_;
  Sweep sweep_;
  std::size_t slots_;
  std::size_t rows_;
  std::vector<Belt> belts_;
  std::vector<std::uint64_t> open_;
  std::vector<std::uint64_t> words_;
  /// The slot where belts are loaded: the first belt's word, and the bit.
  std::size_t start_word_ = word_at({}, slots_ - 1);
  std::uint64_t start_bit_;
};

}  // namespace floorproof::lanes
