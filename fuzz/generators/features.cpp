#include "fuzz/generators/features.hpp"

namespace floorproof::fuzz {

Features features_for(RuleId rule) {
  using enum Feature;
  // A rule gets the features of every entry that its id starts with.
  static const std::vector<std::pair<std::string_view, Features>> needs{
      {"frame/split", {uneven_frames}},
      {"edit/clear", {saves}},
      {"edit/reload", {saves}},
      {"edit/refuse", {noise}},
      {"edit/bot", {bots}},
      {"settings/", {settings}},
      {"topology/stale-link", {removals}},
      {"network/", {pipes, rails, removals}},
      {"machine/", {recipes, settings}},
      {"machine/arrival", {rails, bots}},
      {"run/", {recipes}},
      {"run/tolerance", {pipes, puts, odd_rates}},
      {"stock/", {odd_stocks, tight_caps, settings}},
      {"give/", {odd_stocks, bots}},
      {"pipe/", {pipes, odd_stocks, recipes}},
      {"belt/", {belts}},
      {"belt/ring", {rings}},
      {"belt/underpass", {underpasses}},
      {"belt/flip", {flips}},
      {"splitter/", {belts, splitters, settings}},
      {"rail/", {rails}},
      {"bot/", {bots, puts}},
      {"bot/region", {walls}},
      {"bot/walk-out", {walls}},
      {"bot/rail-priority", {rails, contention}},
      {"bot/sweep", {sweeping}},
      {"bot/consume", {sweeping}},
      {"claim/", {rails, bots, removals}},
      {"claim/release", {choices}},
      {"pile/", {removals, puts, walls}},
      {"pile/spill", {pipes}},
      {"law/orders", {pipes, belts, odd_stocks, contention}},
      {"law/turns", {belts, splitters}},
      {"rail/admit", {proposals}},
      {"demand/served", {proposals, contention, pipes, rails, bots}},
      {"run/turns", {proposals, settings}},
      {"belt/merge-turns", {proposals}},
  };
  Features all;
  for (const auto& [prefix, features] : needs)
    if (name_of(rule).starts_with(prefix)) all = all | features;
  return all;
}

}  // namespace floorproof::fuzz
