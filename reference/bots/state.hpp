// Bots, their jobs, and the map that they walk by.
#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "reference/state/links.hpp"
#include "spec/rules/access.hpp"

namespace floorproof::reference {

using Source = std::variant<Address, PileId>;

struct Job {
  Solid kind;
  Delivery delivery;
  Source source;
  Cell source_cell;
  Cell destination_cell;
  Microseconds pick_up_left;

  bool loaded() const { return !delivery.claim.fetching; }
  bool operator==(const Job&) const = default;
};

struct Bot {
  std::string name;
  /// The last cell it reached.
  Cell cell;
  /// The cells still to walk, the next one last.
  std::vector<Cell> path{};
  Micrometres progress{};
  std::optional<Job> job{};

  void stop() {
    path.clear();
    progress = {};
  }
  bool operator==(const Bot&) const = default;
};

struct Bots {
  static constexpr Fragment id = Fragment::bots;
  std::map<BotId, Bot> all;
  std::uint32_t made = 0;
  bool operator==(const Bots&) const = default;
};

/// The endless region around everything that is built.
inline constexpr RegionId outside{0};

/// Free cells in one row, between two blocked ones.
struct Stretch {
  Cell west_end;
  std::int32_t east_end = 0;
  RegionId region{};
  bool operator==(const Stretch&) const = default;
};

struct Navigation {
  static constexpr Fragment id = Fragment::navigation;
  /// Only ever looked up.
  std::unordered_set<Cell, GridHash> blocked;
  /// In reading order. A free cell that is in none of them is outside.
  std::vector<Stretch> enclosed;
  bool operator==(const Navigation&) const = default;
};

}  // namespace floorproof::reference
