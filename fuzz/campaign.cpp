#include "fuzz/campaign.hpp"

#include "fuzz/in_order.hpp"
#include "fuzz/steering.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::fuzz {
namespace {

/// A shrunk floor longer than this is often a poor local minimum, so later cases with the same
/// failure are shrunk too, up to a limit, and the smallest is kept.
constexpr std::int64_t short_enough = 10;
constexpr int most_tries = 8;

struct Outcome {
  std::uint64_t index = 0;
  Trial trial;
  /// Kept only if it failed.
  FloorFile floor;
  std::optional<FloorFile> known_race{};
  Ranges ranges{};
};

class Campaign {
 public:
  explicit Campaign(const CampaignOptions& options)
      : options_{options}, steering_{options.seed, options.generation} {}

  Tally run() {
    const std::uint64_t mine = options_.cases / options_.shards +
                               (options_.shard < options_.cases % options_.shards ? 1 : 0);
    work_in_order(
        mine, options_.jobs,
        [&](std::uint64_t nth) { return try_case(nth * options_.shards + options_.shard); },
        [&](Outcome outcome) { return accept(std::move(outcome)); });
    return std::move(tally_);
  }

 private:
  checking::CheckOptions checks(bool twin, bool orders, bool step_laws) const {
    return {.mechanics = options_.mechanics,
            .orders = orders,
            .variations = twin ? checking::all_variations : EnumSet<checking::Variation>{},
            .step_laws = step_laws};
  }

  bool has_orders(std::uint64_t index) const {
    return options_.samples_orders && index % orders_period == 1;
  }

  /// A hunt for one planted fault has no use for them.
  Features extra_features(std::uint64_t index) const {
    if (options_.stop_at_first) return {};
    if (index % extras_period == 3) return {Feature::proposals};
    return index % extras_period == 6 ? Features{Feature::requests} : Features{};
  }

  /// The floors at the limits come early, one in every few cases.
  FloorFile case_at(std::uint64_t index) {
    constexpr std::uint64_t period = 16;
    if (index % period != period - 1 || index / period >= limit_floors().size() ||
        options_.generation.from != nullptr || options_.stop_at_first)
      return steering_.case_at(index, extra_features(index));
    FloorFile floor = limit_floors()[index / period];
    floor.rules.choices = choices_of(options_.generation.profile.value_or(Profile::repaired));
    return floor;
  }

  Outcome try_case(std::uint64_t index) {
    const bool twin = index % twin_period == 0;
    const bool step_laws = index % step_laws_period == 2;
    Outcome outcome{index, {}, case_at(index)};
    outcome.trial = try_floor(outcome.floor, checks(twin, has_orders(index), step_laws));
    if (outcome.trial.failure && outcome.trial.failure->signature == known_race) {
      outcome.known_race = std::exchange(outcome.floor, case_at(index));
      outcome.trial = try_floor(outcome.floor, checks(twin, false, step_laws));
    }
    outcome.ranges = ranges_of(outcome.floor);
    if (!outcome.trial.failure) outcome.floor = {};
    return outcome;
  }

  std::optional<Shrunk> shrunk_with(FloorFile floor, const FloorCheck& check) const {
    bool first = true;
    return shrink(std::move(floor), [&](FloorFile& candidate) {
      return std::exchange(first, false) || !options_.interrupted() ? check(candidate)
                                                                    : std::nullopt;
    });
  }

  /// The laws on each step are left out for speed, unless `verify` would name one of them first.
  Shrunk shrunk_from(FloorFile floor, std::optional<RuleId> broken) const {
    const auto check = [&](bool step_laws) {
      return check_with(
          checks(broken == "law/independence"_rule, broken == "law/orders"_rule, step_laws));
    };
    if (const std::optional<Shrunk> shrunk = shrunk_with(floor, check(false))) {
      floor = shrunk->floor;
      if (check(true)(floor).value().signature == shrunk->failure.signature) return *shrunk;
    }
    return shrunk_with(std::move(floor), check(true)).value();
  }

  bool accept(Outcome outcome) {
    ++tally_.cases;
    tally_.cases_with_twin += outcome.index % twin_period == 0 ? 1 : 0;
    tally_.cases_with_orders += has_orders(outcome.index) ? 1 : 0;
    tally_.cases_with_known_race += outcome.known_race ? 1 : 0;
    if (outcome.known_race && !tally_.known)
      tally_.known = {outcome.index,
                      shrunk_from(std::move(*outcome.known_race), "law/orders"_rule)};
    tally_.frames += outcome.trial.frames;
    widen(tally_.ranges, outcome.ranges);
    for (std::size_t rule = 0; rule < rule_count; ++rule)
      tally_.counts[rule] += outcome.trial.counts[rule];
    const bool settled = outcome.trial.failure &&
                         record(outcome.index, std::move(outcome.floor), *outcome.trial.failure);
    return options_.go_on(tally_) && !(settled && options_.stop_at_first);
  }

  /// Returns whether this failure needs no more shrinking.
  bool record(std::uint64_t index, FloorFile floor, const Failure& failure) {
    ++tally_.failed_cases;
    int& tries = tries_[failure.signature];
    if (tries >= most_tries) return true;
    const Shrunk shrunk = shrunk_from(std::move(floor), failure.rule);
    auto known = std::ranges::find_if(tally_.findings, [&](const Finding& finding) {
      return finding.shrunk.failure.signature == shrunk.failure.signature;
    });
    if (known == tally_.findings.end())
      tally_.findings.push_back({index, shrunk});
    else if (size_of(shrunk.floor) < size_of(known->shrunk.floor))
      *known = {index, shrunk};
    tries = size_of(shrunk.floor).commands <= short_enough ? most_tries : tries + 1;
    return tries >= most_tries;
  }

  const CampaignOptions& options_;
  Steering steering_;
  Tally tally_;
  std::map<std::string, int> tries_;
};

}  // namespace

std::vector<RuleId> Tally::never_fired() const {
  std::vector<RuleId> idle;
  for (const RuleId rule : all_rules())
    if (rule_of(rule).sort != RuleSort::definition && counts[number(rule)] == 0)
      idle.push_back(rule);
  return idle;
}

Tally run_campaign(const CampaignOptions& options) { return Campaign{options}.run(); }

}  // namespace floorproof::fuzz
