// A campaign: many cases, their coverage, and each distinct failure shrunk.
#pragma once

#include "fuzz/generators/cases.hpp"
#include "fuzz/ranges.hpp"
#include "fuzz/trial.hpp"

namespace floorproof::fuzz {

/// The twin doubles a case's cost, so only one case in this many has one.
inline constexpr std::uint64_t twin_period = 3;
/// Likewise for running each pass in every legal order.
inline constexpr std::uint64_t orders_period = 4;
/// And for the laws on each step, which treble it.
inline constexpr std::uint64_t step_laws_period = 10;
/// One case in this many has proposals on, and another has players' requests.
inline constexpr std::uint64_t extras_period = 7;

struct Finding {
  /// The number of the case that it was shrunk from.
  std::uint64_t index = 0;
  Shrunk shrunk;
};

struct Tally {
  std::int64_t cases = 0;
  std::int64_t cases_with_twin = 0;
  std::int64_t cases_with_orders = 0;
  /// They are no failures: the rest of such a case is checked in the simulator's order.
  std::int64_t cases_with_known_race = 0;
  std::int64_t failed_cases = 0;
  std::int64_t frames = 0;
  invariants::RuleCounts counts{};
  Ranges ranges{};
  /// One for each signature, in the order that they were found.
  std::vector<Finding> findings{};
  /// The first known race.
  std::optional<Finding> known{};

  /// Among the steps and laws. Definitions have no moment to fire in.
  std::vector<RuleId> never_fired() const;
};

struct CampaignOptions {
  std::uint64_t seed = 0;
  /// Over all the shards.
  std::uint64_t cases = 0;
  unsigned jobs = 1;
  /// This shard takes the cases whose number leaves this remainder.
  std::uint64_t shard = 0;
  std::uint64_t shards = 1;
  CaseOptions generation{};
  const reference::Mechanics* mechanics = &reference::true_mechanics();
  bool stop_at_first = false;
  bool samples_orders = true;
  /// Asked after each case, on any thread but never on two at once. False ends the campaign.
  std::function<bool(const Tally&)> go_on = [](const Tally&) { return true; };
  /// True makes the shrinker settle for what it has.
  std::function<bool()> interrupted = [] { return false; };
};

Tally run_campaign(const CampaignOptions& options);

}  // namespace floorproof::fuzz
