// Whole-number units. Nothing inside the floor is a float.
#pragma once

#include <compare>

#include "spec/data/count.hpp"

namespace floorproof {

inline constexpr std::int64_t million = 1'000'000;

template <class Tag>
struct Unit {
  Count value = 0;

  constexpr Unit() = default;
  constexpr explicit Unit(Count count) : value{count} {}

  constexpr bool operator==(const Unit&) const = default;
  constexpr auto operator<=>(const Unit& other) const { return value <=> other.value; }
  constexpr Unit operator-() const { return Unit{-value}; }
  constexpr Unit operator+(Unit other) const { return Unit{value + other.value}; }
  constexpr Unit operator-(Unit other) const { return Unit{value - other.value}; }
  constexpr Unit operator*(Count times) const { return Unit{value * times}; }
  constexpr Count operator/(Unit other) const { return value / other.value; }
  constexpr Unit operator%(Unit other) const { return Unit{value % other.value}; }
  constexpr Unit& operator+=(Unit other) { return *this = *this + other; }
  constexpr Unit& operator-=(Unit other) { return *this = *this - other; }
};

using Micrometres = Unit<struct MicrometresTag>;
using Microseconds = Unit<struct MicrosecondsTag>;
/// Millionths of a component or of a fluid unit. An amount of a solid is always whole.
using Amount = Unit<struct AmountTag>;
/// A speed factor, in millionths.
using Speed = Unit<struct SpeedTag>;

constexpr Micrometres centimetres(Count count) { return Micrometres{count * 10'000}; }
constexpr Microseconds seconds(Count count) { return Microseconds{count * million}; }
constexpr Amount units(Count count) { return Amount{count * million}; }

inline constexpr Micrometres cell_length = centimetres(100);
inline constexpr Amount one_unit = units(1);
inline constexpr Speed normal_speed{million};

}  // namespace floorproof
