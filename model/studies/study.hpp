// Questions about the design that no single floor answers. Each has a family of floors, or a small
// model of its own beside the reference.
#pragma once

#include <span>

#include "spec/data/verdict.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::studies {

using TableRow = std::vector<std::string>;

/// In a tick, at the default rules.
inline constexpr Micrometres rail_travel{FloorRules{}.rail_per_second.value /
                                         FloorRules{}.ticks_per_second};

struct Answer {
  /// What was searched or measured, with its bounds.
  std::string method;
  /// The first row names the columns.
  std::vector<TableRow> table;
  /// Of the study's claim.
  Evidence evidence{};
  /// A floor on which the claim is false.
  std::optional<FloorFile> counterexample{};
};

struct Study {
  std::string_view name;
  std::string_view question;
  /// What the verdict is about.
  std::string_view claim;
  Answer (*run)();
};

std::span<const Study> all_studies();

Answer study_gridlock();
Answer study_sharing();
Answer study_recipes();
Answer study_merges();
Answer study_stacks();
Answer study_belt_speeds();
Answer study_simulator_rails();
Answer study_simulator_stocks();
Answer study_pairing();

}  // namespace floorproof::studies
