#include "spec/format/ordered_maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "spec/format/names.hpp"

namespace floorproof {
namespace {

constexpr std::string_view order_key = "in_order";

enum class KeyId : std::uint32_t {};

/// Sorts `m2` before `M10`: case counts only in a tie, since Unreal may change it.
std::pair<std::string, std::string_view> sort_key(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  std::string key;
  for (std::string_view rest = name; !rest.empty();) {
    const std::string_view letters = rest.substr(0, rest.find_first_of(digits));
    rest.remove_prefix(letters.size());
    const std::string_view figure = rest.substr(0, rest.find_first_not_of(digits));
    rest.remove_prefix(figure.size());
    key += figure.empty() ? folded(letters) : fmt::format("{}{:0>20}", folded(letters), figure);
  }
  return {std::move(key), name};
}

/// The position of each name, taken in the order of the names.
std::vector<std::size_t> positions_by_name(const std::vector<std::string>& names) {
  std::vector<std::pair<std::string, std::string_view>> keys(names.size());
  std::ranges::transform(names, keys.begin(), sort_key);
  std::vector<std::size_t> positions(names.size());
  std::iota(positions.begin(), positions.end(), std::size_t{0});
  std::ranges::sort(positions, [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });
  return positions;
}

std::vector<KeyId> listed_keys(const Node& owner, std::string_view map, const Entries& entries) {
  const std::optional<Node> lists = owner.optional(order_key);
  const std::optional<Node> list = lists ? lists->optional(map) : std::nullopt;
  if (!list) return {};
  NameTable<KeyId> names{"name"};
  for (const auto& [name, node] : entries) names.add(name);
  return names.get_all(*list);
}

}  // namespace

Format format_of(const Node& file, Format unstated) {
  const std::optional<Node> format = file.optional("format");
  if (!format) return unstated;
  const std::int64_t stated = format->whole(1, million);
  if (stated > static_cast<std::int64_t>(current_format))
    format->fail(fmt::format("format {} is newer than this release, which reads format {}", stated,
                             number(current_format)));
  return id_at<Format>(stated);
}

const Node& with_maps(const Node& owner, std::vector<std::string_view> keys,
                      const std::vector<std::string_view>& maps) {
  keys.insert(keys.end(), maps.begin(), maps.end());
  keys.push_back(order_key);
  if (const auto lists = owner.with_keys(keys).optional(order_key)) lists->with_keys(maps);
  return owner;
}

Entries ordered_entries(const Node& owner, std::string_view map, Format format) {
  const Entries written = owner.entries_under(map);
  std::vector<bool> is_taken(written.size());
  Entries ordered;
  const auto take = [&](std::size_t position) {
    if (!is_taken[position]) ordered.push_back(written[position]);
    is_taken[position] = true;
  };
  for (const KeyId key : listed_keys(owner, map, written)) take(number(key));
  if (format == Format::one)
    for (std::size_t position = 0; position < written.size(); ++position) take(position);
  if (ordered.size() < written.size())
    for (const std::size_t position : positions_by_name(owner.required(map).json().keys()))
      take(position);
  return ordered;
}

void state_order(Json& owner, const std::vector<std::string_view>& maps, Detail detail) {
  Json lists = Json::object();
  for (const std::string_view key : maps) {
    const Json* const map = owner.find(key);
    if (map == nullptr || map->keys().size() < 2) continue;
    if (detail == Detail::whole || !std::ranges::is_sorted(positions_by_name(map->keys())))
      lists.add(key, Json::array({map->keys().begin(), map->keys().end()}));
  }
  if (!lists.keys().empty()) owner.add(order_key, std::move(lists));
}

}  // namespace floorproof
