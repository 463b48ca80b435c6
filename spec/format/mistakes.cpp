#include "spec/format/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace floorproof {

void Mistakes::add(std::string_view message) {
  constexpr std::size_t most = 1'000;
  std::istringstream lines{std::string{message}};
  for (std::string line; lines_.size() < most && std::getline(lines, line);)
    if (std::ranges::find(lines_, line) == lines_.end()) lines_.push_back(line);
  if (lines_.size() < most) return;
  lines_.emplace_back("there may be more mistakes after these");
  raise();
}

void Mistakes::raise() const {
  if (!lines_.empty()) throw BadInput{fmt::format("{}", fmt::join(lines_, "\n"))};
}

}  // namespace floorproof
