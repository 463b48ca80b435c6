#include "orders/book/shop_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "spec/format/files.hpp"
#include "spec/format/node.hpp"

namespace floorproof::orders {
namespace {

constexpr std::string_view separators = " \t\r,;:";

/// The OR-Library writes `instance NAME` above each, and Taillard his headings.
std::optional<std::string> name_above(const ShopLine& line, std::size_t instances_before) {
  if (line.size() == 2 && same_word(line[0].text, "instance")) return std::string{line[1].text};
  const bool is_heading =
      line.size() > 3 && same_word(line[1].text, "of") && same_word(line[2].text, "jobs");
  return is_heading ? std::optional{std::to_string(instances_before + 1)} : std::nullopt;
}

}  // namespace

std::optional<double> ShopWord::value() const {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number =
      error == std::errc{} && end == text.data() + text.size() && std::isfinite(number);
  return is_number ? std::optional{number} : std::nullopt;
}

std::vector<ShopLine> shop_lines(std::string_view text) {
  std::vector<ShopLine> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    // JSPLIB names its instances in a comment.
    const std::size_t skipped = same_word(line.substr(0, 11), "# instance ") ? 1 : 0;
    line = line.substr(0, line.find('#', skipped));
    ShopLine words;
    for (std::size_t at = line.find_first_not_of(separators, skipped);
         at != std::string_view::npos;) {
      const std::size_t end = line.find_first_of(separators, at);
      words.push_back({line.substr(at, end - at), number, at + 1});
      at = line.find_first_not_of(separators, end);
    }
    if (!words.empty()) lines.push_back(std::move(words));
  }
  return lines;
}

bool is_all_numbers(const ShopLine& line) {
  return std::ranges::all_of(line, [](const ShopWord& word) { return word.value().has_value(); });
}

std::span<const ShopLine> instance_in(const std::string& file_name, std::span<const ShopLine> lines,
                                      const std::string& name) {
  std::vector<std::string> names;
  std::vector<std::size_t> starts;
  bool has_numbers = true;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    has_numbers = has_numbers || is_all_numbers(lines[at]);
    const std::optional<std::string> found = name_above(lines[at], names.size());
    // Headings under a name are that instance's.
    if (!found || (!has_numbers && lines[at].size() > 2)) continue;
    names.push_back(*found);
    starts.push_back(at);
    has_numbers = false;
  }
  if (names.empty() && (name.empty() || name == "1")) return lines;
  if (names.empty())
    throw BadInput{printable(file_name) + " holds one instance, which has no name"};
  if (std::ranges::count_if(names, [&](const std::string& each) { return same_word(name, each); }) >
      1)
    throw BadInput{printable(file_name) + " has several instances called " + quote(name) +
                   "; choose one by its number"};
  starts.push_back(lines.size());
  for (std::size_t nth = 0; nth < names.size(); ++nth)
    if (name.empty() ? names.size() == 1
                     : same_word(name, names[nth]) || name == std::to_string(nth + 1))
      return lines.subspan(starts[nth], starts[nth + 1] - starts[nth]);
  throw BadInput{
      printable(fmt::format("{} {}; choose one with --instance: {}", file_name,
                            name.empty() ? fmt::format("holds {} instances", names.size())
                                         : "has no instance " + quote(name),
                            fmt::join(names, ", ")))};
}

}  // namespace floorproof::orders
