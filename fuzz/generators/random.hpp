// Picking values inside a RapidCheck generator, with no regard to its size.
#pragma once

#include <algorithm>
#include <iterator>

#include <cstdint>
#include <functional>
#include "spec/data/geometry.hpp"

namespace floorproof::fuzz {

/// Lets the body pick values outside any generator. The same numbers give the same picks.
void with_seed(std::uint64_t seed, std::uint64_t index, const std::function<void()>& body);

/// Both ends included. Two rolls must not be arguments or operands of one expression, since each
/// compiler takes those in its own order. In braces they go from left to right.
int roll(int lowest, int highest);

inline bool one_in(int chances) { return roll(1, chances) == 1; }

/// The range must not be empty.
template <std::ranges::sized_range Range>
auto any_of(const Range& range) {
  return *std::next(std::begin(range), roll(0, static_cast<int>(std::size(range)) - 1));
}

template <class T>
T any_of(std::initializer_list<T> values) {
  return any_of<std::initializer_list<T>>(values);
}

/// Up to `most` of the items, in a random order.
template <class T>
std::vector<T> some_of(std::vector<T> items, int fewest, int most) {
  std::vector<T> chosen;
  for (int left = roll(fewest, most); left > 0 && !items.empty(); --left) {
    const auto item = items.begin() + roll(0, static_cast<int>(items.size()) - 1);
    chosen.push_back(*item);
    items.erase(item);
  }
  return chosen;
}

inline Cell any_cell_near(Cell centre, int reach) {
  const int x = roll(-reach, reach);
  return centre + Cell{x, roll(-reach, reach)};
}

}  // namespace floorproof::fuzz
