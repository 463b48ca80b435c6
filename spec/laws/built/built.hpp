// What the commands so far have built and set. The laws know this, and nothing of the reference.
#pragma once

#include <map>
#include <set>

#include "spec/data/commands.hpp"
#include "spec/data/floor_rules.hpp"
#include "spec/rules/footprint.hpp"
#include "spec/rules/layout.hpp"

namespace floorproof::laws {

/// What never changes on a floor.
struct Config {
  Config(Catalogue declared, const FloorRules& floor_rules);

  Catalogue catalogue;
  FloorRules rules;
  Column<TypeId, TypeLayout> layouts;

  Form form_of(KindId kind) const { return catalogue.kinds[kind].form; }
  bool is_solid(KindId kind) const { return form_of(kind) == Form::solid; }
  /// In quotes.
  std::string name_of(KindId kind) const;
  std::string name_of(RecipeId recipe) const;
};

struct Tile {
  Carrier carrier{};
  Serial serial{};
  /// The serial of the first tile that was laid with it.
  Serial path{};
  Side facing = Side::east;
  /// The side that its run was laid from.
  Side from = Side::west;
  EnumSet<Side> exits{};
  /// The sides on which it was laid to or from the other level.
  EnumSet<Side> ramps{};
  bool was_flipped = false;
  /// False after a flip that may or may not have reached it. Then every side is an exit.
  bool has_known_direction = true;
};

struct Machine {
  std::string name;
  const MachineType* type = nullptr;
  const TypeLayout* layout = nullptr;
  Footprint footprint{};
  Serial serial{};
  /// Those that are on, in the machine's order.
  std::vector<RecipeId> recipes{};
  KindSetting kinds{};
  Priority priority{};
  /// The design gives these two no default, so until they are set an engine may have either.
  bool may_use_bots = true;
  bool may_sweep = true;
  /// It may hold, or be running, what its present settings would not have let in.
  bool was_altered = false;

  bool is_on(RecipeId recipe) const;
  /// stock/gate: whether its stock takes, or gives.
  bool is_open(Flow flow) const;
  bool is_named(KindId kind) const;
};

struct Built {
  std::map<Place, Tile> tiles{};
  std::map<std::string, Machine> machines{};
  /// The name of the machine on each cell.
  std::map<Cell, std::string> cells{};
  std::set<std::string> bots;
  /// Each kind that has had a rate, with its rate a minute now.
  std::map<KindId, Amount> supply;
  /// The design does not say whether clearing a floor ends its supply.
  bool has_known_supply = true;
  Serial next_serial{1};

  const Tile* tile_at(Place place) const;
  const Machine* machine_at(Cell cell) const;
  const Machine* machine_named(const std::string& name) const;
  bool is_supplied(KindId kind) const;

  /// These return false, and change nothing, if the command does not fit what is built.
  bool place(const PlaceMachine& command, const Config& config);
  bool lay(const Lay& command);
  bool set(const SetMachine& command, const Config& config);
  void remove_machine(const std::string& name);
};

/// Zero if the kind is left out.
Amount amount_in(const std::vector<Lot>& lots, KindId kind);

}  // namespace floorproof::laws
