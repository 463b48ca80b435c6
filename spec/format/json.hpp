// A JSON value that keeps its keys in order, its numbers exact and its place in the file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "spec/data/units.hpp"

namespace floorproof {

class Json {
 public:
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };
  struct Member;

  Json() = default;
  template <std::same_as<bool> Boolean>
  Json(Boolean truth) : type_{Type::boolean}, whole_{truth ? 1 : 0} {}
  template <std::integral Whole>
    requires(!std::same_as<Whole, bool>)
  Json(Whole whole) : type_{Type::number}, whole_{static_cast<std::int64_t>(whole)} {}
  Json(std::string text);
  Json(std::string_view text) : Json{std::string{text}} {}
  Json(const char* text) : Json{std::string{text}} {}
  Json(const Json& other);
  Json(Json&&) noexcept = default;
  Json& operator=(const Json& other) { return *this = Json(other); }
  Json& operator=(Json&&) noexcept = default;
  ~Json() = default;

  static Json decimal(std::int64_t millionths);
  /// Rounded to the nearest millionth, which also absorbs float noise.
  static Json rounded(double value);
  static Json array();
  static Json array(std::vector<Json> items);
  static Json object();
  static Json object(std::vector<Member> members);

  Type type() const { return type_; }
  bool is(Type type) const { return type_ == type; }
  bool truth() const { return whole_ != 0; }
  bool is_whole() const { return fraction_ == 0; }
  std::int64_t whole() const { return whole_; }
  /// Saturates beyond nine million million.
  std::int64_t millionths() const;
  const std::string& text() const { return contents().text; }
  /// An array's items, or an object's values.
  const std::vector<Json>& items() const { return contents().items; }
  const std::vector<std::string>& keys() const { return contents().keys; }
  /// An object's member by key, or an array's item by its number in digits.
  const Json* find(std::string_view key) const;

  Json& push(Json item);
  Json& add(std::string_view key, Json value);

  /// The byte at which the value, or the key before it, starts in the text it was read from.
  std::size_t offset() const { return offset_; }
  void set_offset(std::size_t offset) { offset_ = static_cast<std::uint32_t>(offset); }

  /// Objects are equal whatever the order of their keys.
  bool operator==(const Json& other) const;

 private:
  /// Kept apart, so that a number is small.
  struct Contents {
    std::string text{};
    std::vector<Json> items{};
    std::vector<std::string> keys{};
  };

  static const Contents& no_contents();
  const Contents& contents() const { return contents_ ? *contents_ : no_contents(); }
  Contents& own_contents();

  Type type_ = Type::null;
  std::uint32_t offset_ = 0;
  std::int64_t whole_ = 0;
  std::int32_t fraction_ = 0;
  std::unique_ptr<Contents> contents_;
};

struct Json::Member {
  std::string_view key;
  Json value;
};

/// An array of `convert` applied to each element.
template <class Range, class Convert>
Json array_of(const Range& range, Convert convert) {
  Json array = Json::array();
  for (const auto& element : range) array.push(convert(element));
  return array;
}

std::string one_line(const Json& json);
/// Indented, with each short value on one line. Ends with a newline.
std::string pretty(const Json& json);

/// In quotes, with escapes.
void append_json(std::string& out, std::string_view text);

/// Whether a writer leaves out what a reader would assume.
enum class Detail : std::uint8_t { brief, whole };

}  // namespace floorproof
