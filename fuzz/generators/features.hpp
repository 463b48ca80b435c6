// Each case turns on a random subset of these, since a floor with everything hides the faults that
// need a lot of one thing.
#pragma once

#include "spec/rules/rule_id.hpp"

namespace floorproof::fuzz {

enum class Feature : std::uint8_t {
  belts,
  splitters,
  rings,
  underpasses,
  rails,
  pipes,
  bots,
  sweeping,
  walls,
  recipes,
  multi_cell,
  odd_stocks,
  tight_caps,
  removals,
  flips,
  settings,
  puts,
  saves,
  noise,
  /// Several carriers at one machine, with little to share.
  contention,
  odd_rates,
  uneven_frames,
  choices,
  /// Never on at random: only belts and splitters, with stacks put on by hand.
  no_machines,
  /// Nor are these two, which an engine need not have.
  proposals,
  requests,
};
/// Of those that are on at random.
inline constexpr std::size_t feature_count = number(Feature::choices) + 1;
using Features = EnumSet<Feature>;

/// What a case needs to have a fair chance of firing the rule.
Features features_for(RuleId rule);

Features any_features();
/// With no profile, the feature `choices` takes any that are not known faults.
FloorRules any_rules(Features features, std::optional<Profile> profile);
/// Always valid.
Catalogue any_catalogue(Features features);

}  // namespace floorproof::fuzz
