#include "spec/format/node.hpp"

#include <fmt/format.h>

#include <cctype>
#include <ranges>

#include "spec/data/limits.hpp"
#include "spec/format/mistakes.hpp"

namespace floorproof {
namespace {

std::string_view described(Json::Type type) {
  constexpr auto names =
      word_list("null", "true or false", "a number", "text in quotes", "a list", "an object");
  return names[number(type)];
}

std::string shown(const Json& json) {
  return json.is(Json::Type::array) || json.is(Json::Type::object)
             ? std::string{described(json.type())}
             : printable(one_line(json));
}

/// A float that is printed with six decimals can be two of its steps out, as 59.999996 is of 60.
std::optional<std::int64_t> nearly_whole(const Json& number) {
  constexpr std::int64_t most_millionths_out = 10'000;
  if (number.is_whole()) return number.whole();
  const std::int64_t exact = number.millionths();
  const std::int64_t nearest = (exact + (exact < 0 ? -million : million) / 2) / million;
  const std::int64_t allowed = std::min(std::abs(nearest) / 4, most_millionths_out);
  return std::abs(exact - nearest * million) <= allowed ? std::optional{nearest} : std::nullopt;
}

}  // namespace

bool same_word(std::string_view a, std::string_view b) {
  const auto next = [](std::string_view& word) -> int {
    while (word.starts_with('_') || word.starts_with('-')) word.remove_prefix(1);
    if (word.empty()) return -1;
    const int letter = std::tolower(static_cast<unsigned char>(word.front()));
    word.remove_prefix(1);
    return letter;
  };
  while (true) {
    const int letter = next(a);
    if (letter != next(b)) return false;
    if (letter == -1) return true;
  }
}

std::string folded(std::string_view name) {
  std::string lower{name};
  for (char& letter : lower)
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  return lower;
}

std::optional<std::size_t> find_word(std::string_view word,
                                     const std::vector<std::string_view>& known) {
  for (std::size_t i = 0; i < known.size(); ++i)
    if (same_word(word, known[i])) return i;
  return std::nullopt;
}

void Node::require(Json::Type type) const {
  if (!json_->is(type)) fail(fmt::format("expected {}, found {}", described(type), shown(*json_)));
}

bool Node::boolean() const {
  require(Json::Type::boolean);
  return json_->truth();
}

const std::string& Node::text() const {
  require(Json::Type::string);
  return json_->text();
}

const std::string& Node::name() const {
  if (text().empty()) fail("a name cannot be empty");
  return text();
}

std::int64_t Node::whole(std::int64_t lowest, std::int64_t highest) const {
  require(Json::Type::number);
  const std::optional<std::int64_t> value = nearly_whole(*json_);
  if (!value) fail("expected a whole number, found " + shown(*json_));
  if (*value < lowest || *value > highest)
    fail(fmt::format("{} is out of range; it must be from {} to {}", shown(*json_), lowest,
                     highest));
  return *value;
}

std::int64_t Node::millionths(std::int64_t lowest, std::int64_t highest) const {
  require(Json::Type::number);
  if (json_->millionths() < lowest || json_->millionths() > highest)
    fail(fmt::format("{} is out of range; it must be from {} to {}", shown(*json_), decimal(lowest),
                     decimal(highest)));
  return json_->millionths();
}

Amount Node::amount(Amount lowest, Amount highest) const {
  return Amount{millionths(lowest.value, highest.value)};
}

Microseconds Node::time(Microseconds lowest, Microseconds highest) const {
  return Microseconds{millionths(lowest.value, highest.value)};
}

Micrometres Node::length(Micrometres lowest, Micrometres highest) const {
  return Micrometres{(millionths(lowest.value * 100, highest.value * 100) + 50) / 100};
}

Cell Node::cell() const {
  if (!json_->is(Json::Type::array)) fail("expected a cell as [x, y], found " + shown(*json_));
  if (json_->items().size() != 2)
    fail(fmt::format("expected a cell as [x, y], found a list of {}", json_->items().size()));
  const auto coordinate = [&](std::size_t axis) {
    const Node node{*document_, json_->items()[axis]};
    return static_cast<std::int32_t>(node.whole(-limits::coordinate, limits::coordinate));
  };
  return {coordinate(0), coordinate(1)};
}

std::size_t Node::one_of(const std::vector<std::string_view>& words) const {
  if (const auto position = find_word(text(), words)) return *position;
  fail("unknown value " + quote(text()) + suggestion(text(), words));
}

std::size_t Node::size() const {
  require(Json::Type::array);
  return document_->size_of(*json_);
}

std::vector<Node> Node::items() const {
  require(Json::Type::array);
  std::vector<Node> nodes;
  for (const Json& item : json_->items()) nodes.emplace_back(*document_, item);
  return nodes;
}

std::vector<std::pair<std::string, Node>> Node::entries() const {
  require(Json::Type::object);
  std::vector<std::pair<std::string, Node>> all;
  for (std::size_t i = 0; i < json_->keys().size(); ++i) {
    all.emplace_back(json_->keys()[i], Node{*document_, json_->items()[i]});
    if (all.back().first.empty()) all.back().second.fail("a name cannot be empty");
  }
  return all;
}

const Node& Node::with_keys(const std::vector<std::string_view>& keys) const {
  require(Json::Type::object);
  std::vector<bool> seen(keys.size());
  read_each(std::views::iota(std::size_t{0}, json_->keys().size()), [&](std::size_t i) {
    const std::string& key = json_->keys()[i];
    const Node member{*document_, json_->items()[i]};
    const auto position = find_word(key, keys);
    if (!position) member.fail("unknown key " + quote(key) + suggestion(key, keys));
    if (seen[*position]) member.fail("the key " + quote(keys[*position]) + " is repeated");
    seen[*position] = true;
  });
  return *this;
}

std::optional<Node> Node::optional(std::string_view key) const {
  require(Json::Type::object);
  for (std::size_t i = 0; i < json_->keys().size(); ++i)
    if (same_word(json_->keys()[i], key)) return Node{*document_, json_->items()[i]};
  return std::nullopt;
}

Node Node::required(std::string_view key) const {
  if (const auto node = optional(key)) return *node;
  fail("the key " + quote(key) + " is missing");
}

std::vector<Node> Node::items_under(std::string_view key) const {
  const std::optional<Node> list = optional(key);
  return list ? list->items() : std::vector<Node>{};
}

std::vector<std::pair<std::string, Node>> Node::entries_under(std::string_view key) const {
  const std::optional<Node> map = optional(key);
  return map ? map->entries() : std::vector<std::pair<std::string, Node>>{};
}

}  // namespace floorproof
