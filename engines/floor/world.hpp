// The fast engine's whole state, and the floor-wide steps on it.
#pragma once

#include "engines/floor/ground/ground.hpp"
#include "engines/floor/islands/island_pass.hpp"
#include "engines/floor/topology/site.hpp"

namespace floorproof::fast {

/// What never changes in a floor's life. Its blueprints point into it, so it stays where it is.
struct Setting {
  Setting(Catalogue entries, const FloorRules& floor_rules);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

  Catalogue catalogue;
  FloorRules rules;
  Column<TypeId, Blueprint> blueprints;
};

/// A supplied stock that had room for a kind when it last changed.
struct Claimant {
  Amount held;
  Serial serial{};
  MachineId id{};
  /// The claim is void once the stock has changed again.
  std::uint64_t edition = 0;
};

struct SupplyLine {
  KindId kind{};
  Amount per_minute;
  /// In millionths × microseconds.
  std::int64_t saved = 0;
  /// A heap, with the one that holds least on top. Void claims are cleared out when it has doubled.
  std::vector<Claimant> claimants{};
  std::size_t clear_out_at = 0;
  /// They have room for no more than this.
  Amount most_room{};
};

/// One component's reservation, at a machine's intake or at a source.
struct Reservation {
  Source at;
  Flow flow = Flow::in;
  KindId kind{};
};

/// What edits have left for the next frame and the next rebuild.
struct Pending {
  std::vector<std::pair<MachineId, SettingsChange>> requests;
  /// The tile that each flip was aimed at.
  std::vector<TileId> flips;
  bool changed = false;
  bool dirty_tag = false;
  /// Where something was built, turned or removed, and which of those a machine stood on.
  std::vector<Cell> cells;
  std::vector<Cell> machine_cells;
  std::vector<TileId> new_tiles;
  std::vector<TileId> dead_tiles;
  std::vector<MachineId> dead_machines;
  /// Holds the machines that no rebuild has linked yet.
  IslandId newcomers = none<IslandId>;
  /// The next rebuild must take these in, wherever the edits were. A tile stands for its network.
  std::vector<MachineId> stale_machines;
  std::vector<TileId> stale_tiles;
  /// Islands that it must form afresh, so that they come apart where nothing links them.
  std::vector<IslandId> dissolving;

  // What has been unpacked, and must be cut and packed again before anything moves.
  std::vector<TileId> loose_belts;
  std::vector<MachineId> loose_splitters;
  /// A tile of each network.
  std::vector<TileId> loose_rails;
  /// The runs, by a tile of each, and the machines that have lost a connection to any of those.
  std::vector<TileId> loose_ends;
  std::vector<MachineId> loose_joints;
  /// The islands in which anything has come or gone.
  std::vector<IslandId> reshaped;
  /// claim/recount: these count until the rebuild, though their stack or job is gone.
  std::vector<Reservation> lapsed;
};

struct World {
  explicit World(const Setting& constants)
      : setting{&constants},
        pass{.spacing = constants.rules.spacing()},
        totals(constants.catalogue.kinds.size()) {}

  const FloorRules& rules() const { return setting->rules; }
  Machine& machine(MachineId id) { return site.machine(id); }
  const Machine& machine(MachineId id) const { return site.machine(id); }

  std::vector<KindId> supplied_kinds() const {
    std::vector<KindId> kinds(supply.size());
    std::ranges::transform(supply, kinds.begin(), &SupplyLine::kind);
    return kinds;
  }

  IslandPass island_pass(IslandId id, std::vector<MachineId>& reported) {
    return {rules().choices, pass, site.stations, islands[id], wake_times_of[id], reported};
  }
  /// For the steps that run on one thread.
  IslandPass around(MachineId id) { return island_pass(site.stations[id].island, reports); }

  const Setting* setting;
  Clock clock;
  /// The last to have begun.
  Pass pass;
  /// Without what the machines that stand have counted for themselves, or what is held.
  Column<KindId, KindTotals> totals;
  Site site;
  Pool<IslandId, Island> islands;
  Column<IslandId, WakeTimes> wake_times_of;
  /// Those with a machine that both loads a rail and has a bot port.
  std::vector<IslandId> contested;
  Ground ground;
  std::vector<SupplyLine> supply;
  /// The supplied stocks that have changed since their claims were made, each once.
  std::vector<MachineId> hungry;
  std::vector<MachineId> reports;
  Pending pending;
};

// machines/supply.cpp
void fill_supply(World& world);
/// Passes the machines that have changed on to the supply and the dispatcher.
void hear_reports(World& world);

// observe.cpp
void observe(const World& world, State& state);

}  // namespace floorproof::fast
