// What must not go on for ever, and how to tell a user that it does.
#pragma once

#include "model/explore/cycles.hpp"
#include "model/explore/floors/effects.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::explore {

/// A trouble goes by the effect that shows it.
struct Trouble {
  Effect::Sort sort{};
  std::uint32_t subject = 0;
  RecipeSlot recipe{};
  /// Of `moved`: those among which the kind may be passed round.
  std::set<Holder> holders{};
  auto operator<=>(const Trouble&) const = default;
};

/// Those of the concern that any cycle may show.
std::set<Trouble> troubles_of(Concern concern, const Labels& labels, const Cycles& cycles);

Column<LabelId, Bearing> bearings_on(const Trouble& trouble, const Labels& labels);

/// A machine that pauses again and again also takes or gives again and again.
std::vector<Fairness> fairness_of(const Labels& labels);

/// Why it has stopped for good, if it has. `world` is a state on its cycle.
std::optional<std::string> cause_of(const Trouble& trouble, const reference::World& world,
                                    const reference::Setup& setup);

struct Diagnosis {
  std::string text;
  /// It is unmet after a turn of the cycle, with the mark at its start.
  Expect expect;
};

/// `world` is a state on the cycle.
Diagnosis diagnose(Concern concern, const Trouble& trouble, const reference::World& world,
                   const reference::Setup& setup);

}  // namespace floorproof::explore
