// A set of things on the grid that finds the nearest without looking at them all.
#pragma once

#include <limits>
#include <map>

#include "spec/data/geometry.hpp"

namespace floorproof::fast {

template <std::copyable Thing>
class Nearest {
 public:
  /// The lesser is the better: the nearer, then the older, then the first in reading order.
  struct DistanceKey {
    std::int32_t distance = std::numeric_limits<std::int32_t>::max();
    std::int64_t age = 0;
    Cell cell{};
    auto operator<=>(const DistanceKey&) const = default;
  };
  struct Found {
    DistanceKey key{};
    const Thing* thing = nullptr;
  };

  bool empty() const { return things_.empty(); }
  void add(Cell cell, std::int64_t age, Thing thing) { things_.emplace(Key{cell, age}, thing); }
  void remove(Cell cell, std::int64_t age) { things_.erase({cell, age}); }

  /// Goes north and then south, row by row, until the rows themselves are too far.
  Found find(Cell from, std::predicate<const Thing&> auto suits) const {
    Found best;
    const auto own_row = first_from({-edge, from.y});
    for (auto row = own_row; row != things_.end() && y_of(row) - from.y <= best.key.distance;) {
      const std::int32_t y = y_of(row);
      search_row(y, from, suits, best);
      row = first_from({-edge, y + 1});
    }
    for (auto past = own_row; past != things_.begin();) {
      const std::int32_t y = y_of(std::prev(past));
      if (from.y - y > best.key.distance) break;
      search_row(y, from, suits, best);
      past = first_from({-edge, y});
    }
    return best;
  }

 private:
  using Key = std::pair<Cell, std::int64_t>;
  using Iterator = typename std::map<Key, Thing>::const_iterator;
  static constexpr std::int32_t edge = std::numeric_limits<std::int32_t>::max();

  static std::int32_t y_of(Iterator entry) { return entry->first.first.y; }
  Iterator first_from(Cell cell) const { return things_.lower_bound({cell, -1}); }

  void search_row(std::int32_t y, Cell from, std::predicate<const Thing&> auto& suits,
                  Found& best) const {
    const auto is_in_reach = [&](Iterator entry) {
      const DistanceKey key{distance(entry->first.first, from), entry->first.second,
                            entry->first.first};
      if (y_of(entry) != y || key.distance > best.key.distance) return false;
      if (key < best.key && suits(entry->second)) best = {key, &entry->second};
      return true;
    };
    const auto middle = first_from({from.x, y});
    for (auto east = middle; east != things_.end() && is_in_reach(east);) ++east;
    for (auto west = middle; west != things_.begin() && is_in_reach(std::prev(west));) --west;
  }

  std::map<Key, Thing> things_;
};

}  // namespace floorproof::fast
