#include "engines/floor/ground/path.hpp"

#include <algorithm>

#include "engines/floor/ground/terrain.hpp"

namespace floorproof::fast {
namespace {

/// The first of the shortest paths between two free cells, in the order north, east, south, west.
///
/// A search from one end floods the whole rectangle between them if it is the other end that is
/// hemmed in. So it tries from the start, and if that goes on too long it measures from the goal.
class Search {
 public:
  Search(const Terrain& terrain, Cell to, std::vector<Cell>& cells, std::vector<Cell>& obstacles)
      : terrain_{terrain}, from_{cells.back()}, to_{to}, cells_{cells}, obstacles_{obstacles} {}

  void run() {
    const std::size_t before = cells_.size();
    std::int32_t length = distance(from_, to_);
    for (patience_ = length / 4 + 32; patience_ > 0; length += 2)
      if (walk(length)) return;
    cells_.resize(before);
    patience_ = never<std::int64_t>;
    bounds_.clear();
    measured_ = measure_back();
    walk(measured_);
  }

 private:
  bool is_free(Cell cell) {
    if (!terrain_.is_blocked(cell)) return true;
    obstacles_.push_back(cell);
    return false;
  }

  bool may_reach(Cell cell, std::int32_t steps) {
    if (distance(cell, to_) > steps) return false;
    if (!bounds_.empty())
      if (const auto known = bounds_.find(cell); known != bounds_.end())
        return known->second <= steps;
    // Measuring met every cell that is nearer the goal than this.
    return measured_ - distance(from_, cell) <= steps && is_free(cell);
  }

  /// Depth first. Returns whether it found a way of that length before its patience ran out.
  bool walk(std::int32_t length) {
    for (std::int32_t left = length; left > 0;) {
      const Cell here = cells_.back();
      const auto side = std::ranges::find_if(
          all_sides, [&](Side way) { return may_reach(beside(here, way), left - 1); });
      if (side != all_sides.end()) {
        cells_.push_back(beside(here, *side));
        --left;
        continue;
      }
      // On a grid, every way between two cells is odd or every way is even.
      bounds_[here] = left + 2;
      if (--patience_ <= 0 || left++ == length) return false;
      cells_.pop_back();
    }
    return true;
  }

  /// Spreads from the goal, allowing one more step astray in each sweep. Returns the length.
  std::int32_t measure_back() {
    std::vector<Cell> sweep{to_};
    std::vector<Cell> astray;
    for (std::int32_t length = distance(from_, to_);; length += 2, sweep.swap(astray))
      while (!sweep.empty()) {
        const Cell cell = sweep.back();
        sweep.pop_back();
        if (!bounds_.emplace(cell, length - distance(cell, from_)).second) continue;
        if (cell == from_) return length;
        for (const Side side : all_sides)
          if (const Cell next = beside(cell, side); is_free(next))
            (distance(next, from_) < distance(cell, from_) ? sweep : astray).push_back(next);
      }
  }

  Terrain::Reader terrain_;
  Cell from_;
  Cell to_;
  std::vector<Cell>& cells_;
  std::vector<Cell>& obstacles_;
  /// For each cell that it has learnt of, a number of steps that the goal is at least away.
  std::unordered_map<Cell, std::int32_t, GridHash> bounds_;
  std::int32_t measured_ = 0;
  /// How many more dead ends it will back out of.
  std::int64_t patience_ = 0;
};

}  // namespace

void Path::find(const Terrain& terrain, Cell from, Cell to) {
  clear();
  if (terrain.is_blocked(to) || terrain.region_of(from) != terrain.region_of(to)) return;
  std::vector<Cell> cells;
  cells.reserve(static_cast<std::size_t>(distance(from, to)) + 8);
  cells.push_back(from);
  for (const Cell free = terrain.footing(from); cells.back() != free;)
    cells.push_back(beside(cells.back(), toward(cells.back(), free)));
  walks_out_ = cells.size() > 1;
  obstacles_.clear();
  Search{terrain, to, cells, obstacles_}.run();
  std::ranges::sort(obstacles_);
  obstacles_.erase(std::unique(obstacles_.begin(), obstacles_.end()), obstacles_.end());

  steps_ = static_cast<std::int32_t>(cells.size() - 1);
  corners_.assign(1, to);
  for (std::size_t i = cells.size() - 1; i-- > 1;)
    if (toward(cells[i - 1], cells[i]) != toward(cells[i], cells[i + 1]))
      corners_.push_back(cells[i]);
}

bool Path::crosses(Cell here, Cell cell) const {
  for (auto corner = corners_.rbegin(); corner != corners_.rend(); here = *corner++)
    if (distance(here, cell) + distance(cell, *corner) == distance(here, *corner)) return true;
  return false;
}

bool Path::may_change(const Terrain& terrain, Cell here, std::span<const Cell> toggled) const {
  if (walks_out_) return true;
  return std::ranges::any_of(toggled, [&](Cell cell) {
    if (distance(here, cell) + distance(cell, end()) > steps_) return false;
    return terrain.is_blocked(cell) ? crosses(here, cell)
                                    : std::ranges::binary_search(obstacles_, cell);
  });
}

}  // namespace floorproof::fast
