// Typed reading of the values in a reply. Only replies.cpp includes this, for the sake of simdjson.
#pragma once

#include <simdjson.h>

#include <cmath>

#include "oracle/protocol/spelling.hpp"
#include "spec/data/limits.hpp"
#include "spec/format/node.hpp"

namespace floorproof::oracle::reading {

using Element = simdjson::dom::element;

/// The path grows as it passes up through the readers.
struct Misread {
  std::string cause;
  std::string path{};
};

template <class T>
T value_of(Element element, std::string_view wanted) {
  T value{};
  if (element.get(value) != simdjson::SUCCESS)
    throw Misread{"expected " + std::string{wanted} + ", found " +
                  printable(simdjson::minify(element).substr(0, 40))};
  return value;
}

inline std::string_view text_of(Element element) {
  return value_of<std::string_view>(element, "text");
}

/// In so many parts of the unit that it is written in.
inline std::int64_t scaled(Element element, std::int64_t parts) {
  constexpr double largest = 9e18;
  const double value = value_of<double>(element, "a number") * static_cast<double>(parts);
  if (std::abs(value) > largest) throw Misread{"the number is too large"};
  return element.is_int64() ? element.get_int64().value_unsafe() * parts : std::llround(value);
}

inline std::int64_t whole_of(Element element) {
  const std::int64_t millionths = scaled(element, million);
  if (millionths % million != 0) throw Misread{"expected a whole number"};
  return millionths / million;
}

inline Micrometres length_of(Element element) {
  return Micrometres{scaled(element, centimetres(1).value)};
}

template <std::invocable<std::string_view, Element> Visit>
void each_entry(Element object, Visit visit) {
  if (object.is_null()) return;
  for (const auto [key, value] : value_of<simdjson::dom::object>(object, "an object")) {
    try {
      visit(key, value);
    } catch (Misread& misread) {
      misread.path.insert(0, "/" + printable(key));
      throw;
    }
  }
}

template <class T, std::invocable<Element> Read>
void read_list(Element array, std::vector<T>& list, Read read) {
  list.clear();
  if (array.is_null()) return;
  const auto items = value_of<simdjson::dom::array>(array, "a list");
  list.reserve(items.size());
  for (const Element item : items) {
    try {
      list.push_back(read(item));
    } catch (Misread& misread) {
      misread.path.insert(0, "/" + std::to_string(list.size()));
      throw;
    }
  }
}

/// Where a word stands among the known ones, or else their count.
template <std::size_t Count>
inline std::size_t place_of(std::string_view key,
                            const std::array<std::string_view, Count>& known) {
  auto found = std::ranges::find(known, key);
  if (found == known.end())
    found =
        std::ranges::find_if(known, [&](std::string_view each) { return same_word(each, key); });
  return static_cast<std::size_t>(found - known.begin());
}

/// As `each_entry`, for an object whose keys are the protocol's and not the user's names.
template <std::invocable<std::string_view, Element> Visit>
void each_field(Element object, Visit visit) {
  each_entry(object, [&](std::string_view key, Element value) { visit(without_b(key), value); });
}

/// Calls the reader that stands at each key's place among the keys. Other keys are passed over.
template <std::size_t Count, std::invocable<Element>... Read>
  requires(Count == sizeof...(Read))
void read_fields(Element object, const std::array<std::string_view, Count>& keys, Read... read) {
  each_field(object, [&](std::string_view key, Element value) {
    std::size_t place = place_of(key, keys);
    ((place-- == 0 ? static_cast<void>(read(value)) : void()), ...);
  });
}

template <Worded E>
E keyword_of(Element element) {
  constexpr auto words = words_for(E{});
  const std::size_t place = place_of(unscoped(text_of(element)), words);
  if (place == words.size())
    throw Misread{"unknown value " + quote(text_of(element)) +
                  suggestion(unscoped(text_of(element)), all_words<E>())};
  return id_at<E>(place);
}

inline std::int32_t coordinate_of(Element element) {
  const std::int64_t value = whole_of(element);
  if (std::abs(value) > 2 * limits::coordinate) throw Misread{"the cell is off the grid"};
  return static_cast<std::int32_t>(value);
}

inline Cell cell_of(Element element) {
  if (element.is_object()) {
    std::optional<std::int32_t> x;
    std::optional<std::int32_t> y;
    read_fields(
        element, word_list("x", "y"), [&](Element value) { x = coordinate_of(value); },
        [&](Element value) { y = coordinate_of(value); });
    if (!x || !y) throw Misread{R"(expected a cell with both "x" and "y")"};
    return {*x, *y};
  }
  const auto pair = value_of<simdjson::dom::array>(element, "a cell as [x, y]");
  if (pair.size() != 2) throw Misread{"expected a cell as [x, y]"};
  return {coordinate_of(pair.at(0).value_unsafe()), coordinate_of(pair.at(1).value_unsafe())};
}

inline std::string name_or_none(Element element) {
  return element.is_null() ? "" : std::string{text_of(element)};
}

/// Empty for null, and for an enumerator that stands for none.
inline std::string word_or_none(Element element) {
  const std::string_view word = element.is_null() ? "" : unscoped(text_of(element));
  return std::string{word == unset_name ? "" : word};
}

}  // namespace floorproof::oracle::reading
