// Bots, piles, and the lists from which jobs are made. The lists are kept up as things change, so
// a frame in which nothing changes costs the dispatcher nothing.
#pragma once

#include <set>

#include "engines/floor/ground/path.hpp"
#include "engines/floor/ground/terrain.hpp"
#include "engines/floor/machines/machine.hpp"
#include "spec/data/nearest.hpp"

namespace floorproof::fast {

/// A machine, or else a pile.
struct Source {
  MachineId machine = none<MachineId>;
  PileId pile = none<PileId>;

  bool is_pile() const { return machine == none<MachineId>; }
};

struct Job {
  KindId kind{};
  bool loaded = false;
  bool sweeping = false;
  Source from{};
  MachineId to = none<MachineId>;
  Cell source_cell{};
  Cell destination_cell{};
  Microseconds pick_up_left{};
  /// Its source when the job began. No giving rule binds a pile.
  Trader giver{};

  Cell goal() const { return loaded ? destination_cell : source_cell; }
};

struct Bot {
  Path path{};
  Micrometres progress{};
  Cell cell{};
  /// It has no job and stands on a free cell, so it has nowhere to go.
  bool resting = false;
  BotId id{};
  /// Where it is listed, while it is idle.
  RegionId region = none<RegionId>;
  std::optional<Job> job{};

  void stop() {
    path.clear();
    progress = {};
  }
};

struct Pile {
  Lot lot;
  Cell cell;
  bool placed = false;
  Amount reserved{};
  /// Where it is listed, while it has something to give.
  RegionId region = none<RegionId>;
};

/// Offers in one region that the giving rules treat alike. Piles have no trader.
struct OfferGroupKey {
  RegionId region{};
  std::optional<Trader> trader{};
  auto operator<=>(const OfferGroupKey&) const = default;
};
/// None of them is empty.
using OfferGroups = std::map<OfferGroupKey, Nearest<Source>>;

/// All who want one kind from the bots, and all that offers it.
struct Market {
  std::map<Rank, MachineId> wants;
  OfferGroups groups;
  /// Something has changed since the dispatcher last found no more jobs here.
  bool stirred = false;
  /// The last machine found to demand the kind, which spares sweepers a search.
  MachineId demander = none<MachineId>;

  bool may_trade() const { return stirred && !wants.empty() && !groups.empty(); }
};

/// What the markets hold for one machine.
struct Listing {
  SmallVector<Rank, 1> wants{};
  SmallVector<KindId, 4> offers{};
  Trader trader{};
};

struct Ground {
  Terrain terrain;
  /// Oldest first.
  std::vector<Bot> bots;
  std::map<BotId, std::string> bot_names;
  std::uint32_t bots_made = 0;
  std::map<RegionId, Nearest<BotId>> idle;
  /// A bot has fallen idle, which may make a job possible in any market.
  bool bot_came_free = false;

  std::map<PileId, Pile> piles;
  std::unordered_map<Cell, PileId, GridHash> pile_cells;
  std::vector<PileId> unplaced;
  std::uint32_t piles_made = 0;

  std::map<KindId, Market> markets;
  Column<MachineId, Listing> listings;
  std::vector<MachineId> outdated;
  std::set<MachineId> sweepers;

  Bot& bot(BotId id) { return *std::ranges::lower_bound(bots, id, {}, &Bot::id); }
};

}  // namespace floorproof::fast
