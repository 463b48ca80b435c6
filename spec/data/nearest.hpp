// A set of things on the grid that finds the nearest without looking at them all.
#pragma once

#include <concepts>
#include <limits>
#include <map>

#include "spec/data/geometry.hpp"

namespace floorproof {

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

  /// There must be one.
  Thing nearest(Cell from) const {
    return *find(from, [](const Thing&) { return true; }).thing;
  }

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

  static Cell cell_of(Iterator entry) { return entry->first.first; }
  static std::int32_t y_of(Iterator entry) { return cell_of(entry).y; }
  Iterator first_from(Cell cell) const { return things_.lower_bound({cell, -1}); }

  void search_row(std::int32_t y, Cell from, std::predicate<const Thing&> auto& suits,
                  Found& best) const {
    // The things on one cell are in order of age, so only the first that suits is looked at.
    const auto is_in_reach = [&](Iterator entry) {
      const Cell cell = cell_of(entry);
      if (cell.y != y || distance(cell, from) > best.key.distance) return false;
      for (; entry != things_.end() && cell_of(entry) == cell; ++entry) {
        const DistanceKey key{distance(cell, from), entry->first.second, cell};
        if (key >= best.key) break;
        if (suits(entry->second)) best = {key, &entry->second};
      }
      return true;
    };
    const auto middle = first_from({from.x, y});
    for (auto east = middle; east != things_.end() && is_in_reach(east);) {
      const Cell cell = cell_of(east++);
      if (east != things_.end() && cell_of(east) == cell) east = first_from({cell.x + 1, y});
    }
    for (auto west = middle; west != things_.begin();) {
      const Cell cell = cell_of(--west);
      if (west != things_.begin() && cell_of(std::prev(west)) == cell) west = first_from(cell);
      if (!is_in_reach(west)) break;
    }
  }

  std::map<Key, Thing> things_;
};

}  // namespace floorproof
