// How far an engine in 32-bit floats may be from the exact figure. Every law takes its slack here.
#pragma once

#include <algorithm>
#include <cmath>

#include "spec/data/units.hpp"

namespace floorproof::laws {

/// More than any floor holds or travels, and small enough that a thousand can be added up.
template <class Tag>
constexpr Unit<Tag> unlimited(Unit<Tag> = {}) {
  return Unit<Tag>{million * million * 4'000};
}

template <class Tag>
Unit<Tag> scaled(Unit<Tag> value, double factor) {
  const auto most = static_cast<double>(unlimited(value).value);
  return Unit<Tag>{
      std::llround(std::clamp(static_cast<double>(value.value) * factor, -most, most))};
}

inline double in_seconds(Microseconds time) { return static_cast<double>(time.value) / million; }

/// A float has 24 bits, so one rounding loses up to this part of the value.
inline constexpr double float_step = 1.0 / (1U << 23U);
/// A speed or a frame's length goes through a few roundings and a decimal before it is used.
inline constexpr double rate_error = 2e-5;

/// Each `printed` allows for two figures that a log has rounded: to a thousandth of a second, a
/// hundredth of a centimetre or a thousandth of a unit.
struct Slack {
  /// The frames between the two states, each of which may round once.
  std::int64_t frames = 0;
  Microseconds elapsed{};
  /// An engine may keep the time as a float, which gets coarser as it grows.
  Microseconds clock{};
  /// How far `elapsed` may be out, if a log has rounded the frames' lengths.
  Microseconds rounding{};

  /// Of a time that is counted down from `length`.
  Microseconds time(Microseconds length = {}) const {
    constexpr Microseconds printed{1'100};
    return printed + rounding + Microseconds{2} * frames + scaled(elapsed, rate_error) +
           scaled(length, rate_error + float_step * static_cast<double>(frames)) +
           scaled(clock, 4 * float_step);
  }

  /// Of a place on a lane of that length, whose stacks go so far in a second.
  Micrometres position(Micrometres length, Micrometres per_second) const {
    constexpr Micrometres printed{200};
    const Microseconds drift =
        rounding + scaled(elapsed, rate_error) + scaled(clock, 4 * float_step);
    return printed + scaled(length, float_step * static_cast<double>(4 + frames)) +
           scaled(per_second, in_seconds(drift + Microseconds{frames}));
  }

  /// Of an amount of fluid. The floor's own tolerance comes on top of it.
  Amount fluid(Amount amount) const {
    constexpr Amount printed{1'000};
    return printed + scaled(amount, float_step * static_cast<double>(4 + 2 * frames));
  }
};

}  // namespace floorproof::laws
