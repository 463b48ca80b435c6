#include "spec/data/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <numeric>

namespace floorproof {
namespace {

constexpr std::size_t longest_compared = 64;
constexpr std::size_t longest_list = 32;

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Edit distance that ignores case and counts a swap of neighbours as one slip.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t changed = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + changed});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        row[j] = std::min(row[j], two_back[j - 2] + 1);
    }
  }
  return row.back();
}

/// Controls, line breaks, marks that turn the writing's direction, and what XML forbids.
bool steers_a_reader(boost::locale::utf::code_point point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069) || point == 0xFFFE || point == 0xFFFF;
}

}  // namespace

std::string decimal(std::int64_t millionths) {
  const std::int64_t whole = millionths / million;
  const std::int64_t fraction = std::abs(millionths % million);
  if (fraction == 0) return std::to_string(whole);
  std::string digits =
      fmt::format("{}{}.{:06}", millionths < 0 ? "-" : "", std::abs(whole), fraction);
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits;
}

std::vector<std::string> choices_unlike(const Choices& choices, const Choices& others) {
  std::vector<std::string> unlike;
  each_choice([&](std::string_view key, auto member) {
    if (choices.*member != others.*member)
      unlike.push_back(fmt::format("{}={}", key, word(choices.*member)));
  });
  return unlike;
}

std::vector<std::string> proposals_in(const Choices& choices) {
  Choices without = choices;
  each_proposal([&](std::string_view, auto member) { without.*member = Choices{}.*member; });
  return choices_unlike(choices, without);
}

std::string text(Amount amount) { return decimal(shown(amount.value)); }
std::string text(Micrometres length) { return decimal(shown(length.value) * 100) + " cm"; }
std::string text(Microseconds time) { return decimal(shown(time.value)) + " s"; }
std::string text(Cell cell) { return fmt::format("[{}, {}]", cell.x, cell.y); }
std::string text(Place place) {
  return text(place.cell) + (place.level == Level::under ? " at level -1" : "");
}

std::string printable(std::string_view name) {
  namespace utf = boost::locale::utf;
  std::string safe;
  for (auto next = name.begin(); next != name.end();) {
    const auto start = next;
    const utf::code_point point = utf::utf_traits<char>::decode(next, name.end());
    if (!utf::is_valid_codepoint(point)) {
      // A path or an engine's output need not be UTF-8.
      safe += fmt::format("\\u{:04x}", static_cast<unsigned char>(*start));
      next = std::next(start);
    } else if (steers_a_reader(point)) {
      safe += fmt::format("\\u{:04x}", point);
    } else {
      safe.append(start, next);
    }
  }
  return safe;
}

std::string quote(std::string_view name) { return '"' + printable(name) + '"'; }

std::optional<std::string_view> near_miss(std::string_view unknown,
                                          const std::vector<std::string_view>& known,
                                          std::size_t most_slips) {
  std::size_t fewest =
      std::clamp<std::size_t>(std::min(unknown.size(), longest_compared) / 3, 1, most_slips) + 1;
  std::optional<std::string_view> nearest;
  for (const std::string_view name : known) {
    const std::size_t slips =
        slips_between(unknown.substr(0, longest_compared), name.substr(0, longest_compared));
    if (slips >= fewest) continue;
    fewest = slips;
    nearest = name;
  }
  return nearest;
}

std::string suggestion(std::string_view unknown, const std::vector<std::string_view>& known) {
  if (const auto nearest = near_miss(unknown, known, longest_compared))
    return "; did you mean " + quote(*nearest) + "?";
  if (known.empty() || known.size() > longest_list) return "";
  std::string list;
  for (const std::string_view name : known) list += (list.empty() ? "" : ", ") + printable(name);
  return "; known: " + list;
}

}  // namespace floorproof
