// A lane as timestamps. The clock counts how far the belt has run, so a stamp less the clock is a
// distance to the end. A stack's `arrival` is when it would come there if nothing stopped it. The
// lane's `head` is when the front of its queue does, and `queued` is a spacing for each stack
// ahead.
#pragma once

#include "engines/lanes/kernels/number.hpp"

namespace floorproof::lanes::stamp {

/// The clock starts again from zero once it has come to this, at the latest, so that a stamp
/// fits in 48 bits.
inline constexpr std::int64_t longest_period = std::int64_t{1} << 44;

template <Number N>
constexpr N arrival_from(N distance, N now) {
  return now + distance;
}

/// A queue that has stood at a blocked end starts from there, and not from when it came.
template <Number N>
constexpr N released(N head, N now) {
  return larger(head, now);
}

template <Number N>
constexpr N distance(N arrival, N head, N queued, N now) {
  return larger(arrival, released(head, now) + queued) - now;
}

/// Each stack is one place further forward when the front goes, so the queue starts that far back.
template <Number N>
constexpr N head_behind(N head, N spacing) {
  return head + spacing;
}

/// When the front leaves by an open end.
template <Number N>
constexpr N departure(N arrival, N head) {
  return larger(arrival, head);
}

template <Number N>
[[gnu::always_inline]] constexpr Truth<N> has_come(N moment, N now) {
  return moment <= now;
}

/// The stamp on a clock that starts again from zero. All of the past becomes the present, so no
/// wait is long enough to overflow it.
template <Number N>
constexpr N rebased(N stamp, N now) {
  return larger(stamp - now, N{0});
}

/// Moving the end away puts off every arrival alike, so the lane's own clock goes back instead.
template <Number N>
constexpr N offset_after(N offset, N lengthened_by) {
  return offset - lengthened_by;
}

}  // namespace floorproof::lanes::stamp
