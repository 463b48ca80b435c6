#include "spec/format/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/data/words.hpp"

namespace floorproof {

std::string xml_text(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    if (std::string_view{"<>&\"'"}.find(letter) != std::string_view::npos)
      safe += fmt::format("&#{};", static_cast<int>(letter));
    else
      safe += letter;
  }
  return safe;
}

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("  {:{}}", row[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

}  // namespace floorproof
