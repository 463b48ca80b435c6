// What the representations have in common. Each keeps many belts of one shape, so that a frame is
// one pass over a flat array.
#pragma once

#include <hwy/cache_control.h>

#include <boost/circular_buffer.hpp>

#include "engines/lanes/kernels/travel.hpp"
#include "spec/data/candidate.hpp"
#include "spec/data/limits.hpp"

namespace floorproof::lanes {

enum class BeltId : std::uint32_t {};

/// `LaneEngine`'s operations, each on one belt but for `advance`, which moves them all. A belt that
/// is not there throws std::out_of_range, and a place off the belt std::invalid_argument.
template <class B>
concept Belts = requires(B belts, const B seen, BeltId belt, KindId kind, Micrometres at) {
  { belts.load(belt, kind) } -> std::same_as<bool>;
  { belts.insert(belt, kind, at) } -> std::same_as<bool>;
  belts.advance(std::int64_t{1});
  belts.block(belt, true);
  { belts.unload(belt) } -> std::same_as<bool>;
  { belts.remove(belt, std::size_t{0}) } -> std::same_as<bool>;
  { seen.observe(belt) } -> std::same_as<LaneState>;
};

inline constexpr Micrometres longest_lane = cell_length * limits::coordinate;

/// These throw std::invalid_argument, naming the cause.
const LaneShape& checked(const LaneShape& shape);
void check_place(Micrometres at, Micrometres length);

/// Turns frames into travel, for lanes up to a length.
class Pace {
 public:
  Pace(Micrometres travel, Micrometres length)
      : travel_{travel}, crossing_{frames_to_cover(length.value, travel.value)} {}

  Micrometres reach(std::int64_t frames) const {
    return Micrometres{reach_of(frames, travel_.value, crossing_)};
  }

 private:
  Micrometres travel_;
  std::int64_t crossing_;
};

/// A kind and one length of 48 bits, in a word. Reading stacks from memory is most of what a belt
/// in motion costs.
class PackedStack {
 public:
  static constexpr Micrometres largest{(std::int64_t{1} << 47) - 1};

  PackedStack(Micrometres length, KindId kind)
      : bits_{length.value << 16 | static_cast<std::int64_t>(kind)} {}

  Micrometres length() const { return Micrometres{bits_ >> 16}; }
  KindId kind() const { return id_at<KindId>(bits_ & 0xFFFF); }
  void set_length(Micrometres length) { *this = {length, kind()}; }

 private:
  std::int64_t bits_;
};
static_assert(longest_lane < PackedStack::largest);

/// Front first.
template <class T>
using Queue = boost::circular_buffer<T>;

/// A full queue would overwrite its front.
template <class T>
void make_room(Queue<T>& queue) {
  if (queue.full()) [[unlikely]]
    queue.set_capacity(queue.size() + queue.size() / 4 + 8);
}

/// Asks for the memory that pushing and popping will come to next. Too many queues take turns for
/// the processor to foresee it.
template <class T>
void prefetch_after(const T& element) {
  constexpr std::uintptr_t cache_line = 64;
  const std::uintptr_t next = reinterpret_cast<std::uintptr_t>(&element) + cache_line;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the array, where no pointer may go.
  hwy::Prefetch(reinterpret_cast<const char*>(next));
}

template <class T>
auto iterator_at(Queue<T>& queue, std::size_t place) {
  return queue.begin() + static_cast<std::ptrdiff_t>(place);
}

}  // namespace floorproof::lanes
