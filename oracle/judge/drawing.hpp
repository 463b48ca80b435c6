// A floor as a few lines of text, three characters to a cell.
#pragma once

#include "reference/floor.hpp"

namespace floorproof::oracle {

inline constexpr std::string_view drawing_key =
    "  > belt   => rail   Y branch   + pipe   : underpass   * stack   % pile   @ bot   ## machine";

/// As far as suits a message or a page.
inline constexpr Cell message_reach{11, 6};

/// Its corners are included.
struct Window {
  Cell low;
  Cell high;
  bool holds(Cell cell) const {
    return low.x <= cell.x && cell.x <= high.x && low.y <= cell.y && cell.y <= high.y;
  }
};

struct Picture {
  /// Empty if the floor is.
  std::string text{};
  Window window{};
  bool is_cropped = false;
};

/// The ground level within `reach` of `marked`, which is put in brackets; or from the north-west.
Picture draw(const reference::Floor& floor, std::optional<Cell> marked, Cell reach);
/// As much as suits a message.
std::string draw(const reference::Floor& floor, std::optional<Cell> marked);
/// The same, with an engine's stacks, piles and bots on what the floor has built.
std::string draw(const reference::Floor& floor, const State& contents, std::optional<Cell> marked);

}  // namespace floorproof::oracle
