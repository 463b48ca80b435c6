// All that is the same for every machine of a type, worked out once.
#pragma once

#include <span>

#include "engines/floor/handles.hpp"
#include "spec/data/catalogue.hpp"
#include "spec/data/floor_rules.hpp"

namespace floorproof::fast {

struct RowPlan {
  Lot per_run;
  Slot slot{};
};

/// Its input rows run from `inputs` to `outputs`, and its output rows from there to `end`.
struct RecipePlan {
  RecipeId id{};
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::size_t end = 0;
  Microseconds length{};
  bool runs = false;

  std::size_t first(Flow flow) const { return flow == Flow::in ? inputs : outputs; }
  std::size_t past(Flow flow) const { return flow == Flow::in ? outputs : end; }
};

/// A kind on one side of a machine with no stock. Its first row keeps its reservations.
struct KindPlan {
  KindId kind{};
  PortId port = none<PortId>;
  SmallVector<std::uint8_t, 8> rows{};
};

struct Blueprint {
  /// Both must outlive it.
  Blueprint(const Catalogue& entries, const FloorRules& floor_rules, TypeId type_id);

  const std::vector<KindPlan>& side(Flow flow) const { return flow == Flow::in ? takes : makes; }
  const KindPlan* find(Flow flow, KindId kind) const {
    for (const KindPlan& entry : side(flow))
      if (entry.kind == kind) return &entry;
    return nullptr;
  }
  Form form_of(KindId kind) const { return catalogue->kinds[kind].form; }
  bool can_stock(KindId kind) const { return forms.has(form_of(kind)); }
  /// `none` if the type does not have the recipe.
  Slot slot_of(RecipeId recipe) const;

  const Catalogue* catalogue;
  const FloorRules* rules;
  TypeId id;
  const MachineType* type;
  Column<Slot, RecipePlan> recipes;
  std::vector<RowPlan> rows;
  std::vector<KindPlan> takes;
  std::vector<KindPlan> makes;
  /// The recipes that take, and that make, the wildcard.
  EnumSet<Slot> intakes;
  EnumSet<Slot> outlets;
  /// Those that it has a port for.
  EnumSet<Form> forms;
  bool stock = false;
  bool pooled = false;
  bool supplied = false;
  Amount stock_room;
};

}  // namespace floorproof::fast
