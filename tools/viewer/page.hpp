// One self-contained HTML page that plays recorded states.
#pragma once

#include "spec/data/floor_rules.hpp"
#include "tools/viewer/recording.hpp"

namespace floorproof::tools {

struct PageSide {
  std::string label;
  std::string looks;
  std::string steps;

  PageSide(std::string name, const Recording& recording)
      : label{std::move(name)}, looks{recording.looks()}, steps{recording.steps()} {}
};

struct Page {
  std::string title;
  /// What the floor is about, or what is wrong with it.
  std::string note{};
  std::int64_t first_frame = 0;
  /// One floor, or two side by side.
  std::vector<PageSide> sides{};
  /// It shows a failure: it opens at its end, with this cell marked.
  bool fails = false;
  std::optional<Cell> marked{};
  /// The sorts of thing that the second side does not report, and so cannot differ in.
  std::vector<std::string> left_out{};
};

void write_page(const std::string& path, const Page& page, const Catalogue& catalogue,
                const FloorRules& rules);

}  // namespace floorproof::tools
