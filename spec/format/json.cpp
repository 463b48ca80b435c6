#include "spec/format/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "spec/data/words.hpp"

namespace floorproof {
namespace {

constexpr std::int64_t largest_decimal = 9 * million * million;
constexpr std::size_t longest_inline = 110;

void write_string(std::string& out, std::string_view text) {
  out += '"';
  const auto is_plain = [](char letter) {
    return letter != '"' && letter != '\\' && static_cast<unsigned char>(letter) >= 0x20;
  };
  if (std::ranges::all_of(text, is_plain)) out += std::exchange(text, {});
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') out += '\\';
    if (static_cast<unsigned char>(letter) < 0x20)
      out += fmt::format("\\u{:04x}", static_cast<int>(letter));
    else
      out += letter;
  }
  out += '"';
}

void write_key(std::string& out, const Json& parent, std::size_t position) {
  if (!parent.is(Json::Type::object)) return;
  write_string(out, parent.keys()[position]);
  out += ": ";
}

/// Gives up once the text is longer than `limit`.
void write_inline(std::string& out, const Json& json, std::size_t limit) {
  switch (json.type()) {
    case Json::Type::null: out += "null"; return;
    case Json::Type::boolean: out += json.truth() ? "true" : "false"; return;
    case Json::Type::number:
      out += json.is_whole() ? std::to_string(json.whole()) : decimal(json.millionths());
      return;
    case Json::Type::string: write_string(out, json.text()); return;
    case Json::Type::array:
    case Json::Type::object: break;
  }
  out += json.is(Json::Type::array) ? '[' : '{';
  for (std::size_t i = 0; i < json.items().size() && out.size() <= limit; ++i) {
    if (i > 0) out += ", ";
    write_key(out, json, i);
    write_inline(out, json.items()[i], limit);
  }
  out += json.is(Json::Type::array) ? ']' : '}';
}

void write_indented(std::string& out, const Json& json, std::size_t depth) {
  const std::size_t start = out.size();
  write_inline(out, json, start + longest_inline);
  if (json.items().empty() || out.size() <= start + longest_inline) return;
  out.resize(start);
  out += json.is(Json::Type::array) ? '[' : '{';
  for (std::size_t i = 0; i < json.items().size(); ++i) {
    out += i > 0 ? ",\n" : "\n";
    out.append(2 * depth + 2, ' ');
    write_key(out, json, i);
    write_indented(out, json.items()[i], depth + 1);
  }
  out += '\n';
  out.append(2 * depth, ' ');
  out += json.is(Json::Type::array) ? ']' : '}';
}

}  // namespace

Json::Json(std::string text) : type_{Type::string} { own_contents().text = std::move(text); }

Json::Json(const Json& other)
    : type_{other.type_},
      offset_{other.offset_},
      whole_{other.whole_},
      fraction_{other.fraction_},
      contents_{other.contents_ ? std::make_unique<Contents>(*other.contents_) : nullptr} {}

const Json::Contents& Json::no_contents() {
  static const Contents none;
  return none;
}

Json::Contents& Json::own_contents() {
  if (!contents_) contents_ = std::make_unique<Contents>();
  return *contents_;
}

Json Json::decimal(std::int64_t millionths) {
  Json json = millionths / million;
  json.fraction_ = static_cast<std::int32_t>(millionths % million);
  return json;
}

Json Json::rounded(double value) {
  const auto largest = static_cast<double>(largest_decimal);
  return decimal(std::llround(std::clamp(value, -largest, largest) * million));
}

Json Json::array() { return array({}); }
Json Json::object() { return object({}); }

Json Json::array(std::vector<Json> items) {
  Json json;
  json.type_ = Type::array;
  if (!items.empty()) json.own_contents().items = std::move(items);
  return json;
}

Json Json::object(std::vector<Member> members) {
  Json json;
  json.type_ = Type::object;
  for (Member& member : members) json.add(member.key, std::move(member.value));
  return json;
}

std::int64_t Json::millionths() const {
  return std::clamp(whole_, -largest_decimal, largest_decimal) * million + fraction_;
}

const Json* Json::find(std::string_view key) const {
  std::size_t position = items().size();
  if (is(Type::object)) {
    position = static_cast<std::size_t>(std::ranges::find(keys(), key) - keys().begin());
  } else {
    const char* const end = key.data() + key.size();
    if (std::from_chars(key.data(), end, position).ptr != end) return nullptr;
  }
  return position < items().size() ? &items()[position] : nullptr;
}

Json& Json::push(Json item) { return own_contents().items.emplace_back(std::move(item)); }

Json& Json::add(std::string_view key, Json value) {
  own_contents().keys.emplace_back(key);
  return push(std::move(value));
}

bool Json::operator==(const Json& other) const {
  if (type_ != other.type_ || whole_ != other.whole_ || fraction_ != other.fraction_ ||
      text() != other.text() || items().size() != other.items().size())
    return false;
  if (keys() == other.keys()) return items() == other.items();
  for (std::size_t i = 0; i < keys().size(); ++i)
    if (const Json* twin = other.find(keys()[i]); twin == nullptr || !(*twin == items()[i]))
      return false;
  return true;
}

std::string one_line(const Json& json) {
  std::string out;
  write_inline(out, json, std::string::npos);
  return out;
}

std::string pretty(const Json& json) {
  std::string out;
  write_indented(out, json, 0);
  out += '\n';
  // It may go to a terminal. Only strings can hold what is escaped, and the escapes are JSON's.
  std::string safe;
  for (std::string_view rest = out; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1))
    safe += printable(rest.substr(0, rest.find('\n'))) + '\n';
  return safe;
}

void append_json(std::string& out, std::string_view text) { write_string(out, text); }

}  // namespace floorproof
