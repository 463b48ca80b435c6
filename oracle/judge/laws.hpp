// The laws and rates, checked on an engine's own states. The reference supplies only what is built.
#pragma once

#include <floorproof/conform.hpp>

#include "oracle/judge/scope.hpp"
#include "spec/format/floor_file.hpp"

namespace floorproof::oracle {

struct BrokenLaw {
  RuleId law{};
  std::string text;
  std::optional<Cell> where{};
};

class Laws {
 public:
  /// All three must outlive it.
  Laws(const reference::Floor& floor, const Scope& scope, const Tolerances& tolerances)
      : floor_{floor}, scope_{scope}, tolerances_{tolerances} {}

  /// Both states are canonical. `expected` is the reference's.
  std::optional<BrokenLaw> check(const State& actual, const State& expected);
  /// For a floor of `steady_lines`, where drift must stay small.
  std::optional<BrokenLaw> check_rates(const State& actual, const State& expected) const;
  /// An edit that takes something off may take another stack than the reference's does.
  void lose_count() { counts_agree_ = false; }

 private:
  std::optional<BrokenLaw> check_buffers(const State& state) const;
  std::optional<BrokenLaw> check_totals(const State& state) const;
  std::optional<BrokenLaw> check_spacing(const State& state, Micrometres least_gap) const;

  const reference::Floor& floor_;
  const Scope& scope_;
  const Tolerances& tolerances_;
  bool counts_agree_ = true;
  bool spacing_holds_ = true;
};

/// A line of each carrier, with no edits once it runs. It adds a solid and a fluid if `setting`'s
/// catalogue is the built-in one.
std::vector<FloorFile> steady_lines(const FloorFile& setting);

}  // namespace floorproof::oracle
