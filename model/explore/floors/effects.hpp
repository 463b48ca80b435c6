// The label of a frame: what it added to the lifetime counters, and what waited all through it.
#pragma once

#include "model/explore/search.hpp"
#include "model/invariants/check.hpp"

namespace floorproof::explore {

/// A machine, or a lane of belts or rails.
enum class Holder : std::uint32_t {};

constexpr Holder holder_of(reference::MachineId machine) {
  return id_at<Holder>(3 * number(machine));
}

constexpr Holder holder_of(Carrier carrier, reference::LaneId lane) {
  return id_at<Holder>(3 * number(lane) + (carrier == Carrier::belt ? 1 : 2));
}

struct Effect {
  enum class Sort : std::uint32_t {
    // Of a kind.
    supplied,
    made,
    used,
    consumed,
    /// From one holder to another.
    moved,
    // Of a machine.
    ran,
    starved,
    blocked,
    /// It is one that may pause, and its recipes are all off.
    paused,
    /// A recipe had its inputs, and did not start.
    recipe_waited,
    // Of a lane with stacks on it.
    belt_stood,
    rail_stood,
    ring_turned,
    /// Of a bot with a job, which it got no further with.
    job_waited,
    /// Of a condition, by its number.
    unmet,
  };
  Sort sort{};
  std::uint32_t subject = 0;
  /// For a total, the amount; for `ran`, how many runs ended, as units.
  Amount amount{};
  /// Of `moved`.
  Holder from{};
  Holder to{};
  /// Of `recipe_waited`.
  RecipeSlot recipe{};
  auto operator<=>(const Effect&) const = default;
};

/// Sorted, and each once but for its amount.
using Effects = std::vector<Effect>;

inline constexpr std::array<std::pair<Effect::Sort, Total>, 4> counted_totals{
    {{Effect::Sort::supplied, Total::supplied},
     {Effect::Sort::made, Total::made},
     {Effect::Sort::used, Total::used},
     {Effect::Sort::consumed, Total::consumed}}};

/// Appends to `bytes`.
void pack_effects(const Effects& effects, std::string& bytes);
Effects unpack_effects(std::string_view bytes);

/// The label of a transition is the effects of each of its frames, each once.
enum class EffectsId : std::uint32_t {};
struct Labels {
  Column<EffectsId, Effects> effects;
  Column<LabelId, std::vector<EffectsId>> frames;
};

/// Writes each frame's effects over `effects`.
invariants::CheckPointer record_effects(invariants::CheckContext& check_context, Effects& effects);

}  // namespace floorproof::explore
