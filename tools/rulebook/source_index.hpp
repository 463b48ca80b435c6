// Where each rule has its code, tests and theorems. The build reads this from the sources.
#pragma once

#include <span>
#include <string_view>

namespace floorproof::tools {

struct Mention {
  std::string_view name;
  /// From the project's root.
  std::string_view file;
  /// Of a test: it runs on generated values, and not on one example.
  bool is_property = false;
};

/// Each file that fires a rule, or names it in a comment.
std::span<const Mention> index_of_code();
/// By `suite.test`. A suite that is filed under a rule has its id, with underscores.
std::span<const Mention> index_of_tests();
std::span<const Mention> index_of_theorems();

}  // namespace floorproof::tools
