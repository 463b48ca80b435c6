#include "engines/floor/clock.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "spec/data/limits.hpp"

namespace floorproof::fast {
namespace {

using Wide = boost::multiprecision::int128_t;

/// What each rate yields between two fractions of its period.
Reading between(const Reading& rates, std::int64_t from, std::int64_t to, std::int64_t period) {
  const auto of = [&]<class Tag>(Unit<Tag> rate) {
    return Unit<Tag>{scaled(rate.value, to, period) - scaled(rate.value, from, period)};
  };
  return {of(rates.time), of(rates.belt), of(rates.rail), of(rates.bot), of(rates.pipe)};
}

template <class Tag>
std::int64_t pieces(Unit<Tag> total, Unit<Tag> longest) {
  return total / longest + (total % longest == Unit<Tag>{} ? 0 : 1);
}

}  // namespace

std::int64_t scaled(std::int64_t value, std::int64_t times, std::int64_t divisor) {
  return static_cast<std::int64_t>(Wide{value} * times / divisor);
}

Microseconds run_length(Microseconds time, Speed base, Speed own) {
  const Wide speed = Wide{base.value} * own.value;
  const Wide nearest = (Wide{time.value} * million * million + speed / 2) / speed;
  const Microseconds longest = seconds(limits::recipe_seconds);
  if (nearest > longest.value) return longest;
  return Microseconds{std::max<std::int64_t>(static_cast<std::int64_t>(nearest), 1)};
}

Reading Frame::part(std::int64_t index) const {
  return passes == 1 ? whole : between(whole, index, index + 1, passes);
}

Frame Clock::next_frame(const FloorRules& rules, std::optional<Microseconds> length) {
  const std::int64_t second = rules.ticks_per_second * million;
  const std::int64_t end = phase_ + (length ? length->value * rules.ticks_per_second : million);
  const Reading whole = between({seconds(1), rules.belt_per_second, rules.rail_per_second,
                                 rules.bot_per_second, rules.pipe_per_second},
                                phase_, end, second);
  phase_ = end % second;
  ++frames_;
  return {whole, std::max({pieces(std::max(whole.belt, whole.rail), rules.spacing()),
                           pieces(whole.time, seconds(1)), std::int64_t{1}})};
}

}  // namespace floorproof::fast
