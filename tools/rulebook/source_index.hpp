// Where each rule has its code, tests and theorems. The build reads this from the sources.
#pragma once

#include <span>
#include <string_view>

namespace floorproof::tools {

struct SourceItem {
  std::string_view name;
  /// From the project's root.
  std::string_view file;
  /// Only of a function or a kernel.
  std::string_view code;
};

/// One for each rule, in the order of their ids.
std::span<const SourceItem> index_of_functions();
std::span<const SourceItem> index_of_kernels();
/// By `suite.test`. A suite that is filed under a rule has its id, with underscores.
std::span<const SourceItem> index_of_properties();
std::span<const SourceItem> index_of_examples();
std::span<const SourceItem> index_of_theorems();

}  // namespace floorproof::tools
