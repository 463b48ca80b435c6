// The rulebook as the pages of docs/rules.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace floorproof::tools {

struct RulebookPages {
  /// By file name.
  std::map<std::string, std::string> pages;
  /// Each starts with its rule's id.
  std::vector<std::string> shortcomings;
};

/// Executes every example.
RulebookPages rulebook_pages();

/// Broken between words to the width of a page, with `indent` before each line.
std::string wrapped(std::string_view text, std::string_view indent = {});

}  // namespace floorproof::tools
