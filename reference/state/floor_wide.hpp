// The fragments of the floor as a whole.
#pragma once

#include <map>
#include <unordered_map>

#include "reference/state/links.hpp"
#include "spec/data/state.hpp"
#include "spec/rules/access.hpp"

namespace floorproof::reference {

struct Clock {
  static constexpr Fragment id = Fragment::clock;
  std::int64_t frame = 0;
  /// How often the chain has run: a long frame runs it several times.
  std::int64_t pass = 0;
  /// The time within the current second, in millionths of a tick.
  Count phase = 0;
  bool operator==(const Clock&) const = default;
};

using Occupant = std::variant<MachineId, TileId>;

struct Grid {
  static constexpr Fragment id = Fragment::grid;
  /// Only ever looked up.
  std::unordered_map<Place, Occupant, GridHash> cells;
  Serial last_serial{};

  template <class I>
  std::optional<I> find(Place place) const {
    const auto found = cells.find(place);
    const I* const occupant = found == cells.end() ? nullptr : std::get_if<I>(&found->second);
    return occupant == nullptr ? std::nullopt : std::optional{*occupant};
  }
  bool operator==(const Grid&) const = default;
};

struct Names : std::map<std::string, std::variant<MachineId, BotId>> {
  static constexpr Fragment id = Fragment::names;
};

struct SupplyLine {
  KindId kind{};
  Amount per_minute;
  /// In millionths × microseconds.
  Count saved = 0;
  bool operator==(const SupplyLine&) const = default;
};

/// In the order that the kinds were first supplied.
struct Supply : std::vector<SupplyLine> {
  static constexpr Fragment id = Fragment::supply;
};

struct Requests {
  static constexpr Fragment id = Fragment::requests;
  std::vector<std::pair<MachineId, SettingsChange>> settings;
  /// The tile that each flip was aimed at.
  std::vector<TileId> flips;
  /// Something was built, removed, flipped or set.
  bool changed = false;
  bool operator==(const Requests&) const = default;
};

struct DirtyTag {
  static constexpr Fragment id = Fragment::dirty_tag;
  bool set = false;
  bool operator==(const DirtyTag&) const = default;
};

struct DeferredCommand {
  /// In the order that a flush applies them.
  enum class Type : std::uint8_t { create, add_tag, remove_tag, destroy };
  Type type = Type::create;
  Fragment fragment = Fragment::dirty_tag;
  NetworkId network{};
  auto operator<=>(const DeferredCommand&) const = default;
};

/// One buffer for each processor.
struct Deferred : std::array<std::vector<DeferredCommand>, processor_count> {
  static constexpr Fragment id = Fragment::deferred;
};

/// Add-only. What the floor holds now is never stored here: it is counted.
struct Counters {
  static constexpr Fragment id = Fragment::counters;
  Column<KindId, KindTotals> totals;
  Column<MachineId, std::map<KindId, Amount>> consumed;
  bool operator==(const Counters&) const = default;
};

}  // namespace floorproof::reference
