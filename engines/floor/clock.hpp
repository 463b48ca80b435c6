// The floor's clock and odometers. What sleeps names the reading at which it must wake.
#pragma once

#include <optional>

#include "spec/data/floor_rules.hpp"

namespace floorproof::fast {

/// What each of the floor's rates has come to, or yields over some time.
struct Reading {
  Microseconds time;
  Micrometres belt;
  Micrometres rail;
  Micrometres bot;
  Amount pipe;
};

/// One run of the chain.
struct Pass {
  std::int64_t number = 0;
  Micrometres spacing;
  /// What it is worth.
  Reading span{};
  /// The totals at its end.
  Microseconds time{};
  Micrometres belt{};
  Micrometres rail{};

  Microseconds time_before() const { return time - span.time; }
  Micrometres belt_before() const { return belt - span.belt; }
  Micrometres rail_before() const { return rail - span.rail; }

  void begin_next(const Reading& worth) {
    ++number;
    span = worth;
    time += worth.time;
    belt += worth.belt;
    rail += worth.rail;
  }
};

/// A frame, and the equal passes that it runs as (frame/split).
struct Frame {
  Reading whole;
  std::int64_t passes = 1;

  Reading part(std::int64_t index) const;
};

class Clock {
 public:
  /// frame/clock. With no length, the frame is one tick.
  Frame next_frame(const FloorRules& rules, std::optional<Microseconds> length);
  std::int64_t frames() const { return frames_; }

 private:
  std::int64_t frames_ = 0;
  /// Within the second, in millionths of a tick.
  std::int64_t phase_ = 0;
};

/// The whole part of `value` × `times` ÷ `divisor`, whatever the size of the product.
std::int64_t scaled(std::int64_t value, std::int64_t times, std::int64_t divisor);

/// run/length
Microseconds run_length(Microseconds time, Speed base, Speed own);

}  // namespace floorproof::fast
