// Executing an example: what it prints, and whether it did what it says.
#pragma once

#include "orders/book/book.hpp"
#include "spec/format/floor_file.hpp"
#include "tools/rulebook/chapters.hpp"

namespace floorproof::tools {

struct Showing {
  /// Its drawing, and whatever else it printed.
  std::string output{};
  /// Its rule fired, or if that is a law was checked.
  bool fired = false;
  /// An expectation that was not met, a law that was broken, or a phrase that was not printed.
  std::vector<std::string> faults{};
};

Showing execute(const Example& example);

/// The example as it is written, with each line of its script on a line.
std::string listing(const Example& example);

// Each sort of example. A floor is played with every check on.
Showing show_floor(const Example& example, const FloorFile& floor);
void add_client(const Example& example, const FloorFile& floor, Showing& showing);
Showing show_book(RuleId rule, const orders::Book& book);

}  // namespace floorproof::tools
