#include "fuzz/steering.hpp"

#include "fuzz/trial.hpp"
#include "spec/rules/rulebook.hpp"

namespace floorproof::fuzz {
namespace {

constexpr std::uint64_t scouts = 32;
constexpr std::size_t rules_aimed_at = 8;

std::uint64_t start_of(std::size_t epoch) { return epoch == 0 ? 0 : scouts << (2 * (epoch - 1)); }

}  // namespace

FloorFile Steering::generate(std::uint64_t index, const std::vector<RuleId>& targets,
                             Features extra) const {
  CaseOptions options = options_;
  options.required = options.required | extra;
  if (!targets.empty() && index % 2 == 1)
    options.required = options.required | features_for(targets[index / 2 % targets.size()]);
  return generate_case(seed_, index, options);
}

void Steering::scout_last_epoch() {
  const std::uint64_t start = start_of(targets_.size() - 1);
  for (std::uint64_t index = start; index < start + scouts; ++index) {
    FloorFile floor = generate(index, targets_.back(), {});
    const Trial trial = try_floor(
        floor, {.invariants = false, .networks = false, .orders = false, .variations = {}});
    for (std::size_t rule = 0; rule < rule_count; ++rule)
      reached_[rule] += trial.counts[rule] > 0 ? 1 : 0;
  }
  std::vector<RuleId> rarest;
  for (const RuleId rule : all_rules())
    if (rule_of(rule).sort == RuleSort::step) rarest.push_back(rule);
  std::ranges::stable_sort(rarest, {}, [&](RuleId rule) { return reached_[number(rule)]; });
  rarest.resize(rules_aimed_at);
  targets_.push_back(std::move(rarest));
}

FloorFile Steering::case_at(std::uint64_t index, Features extra) {
  std::size_t epoch = 0;
  while (start_of(epoch + 1) <= index) ++epoch;
  std::unique_lock lock{mutex_};
  while (targets_.size() <= epoch) scout_last_epoch();
  const std::vector<RuleId> targets = targets_[epoch];
  lock.unlock();
  return generate(index, targets, extra);
}

}  // namespace floorproof::fuzz
