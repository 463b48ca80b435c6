#include "oracle/protocol/lines.hpp"

#include <simdjson.h>

#include <algorithm>
#include <cctype>

#include "oracle/protocol/spelling.hpp"
#include "spec/format/node.hpp"

namespace floorproof::oracle {
namespace {

using Sort = SortedLine::Sort;

std::string_view without_leading(std::string_view text, std::string_view letters) {
  return text.substr(std::min(text.find_first_not_of(letters), text.size()));
}

/// Takes `Word: ` off the front, and returns the word.
std::string_view take_label(std::string_view& text) {
  const auto in_word = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
  const std::string_view label{text.begin(), std::ranges::find_if_not(text, in_word)};
  if (!text.substr(label.size()).starts_with(':')) return {};
  text = without_leading(text.substr(label.size() + 1), " \t");
  return label;
}

/// Unreal writes `[time][frame]`, `Category: ` and `Verbosity: `, and may leave out any of them.
bool is_log_prefix(std::string_view prefix) {
  const auto is_verbosity = [](std::string_view label) {
    constexpr auto all =
        word_list("Fatal", "Error", "Warning", "Display", "Verbose", "VeryVerbose");
    return std::ranges::find(all, label) != all.end();
  };
  const bool timed = prefix.find("][") != std::string_view::npos;
  prefix = without_leading(prefix, timed ? " \t[]0123456789.:;-" : " \t");
  const std::string_view first = take_label(prefix);
  const std::string_view second = take_label(prefix);
  if (!prefix.empty()) return false;
  if (!second.empty()) return is_verbosity(second);
  // Any program may write `Sent: `, so a category that stands alone must look like one.
  return timed || first.empty() || first.starts_with("Log") || is_verbosity(first);
}

bool mentions_reply(std::string_view text) {
  return mentions_key(text, "ok") || mentions_key(text, "bok");
}

SortedLine doubtful_or_log(std::string_view line) {
  if (!mentions_reply(line) && !mentions_key(line, "do")) return {};
  return {Sort::doubtful, std::string{line}};
}

/// For an object that is not JSON. It is `bare` if nothing stood before it.
SortedLine sort_broken(std::string_view object, bool bare) {
  if (mentions_reply(object)) return {Sort::damaged, std::string{object}};
  const bool cut_early = object.starts_with("{\"") && object.find_first_of(":}") == object.npos;
  if (mentions_key(object, "do") || mentions_key(object, "state") || (cut_early && !bare))
    return {Sort::doubtful, std::string{object}};
  // A brace alone opens any JSON that is logged over several lines.
  if (!bare || object == "{" || mentions_key(object, "time") || mentions_key(object, "message"))
    return {};
  return {Sort::damaged, std::string{object}};
}

}  // namespace

class LineSorter::Parser {
 public:
  SortedLine sort(std::string_view line, bool in_message) {
    if (line.find_first_of("{\"") == line.npos) return {};
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    std::string uncommented;
    if (without_leading(line, " \t").starts_with('/'))
      line = uncommented = plain_json(std::string{line});
    line = line.substr(0, line.find_last_not_of(" \t\r\n,") + 1);
    const std::size_t brace = line.find('{');
    if (brace == line.npos || !is_log_prefix(line.substr(0, brace))) return doubtful_or_log(line);

    const bool bare = brace == 0 && !in_message;
    std::string text{line.substr(brace)};
    simdjson::dom::object object;
    if (json_.parse(text).get(object) != simdjson::SUCCESS) {
      text = plain_json(std::move(text));
      text.erase(text.find_last_not_of(" \t,") + 1);
      if (json_.parse(text).get(object) != simdjson::SUCCESS)
        return sort_broken(line.substr(brace), bare);
    }
    // A message may hold several lines.
    if (in_message)
      std::ranges::replace_if(
          text, [](char c) { return c == '\r' || c == '\n'; }, ' ');
    return sort_object(object, std::move(text), bare);
  }

 private:
  SortedLine sort_object(simdjson::dom::object object, std::string text, bool bare) {
    bool asks = false;
    bool answers = false;
    std::optional<std::string_view> message;
    for (const auto [key, value] : object) {
      if (same_word(without_b(key), "ok")) return {Sort::reply, std::move(text)};
      asks = asks || same_word(key, "do");
      answers = answers || same_word(key, "refused") ||
                (same_word(key, "state") && value.is_object()) ||
                (same_word(key, "parts") && value.is_array());
      if (same_word(key, "message") && value.is_string())
        message = value.get_string().value_unsafe();
    }
    if (asks) return {Sort::request, std::move(text)};
    // Copied, since the parser holds it and is about to be used again.
    if (message) return sort(std::string{*message}, true);
    // The reader of replies will say that it has no "ok".
    if (answers) return {bare ? Sort::reply : Sort::doubtful, std::move(text)};
    return {};
  }

  simdjson::dom::parser json_;
};

LineSorter::LineSorter() : parser_{std::make_unique<Parser>()} {}
LineSorter::~LineSorter() = default;

SortedLine LineSorter::sort(std::string_view line) { return parser_->sort(line, false); }

bool mentions_key(std::string_view text, std::string_view key) {
  for (std::size_t at = text.find('"'); at != text.npos; at = text.find('"', at + 1)) {
    if (folded(text.substr(at + 1, key.size())) != key) continue;
    // In a log's message the quotes are escaped.
    const std::string_view rest = without_leading(text.substr(at + 1 + key.size()), "\\");
    if (rest.starts_with('"') && without_leading(rest.substr(1), " \t").starts_with(':'))
      return true;
  }
  return false;
}

}  // namespace floorproof::oracle
