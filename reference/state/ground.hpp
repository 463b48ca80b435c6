// The fragments of what is on the ground: piles, bots, and the map that bots walk by.
#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "reference/state/links.hpp"
#include "spec/rules/access.hpp"

namespace floorproof::reference {

struct Pile {
  Solid kind;
  Amount count;
  /// Where it lies, or where it fell if it is not yet placed.
  Cell cell;
  bool placed = false;
  Amount reserved{};
  bool operator==(const Pile&) const = default;
};

struct Piles {
  static constexpr Fragment id = Fragment::piles;
  std::map<PileId, Pile> all;
  /// Those that are placed.
  std::map<Cell, PileId> on_cell;
  std::uint32_t made = 0;

  PileId add(const Pile& unplaced) { return all.emplace(PileId{made++}, unplaced).first->first; }
  /// Gives the pile a cell. Returns the pile that now lies there: this one, or one that it joined.
  PileId place(PileId pile, Cell cell) {
    const auto [there, bare] = on_cell.emplace(cell, pile);
    if (bare)
      all.at(pile) = {all.at(pile).kind, all.at(pile).count, cell, true, all.at(pile).reserved};
    else
      all.at(there->second).count += all.extract(pile).mapped().count;
    return there->second;
  }
  /// The cell is bare, or has a pile of this kind.
  bool suits(Cell cell, Solid kind) const {
    const auto there = on_cell.find(cell);
    return there == on_cell.end() || all.at(there->second).kind == kind;
  }
  bool operator==(const Piles&) const = default;
};

using Source = std::variant<Address, PileId>;

struct Job {
  Solid kind;
  Errand errand;
  Source source;
  Cell source_cell;
  Cell destination_cell;
  Microseconds pick_up_left;

  bool loaded() const { return !errand.claim.fetching; }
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
