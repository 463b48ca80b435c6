// Whole-number units. Nothing inside the floor is a float.
#pragma once

#include <compare>
#include <cstdint>

namespace floorproof {

inline constexpr std::int64_t million = 1'000'000;

template <class Tag>
struct Unit {
  std::int64_t value = 0;

  constexpr Unit() = default;
  constexpr explicit Unit(std::int64_t count) : value{count} {}

  constexpr auto operator<=>(const Unit&) const = default;
  constexpr Unit operator-() const { return Unit{-value}; }
  constexpr Unit operator+(Unit other) const { return Unit{value + other.value}; }
  constexpr Unit operator-(Unit other) const { return Unit{value - other.value}; }
  constexpr Unit operator*(std::int64_t times) const { return Unit{value * times}; }
  constexpr std::int64_t operator/(Unit other) const { return value / other.value; }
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

constexpr Micrometres centimetres(std::int64_t count) { return Micrometres{count * 10'000}; }
constexpr Microseconds seconds(std::int64_t count) { return Microseconds{count * million}; }
constexpr Amount units(std::int64_t count) { return Amount{count * million}; }

inline constexpr Micrometres cell_length = centimetres(100);
inline constexpr Amount one_unit = units(1);
inline constexpr Speed normal_speed{million};

}  // namespace floorproof
