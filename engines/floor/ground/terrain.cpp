#include "engines/floor/ground/terrain.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

namespace floorproof::fast {
namespace {

/// Past so many cells, looking for a way round costs more than numbering the regions again.
constexpr std::size_t longest_look = 256;
constexpr std::int32_t far_out = std::numeric_limits<std::int32_t>::max();

}  // namespace

RegionId Terrain::label(Cell cell) const {
  const auto span = std::ranges::lower_bound(enclosed_, cell, {}, &Span::east_end);
  const bool inside = span != enclosed_.end() && span->east_end.y == cell.y && span->west <= cell.x;
  return inside ? span->region : RegionId{};
}

bool Terrain::keeps_labels(Cell toggled) const {
  SmallVector<Cell, 4> around;
  for (const Side side : all_sides)
    if (!is_blocked(beside(toggled, side))) around.push_back(beside(toggled, side));
  if (!is_blocked(toggled))
    return !around.empty() && std::all_of(around.begin(), around.end(),
                                          [&](Cell cell) { return label(cell) == label(toggled); });

  // Its neighbours must still reach each other.
  std::vector<Cell> reached;
  const auto reach = [&](Cell cell) {
    reached.push_back(cell);
    around.erase(std::remove(around.begin(), around.end(), cell), around.end());
  };
  if (!around.empty()) reach(around.back());
  for (std::size_t i = 0; !around.empty() && i < std::min(reached.size(), longest_look); ++i)
    for (const Side side : all_sides)
      if (const Cell next = beside(reached[i], side);
          std::ranges::find(reached, next) == reached.end() && !is_blocked(next))
        reach(next);
  return around.empty();
}

bool Terrain::toggle(std::span<const Cell> cells) {
  bool labels_hold = cells.size() <= longest_look;
  for (const Cell cell : cells) {
    const auto bits = chunks_[chunk_of(cell)] ^= bit_of(cell);
    if (bits == 0) chunks_.erase(chunk_of(cell));
    labels_hold = labels_hold && keeps_labels(cell);
  }
  if (!labels_hold) number_regions();
  return !labels_hold;
}

std::vector<Cell> Terrain::blocked_cells() const {
  std::vector<Cell> cells;
  for (const auto& [corner, bits] : chunks_)
    for (std::int32_t i = 0; i < chunk_side * chunk_side; ++i)
      if (const Cell cell = corner + Cell{i % chunk_side, i / chunk_side};
          (bits & bit_of(cell)) != 0)
        cells.push_back(cell);
  std::ranges::sort(cells);
  return cells;
}

void Terrain::number_regions() {
  // Each row with a blocked cell, and each row beside one, as spans from far west to far east.
  std::vector<Span> spans;
  const std::vector<Cell> blocked = blocked_cells();
  const auto add_open_row = [&](std::int32_t y) { spans.push_back({{far_out, y}, -far_out}); };
  for (std::size_t i = 0; i < blocked.size(); ++i) {
    const Cell cell = blocked[i];
    const bool first = i == 0 || blocked[i - 1].y != cell.y;
    if (first && (spans.empty() || spans.back().east_end.y < cell.y - 1)) add_open_row(cell.y - 1);
    const std::int32_t west = first ? -far_out : blocked[i - 1].x + 1;
    if (west < cell.x) spans.push_back({{cell.x - 1, cell.y}, west});
    if (i + 1 < blocked.size() && blocked[i + 1].y == cell.y) continue;
    spans.push_back({{far_out, cell.y}, cell.x + 1});
    if (i + 1 == blocked.size() || blocked[i + 1].y > cell.y + 1) add_open_row(cell.y + 1);
  }

  boost::disjoint_sets_with_storage<> joined{spans.size()};
  for (std::size_t i = 0, above = 0; i < spans.size(); ++i) {
    const Span& span = spans[i];
    if (span.west == -far_out || span.east_end.x == far_out) joined.union_set(i, std::size_t{0});
    const std::int32_t y = span.east_end.y - 1;
    while (spans[above].east_end < Cell{span.west, y}) ++above;
    for (std::size_t j = above; spans[j].east_end.y == y && spans[j].west <= span.east_end.x; ++j)
      joined.union_set(i, j);
  }
  enclosed_.clear();
  for (std::size_t i = 0; i < spans.size(); ++i)
    if (joined.find_set(i) != joined.find_set(std::size_t{0}))
      enclosed_.push_back({spans[i].east_end, spans[i].west, id_at<RegionId>(joined.find_set(i))});
}

}  // namespace floorproof::fast
