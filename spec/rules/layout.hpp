// What follows from a catalogue: each type's recipes, rows and ports, and whether it is valid.
#pragma once

#include <optional>
#include <vector>

#include "spec/data/catalogue.hpp"

namespace floorproof {

/// A recipe's place among those of its type, which never changes.
enum class RecipeSlot : std::uint8_t {};

/// One buffer row of a recipe, and what one run takes from it or adds to it.
struct RowSpec {
  std::size_t row = 0;
  RecipeSlot slot{};
  Lot lot;
};

struct RecipeLayout {
  RecipeId recipe{};
  /// Empty for a recipe that uses the wildcard.
  std::vector<RowSpec> takes{};
  std::vector<RowSpec> makes{};
  Microseconds run_length{};
  bool can_run = false;

  const std::vector<RowSpec>& side(Flow flow) const { return flow == Flow::in ? takes : makes; }
};

/// All the rows of one kind on one side. The first also keeps the kind's reservations.
struct KindLayout {
  KindId kind{};
  std::vector<RowSpec> rows{};
  std::optional<PortId> port{};
};

struct TypeLayout {
  Column<RecipeSlot, RecipeLayout> recipes;
  std::vector<KindLayout> takes;
  std::vector<KindLayout> makes;
  std::size_t row_count = 0;
  /// The recipes that take, and that make, the wildcard.
  EnumSet<RecipeSlot> stock_takers;
  EnumSet<RecipeSlot> stock_givers;
  /// The forms that it has a port for.
  EnumSet<Form> forms;
  bool has_bot_port = false;

  bool has_stock() const { return !(stock_takers | stock_givers).empty(); }
  bool pooled() const { return !stock_takers.empty() && !stock_givers.empty(); }
  /// Nothing else could fill a stock that can give and can never take.
  bool supplied() const { return stock_takers.empty() && !stock_givers.empty(); }

  const std::vector<KindLayout>& side(Flow flow) const { return flow == Flow::in ? takes : makes; }

  const KindLayout* find(Flow flow, KindId kind) const {
    for (const KindLayout& entry : side(flow))
      if (entry.kind == kind) return &entry;
    return nullptr;
  }

  std::optional<RecipeSlot> slot_of(RecipeId recipe) const;
};

bool uses_wildcard(const Recipe& recipe);

/// Each process's recipes, so that no type has to go through the whole catalogue.
using RecipesByProcess = Column<ProcessId, std::vector<RecipeId>>;
RecipesByProcess recipes_by_process(const Catalogue& catalogue);

/// Every recipe of the type's processes, in the catalogue's order.
std::vector<RecipeId> recipes_of(const RecipesByProcess& all, const MachineType& type);
std::vector<RecipeId> recipes_of(const Catalogue& catalogue, const MachineType& type);

/// The catalogue must be valid.
TypeLayout lay_out(const Catalogue& catalogue, const RecipesByProcess& all,
                   const MachineType& type);
TypeLayout lay_out(const Catalogue& catalogue, const MachineType& type);

struct CatalogueFault {
  /// The keys that lead to the entry in a catalogue file.
  std::vector<std::string> path;
  std::string cause;
};

/// One for each recipe, type and port that is at fault.
std::vector<CatalogueFault> validate(const Catalogue& catalogue);

}  // namespace floorproof
