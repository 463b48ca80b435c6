// The project's tests, which are filed by rule. The build reads the list from their sources.
#pragma once

#include <span>
#include <string_view>

namespace floorproof::cli {

struct TestName {
  /// A rule's id, with underscores.
  std::string_view suite;
  std::string_view test;
};

std::span<const TestName> test_index();

}  // namespace floorproof::cli
