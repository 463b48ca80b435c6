// The order of a map's entries. JSON gives keys no order, so a list under "in_order" states it.
#pragma once

#include "spec/format/node.hpp"

namespace floorproof {

/// In format 1, the order in which a map's keys are written stands for its list.
enum class Format : std::uint8_t { one = 1, two = 2 };

inline constexpr Format current_format = Format::two;

/// The format that the file states, or else `unstated`. Refuses that of a later release.
Format format_of(const Node& file, Format unstated = current_format);

using Entries = std::vector<std::pair<std::string, Node>>;

/// `Node::with_keys`, for an object that also has these maps, and may state their order.
const Node& with_maps(const Node& owner, std::vector<std::string_view> keys,
                      const std::vector<std::string_view>& maps);

/// Those that the owner lists come first. The rest follow by name, with numbers in their order.
Entries ordered_entries(const Node& owner, std::string_view map, Format format);

/// Lists the order that these maps have now. In brief, only where their names would give another.
void state_order(Json& owner, const std::vector<std::string_view>& maps,
                 Detail detail = Detail::brief);

}  // namespace floorproof
