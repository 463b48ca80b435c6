// Steering cases toward the rules that have fired least.
//
// Cases come in epochs, each four times as long as the last. The first few of each are its scouts,
// and an epoch is steered by all the scouts before it. Any thread or shard can run the scouts
// again, so a case depends only on the seed and its own number.
#pragma once

#include <mutex>

#include "fuzz/generators/cases.hpp"
#include "model/invariants/monitor.hpp"

namespace floorproof::fuzz {

class Steering {
 public:
  Steering(std::uint64_t seed, const CaseOptions& options) : seed_{seed}, options_{options} {}

  /// Every other case turns on the features of one rare rule. Safe to call from several threads.
  FloorFile case_at(std::uint64_t index, Features extra = {});

 private:
  FloorFile generate(std::uint64_t index, const std::vector<RuleId>& targets, Features extra) const;
  void scout_last_epoch();

  std::uint64_t seed_;
  CaseOptions options_;
  std::mutex mutex_;
  /// How many scouts fired each rule.
  invariants::RuleCounts reached_{};
  /// For each epoch so far. The first has none.
  std::vector<std::vector<RuleId>> targets_{1};
};

}  // namespace floorproof::fuzz
