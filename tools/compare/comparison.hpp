// One floor under two sets of choices: its throughput, its fairness, and where the two first part.
#pragma once

#include "fuzz/shrinking/floors.hpp"

namespace floorproof::tools {

using Designs = std::array<Choices, 2>;

/// Jain's index: 1 if all get the same, and 1/n if one of n gets everything.
struct Fairness {
  /// Those in which at least two got something under one design or the other.
  std::int64_t groups = 0;
  double sum_of_indexes = 0;
  /// The members that got nothing under this design.
  std::int64_t left_out = 0;

  double mean() const { return sum_of_indexes / static_cast<double>(groups); }
};

struct Performance {
  std::int64_t runs = 0;
  /// By the kind's name: what was made or consumed.
  std::map<std::string, Amount> output{};
  std::map<std::string, std::int64_t> runs_by_machine{};
  /// Among machines of one type with the same settings.
  Fairness machines{};
  /// Among the recipes of one machine, or the kinds that a stock consumes.
  Fairness recipes{};

  /// Names mean nothing from one floor to the next, so they are left out.
  void add(const Performance& other);
};

struct Comparison {
  std::array<Performance, 2> sides{};
  /// The state, when the time is up.
  bool differs = false;
};

/// Plays the script's commands, and then measures the floor for so long. Refusals are passed over.
Comparison compare(const FloorFile& floor, const Designs& designs, Microseconds time);

/// The floor, run on for so long and then shrunk. It has the first design's choices. None if the
/// two never differ.
std::optional<fuzz::Shrunk> smallest_difference(FloorFile floor, const Designs& designs,
                                                Microseconds time);

}  // namespace floorproof::tools
