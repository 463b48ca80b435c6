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
  checking::CheckOptions checks(bool twin) const {
    return {.mechanics = options_.mechanics,
            .variations = twin ? checking::all_variations : EnumSet<checking::Variation>{}};
  }

  Outcome try_case(std::uint64_t index) {
    FloorFile floor = steering_.case_at(index);
    const Trial trial = try_floor(floor, checks(index % twin_period == 0));
    return {index, trial, trial.failure ? std::move(floor) : FloorFile{}};
  }

  bool accept(Outcome outcome) {
    ++tally_.cases;
    tally_.cases_with_twin += outcome.index % twin_period == 0 ? 1 : 0;
    tally_.frames += outcome.trial.frames;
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
    const FloorCheck check =
        check_with(checks(failure.signature.starts_with(name_of("law/independence"_rule))));
    bool first = true;
    const Shrunk shrunk = shrink(std::move(floor), [&](FloorFile& candidate) {
                            return std::exchange(first, false) || !options_.interrupted()
                                       ? check(candidate)
                                       : std::nullopt;
                          }).value();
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
