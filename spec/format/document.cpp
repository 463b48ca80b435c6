#include "spec/format/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/interprocess/streams/bufferstream.hpp>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "spec/data/limits.hpp"
#include "spec/data/words.hpp"
#include "spec/format/node.hpp"

namespace floorproof {
namespace {

constexpr std::string_view blanks = " \t\r\n";

struct SyntaxError {
  std::size_t offset;
  std::string cause;
};

std::size_t end_of_string(const std::string& text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

/// Blanks out comments and trailing commas, so that every other byte keeps its offset.
void blank_extras(std::string& text) {
  std::size_t comma = std::string::npos;
  char previous = '[';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\0')
      throw SyntaxError{at, "a zero byte; is this a text file? UTF-16 needs a byte order mark"};
    if (blanks.find(letter) != std::string_view::npos) continue;
    if (letter == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      const bool block = text[at + 1] == '*';
      const std::size_t close = block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
      if (block && close == std::string::npos) throw SyntaxError{at, "this comment never ends"};
      const std::size_t length = (block ? close + 2 : std::min(close, text.size())) - at;
      text.replace(at, length, length, ' ');
      continue;
    }
    if ((letter == ']' || letter == '}') && comma != std::string::npos) text[comma] = ' ';
    comma = letter == ',' && previous != '[' && previous != '{' ? at : std::string::npos;
    previous = letter;
    if (letter == '"') at = end_of_string(text, at);
  }
}

/// Unreal prints a float as a double: 1234.6 as 1234.5999755859375, and a quotient that should be
/// 60 as 59.999996185302734. Such a number is read as the six digits that a float can vouch for,
/// if those are within two of its steps.
double without_float_noise(double value) {
  constexpr double largest_with_a_fraction = 1 << 23;
  if (std::abs(value) >= largest_with_a_fraction || std::round(value * million) / million == value)
    return value;
  const auto narrow = static_cast<float>(std::abs(value));
  if (static_cast<double>(narrow) != std::abs(value)) return value;
  const std::string digits = fmt::format("{:.6g}", value);
  double meant = value;
  std::from_chars(digits.data(), digits.data() + digits.size(), meant);
  const auto step = static_cast<double>(std::nextafter(narrow, 2 * narrow) - narrow);
  return std::abs(meant - value) <= 2 * step ? meant : value;
}

std::string_view hint_at(char start) {
  if (start == '#') return "; a comment starts with //";
  return R"(; keys and text go in straight double quotes, as in "do")";
}

/// Receives nlohmann's events. Its own tree keeps no places, and hides repeated keys.
class TreeBuilder {
 public:
  /// It leaves out the items of the long list, and notes where they are.
  TreeBuilder(const std::string& text, LongList& long_list)
      : text_{text}, stream_{text.data(), text.size()}, long_list_{&long_list} {}
  /// Of one such item.
  TreeBuilder(const std::string& text, std::size_t start, std::size_t end)
      : text_{text}, stream_{text.data() + start, end - start}, start_{start}, token_end_{start} {}

  Json build() {
    nlohmann::json::sax_parse(stream_, this);
    return std::move(root_);
  }

  bool null() { return scalar({}); }
  bool boolean(bool truth) { return scalar(truth); }
  bool number_integer(std::int64_t whole) { return number(whole); }
  bool number_unsigned(std::uint64_t whole) {
    return number(std::min<std::uint64_t>(whole, std::numeric_limits<std::int64_t>::max()));
  }
  bool number_float(double value, const std::string&) {
    return number(Json::rounded(without_float_noise(value)));
  }
  bool string(std::string& text) { return scalar(is_passing() ? Json{} : Json(std::move(text))); }
  static bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(Json::object()); }
  bool start_array(std::size_t) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& key) {
    key_offset_ = token_start();
    if (is_passing()) return true;
    if (!open_.back().keys.insert(key).second)
      throw SyntaxError{key_offset_, "the key " + quote(key) + " is repeated"};
    key_ = std::move(key);
    return true;
  }

  bool parse_error(std::size_t read, const std::string&,
                   const nlohmann::json::exception& error) const {
    // Keep the cause alone: the library's own position ignores what was blanked out.
    std::string_view cause = error.what();
    for (const std::string_view lead : {"] ", " - "})
      if (const std::size_t at = cause.find(lead); at != std::string_view::npos)
        cause.remove_prefix(at + lead.size());
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t start =
        std::min(text_.find_first_not_of(" \t\r\n,:", token_end_), text_.size());
    throw SyntaxError{
        read == 0 ? 0 : read - 1,
        fmt::format("not valid JSON: {}{}", printable(cause),
                    cause.starts_with("invalid literal") ? hint_at(text_[start]) : "")};
  }

 private:
  struct Open {
    Json* value;
    std::unordered_set<std::string> keys{};
  };

  /// The start of the token just read: the first thing after the token before it.
  std::size_t token_start() {
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:", token_end_);
    const std::streamoff read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    token_end_ = start_ + static_cast<std::size_t>(read);
    return start;
  }

  Json& attach(Json value) {
    const std::size_t start = token_start();
    const bool member = !open_.empty() && open_.back().value->is(Json::Type::object);
    value.set_offset(member ? key_offset_ : start);
    if (open_.empty()) return root_ = std::move(value);
    Json& parent = *open_.back().value;
    return member ? parent.add(key_, std::move(value)) : parent.push(std::move(value));
  }

  bool is_passing() const { return passed_depth_ > 0; }

  bool end_value() {
    if (passed_depth_ == 1) long_list_->ends.push_back(static_cast<std::uint32_t>(token_end_));
    return true;
  }

  /// `read_past` is how many characters the parser needed to see its end.
  bool scalar(Json value, std::size_t read_past = 0) {
    if (is_passing())
      token_start();
    else
      attach(std::move(value));
    token_end_ -= read_past;
    return end_value();
  }

  bool number(Json value) { return scalar(std::move(value), 1); }

  bool open(Json container) {
    Json* const value = is_passing() ? nullptr : &attach(std::move(container));
    const std::size_t offset = value == nullptr ? token_start() : value->offset();
    if (open_.size() + passed_depth_ == limits::nesting)
      throw SyntaxError{offset, fmt::format("nested more than {} deep", limits::nesting)};
    if (value != nullptr && !is_long_list(*value)) return open_.push_back({value}), true;
    if (passed_depth_++ == 0)
      *long_list_ = {key_, offset, {static_cast<std::uint32_t>(token_end_)}};
    return true;
  }

  bool is_long_list(const Json& value) const {
    return long_list_ != nullptr && !long_list_->offset && !long_list_->key.empty() &&
           open_.size() == 1 && root_.is(Json::Type::object) && value.is(Json::Type::array) &&
           same_word(key_, long_list_->key);
  }

  bool close() {
    token_start();
    if (!is_passing()) return open_.pop_back(), true;
    --passed_depth_;
    return end_value();
  }

  const std::string& text_;
  boost::interprocess::ibufferstream stream_;
  LongList* long_list_ = nullptr;
  /// How many lists and objects are open, from the long list inwards.
  std::size_t passed_depth_ = 0;
  std::size_t start_ = 0;
  Json root_;
  std::vector<Open> open_;
  std::string key_;
  std::size_t key_offset_ = 0;
  std::size_t token_end_ = 0;
};

bool find_path(const Json& from, const Json& wanted, std::string& path) {
  if (&from == &wanted) return true;
  for (std::size_t i = 0; i < from.items().size(); ++i) {
    if (!find_path(from.items()[i], wanted, path)) continue;
    path.insert(
        0, from.is(Json::Type::array) ? fmt::format("[{}]", i) : "." + printable(from.keys()[i]));
    return true;
  }
  return false;
}

}  // namespace

std::string plain_json(std::string text) {
  try {
    blank_extras(text);
  } catch (const SyntaxError&) {
    // Whoever parses it says what is wrong.
  }
  return text;
}

Document::Document(std::string file_name, std::string bytes, Extent extent,
                   std::string_view long_list)
    : file_name_{std::move(file_name)},
      extent_{extent},
      line_starts_{0},
      long_list_{std::string{long_list}} {
  std::string text = to_utf8(std::move(bytes), file_name_);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
      line_starts_.push_back(at + 1);
    if ((static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) continuation_bytes_.push_back(at);
  }
  try {
    blank_extras(text);
    if (text.find_first_not_of(blanks) == std::string::npos)
      throw SyntaxError{0, "the file is empty"};
    root_ = TreeBuilder{text, long_list_}.build();
  } catch (const SyntaxError& error) {
    throw BadInput{std::vector{Mistake{where(error.offset), error.cause}}};
  }
  if (long_list_.offset) text_ = std::move(text);
}

std::size_t Document::size_of(const Json& list) const {
  return list.offset() == long_list_.offset ? long_list_.ends.size() - 1 : list.items().size();
}

const Json& Document::item(const Json& list, std::size_t index) const {
  if (list.offset() != long_list_.offset) return list.items()[index];
  try {
    open_index_ = index;
    const std::size_t start = text_.find_first_not_of(" \t\r\n,", long_list_.ends[index]);
    return open_item_ = TreeBuilder{text_, start, long_list_.ends[index + 1]}.build();
  } catch (const SyntaxError& error) {
    throw BadInput{std::vector{Mistake{where(error.offset), error.cause}}};
  }
}

std::string Document::where(std::size_t offset) const {
  const auto next_line = std::ranges::upper_bound(line_starts_, offset);
  const std::size_t start = *std::prev(next_line);
  const auto continuations = std::ranges::lower_bound(continuation_bytes_, offset) -
                             std::ranges::lower_bound(continuation_bytes_, start);
  const std::size_t column = offset - start + 1 - static_cast<std::size_t>(continuations);
  if (extent_ == Extent::line) return fmt::format("{}:{}", printable(file_name_), column);
  return fmt::format("{}:{}:{}", printable(file_name_), next_line - line_starts_.begin(), column);
}

void Document::fail(const Json& value, std::string_view cause) const {
  std::string path;
  if (!find_path(root_, value, path) && find_path(open_item_, value, path))
    path.insert(0, fmt::format("{}[{}]", printable(long_list_.key), open_index_));
  if (path.starts_with('.')) path.erase(0, 1);
  throw BadInput{std::vector{Mistake{
      where(value.offset()), fmt::format("{}{}{}", path, path.empty() ? "" : ": ", cause)}}};
}

}  // namespace floorproof
